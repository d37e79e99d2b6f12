find_package(CLI11 REQUIRED)

sources_in(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_executable(cachestorm ${sources})
set_target_properties(cachestorm PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_link_libraries(cachestorm PRIVATE ui CLI11::CLI11)

include(packaging.cmake)
