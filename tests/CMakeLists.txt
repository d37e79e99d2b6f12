find_package(fmt REQUIRED)
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Nothing here is timed but the benchmarks, and unoptimised tests build twice as fast.
set(CMAKE_POSITION_INDEPENDENT_CODE OFF)
add_compile_options(-O0 -fPIC)

add_library(test_base STATIC support/temporary_folder.cpp)
target_link_libraries(test_base PUBLIC core_text GTest::gmock rapidcheck)
target_precompile_headers(test_base PRIVATE <gmock/gmock.h> <filesystem> <fmt/format.h>)

# One program for each folder of tests, named after it: unit/scenario gives test_unit_scenario.
function(add_tests folder)
  sources_in(sources ${folder})
  if(NOT sources)
    return()
  endif()
  string(REPLACE "/" "_" name "test_${folder}")
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_base ${ARGN} GTest::gtest_main)
  target_compile_definitions(${name} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_precompile_headers(${name} REUSE_FROM test_base)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 120 LABELS ${folder})
endfunction()

add_tests(unit/layout)
add_tests(unit/text core_text)
add_tests(unit/scenario core_scenario)

add_tests(unit/history core_history)
add_tests(unit/analysis core_analysis)
add_tests(integration/laws core_storm)

add_tests(unit/runtime core_runtime)
add_tests(integration/storm core_storm)
add_subdirectory(bench/engine)

add_tests(unit/redis core_servers)
add_tests(integration/servers core_storm)

add_tests(integration/fixing core_fixing)
add_tests(unit/tuning core_tuning)
add_tests(integration/explore core_explore)

add_tests(unit/wire core_wire core_analysis)
add_tests(integration/wire core_wire core_analysis)
add_subdirectory(bench/wire)
add_tests(integration/service core_service)
add_subdirectory(bench/http)

add_subdirectory(conformance/peer)

if(CACHESTORM_WINDOW)
  find_package(nlohmann_json REQUIRED)
  find_package(Qt6 REQUIRED COMPONENTS Core)
  add_tests(integration/cli core_storm nlohmann_json::nlohmann_json Qt6::Core)
  target_compile_definitions(test_integration_cli PRIVATE PROGRAM="$<TARGET_FILE:cachestorm>")
  add_dependencies(test_integration_cli cachestorm)

  add_subdirectory(ui)
  add_subdirectory(translations)
  add_subdirectory(fuzz)
  add_subdirectory(bench/commands)
  add_subdirectory(bench/frames)
  add_subdirectory(bench/window)
endif()
