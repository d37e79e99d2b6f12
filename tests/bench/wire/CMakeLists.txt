add_executable(bench_wire main.cpp)
target_link_libraries(bench_wire PRIVATE core_wire core_analysis)
