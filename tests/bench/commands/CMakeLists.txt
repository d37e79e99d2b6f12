add_executable(bench_commands main.cpp)
target_link_libraries(bench_commands PRIVATE fmt::fmt Qt6::Core)
target_compile_definitions(bench_commands PRIVATE PROGRAM="$<TARGET_FILE:cachestorm>")
add_dependencies(bench_commands cachestorm)
