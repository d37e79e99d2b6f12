add_executable(bench_window main.cpp)
target_link_libraries(bench_window PRIVATE ui)
target_compile_options(bench_window PRIVATE -O2)
