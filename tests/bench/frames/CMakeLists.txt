add_executable(bench_frames main.cpp)
target_link_libraries(bench_frames PRIVATE ui)
target_compile_options(bench_frames PRIVATE -O2)
