add_executable(bench_http main.cpp)
target_link_libraries(bench_http PRIVATE core_service)
target_compile_options(bench_http PRIVATE -O2)
