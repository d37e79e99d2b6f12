add_executable(bench_engine main.cpp)
target_link_libraries(bench_engine PRIVATE core_storm)
target_compile_definitions(bench_engine PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(bench_engine PRIVATE -O2)
