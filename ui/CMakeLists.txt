find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets PrintSupport Svg GLOBAL)
find_package(QCustomPlotQt6 REQUIRED GLOBAL)

sources_in(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(ui STATIC ${sources})
set_target_properties(ui PROPERTIES AUTOMOC ON)
target_link_libraries(ui PUBLIC core_tuning Qt6::Widgets Qt6::PrintSupport Qt6::Svg
                      QCustomPlotQt6::QCustomPlotQt6)
target_precompile_headers(ui PRIVATE <QtWidgets> <deque> <filesystem> <ranges>)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
list(FILTER resources EXCLUDE REGEX "\\.ts$")
qt_add_resources(ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})
