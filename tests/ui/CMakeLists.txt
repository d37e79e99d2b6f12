find_package(Qt6 REQUIRED COMPONENTS Test)

add_library(test_ui_main STATIC main.cpp window_fixture.cpp)
target_link_libraries(test_ui_main PUBLIC test_base ui Qt6::Test)
target_precompile_headers(test_ui_main PRIVATE <QtWidgets> <QTest> <gmock/gmock.h> <filesystem>)

# One program for each folder: timeline gives test_ui_timeline.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
foreach(folder ${entries})
  if(IS_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/${folder})
    sources_in(sources ${folder})
    add_executable(test_ui_${folder} ${sources})
    target_link_libraries(test_ui_${folder} PRIVATE test_ui_main)
    target_compile_definitions(test_ui_${folder} PRIVATE SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_precompile_headers(test_ui_${folder} REUSE_FROM test_ui_main)
    gtest_discover_tests(test_ui_${folder} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 120 LABELS ui)
  endif()
endforeach()
