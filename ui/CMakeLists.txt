find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets PrintSupport Svg GLOBAL)
find_package(QCustomPlotQt6 REQUIRED GLOBAL)

sources_in(sources ${CMAKE_CURRENT_SOURCE_DIR})
add_library(ui STATIC ${sources})
set_target_properties(ui PROPERTIES AUTOMOC ON)
target_link_libraries(ui PUBLIC core_explore core_fixing core_service core_tuning core_wire Qt6::Widgets Qt6::PrintSupport Qt6::Svg
                      QCustomPlotQt6::QCustomPlotQt6)
target_precompile_headers(ui PRIVATE <QtWidgets> <deque> <filesystem> <ranges>)

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
list(FILTER resources EXCLUDE REGEX "\\.ts$|/resources/desktop/")
qt_add_resources(ui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})

find_package(Qt6 REQUIRED COMPONENTS LinguistTools GLOBAL)
set(catalogue ${PROJECT_SOURCE_DIR}/resources/translations/cachestorm_zh_CN.ts)
qt_add_lrelease(ui TS_FILES ${catalogue} OPTIONS -silent QM_FILES_OUTPUT_VARIABLE compiled_catalogue
                NO_TARGET_DEPENDENCY)
qt_add_resources(ui translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR}
                 FILES ${compiled_catalogue})
add_custom_target(update_translations VERBATIM
  COMMAND ${CMAKE_COMMAND} -DLUPDATE=$<TARGET_FILE:Qt6::lupdate> -DSOURCE_DIR=${PROJECT_SOURCE_DIR}
          -DWORK_DIR=${CMAKE_CURRENT_BINARY_DIR} -DCATALOGUE=${catalogue}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/update_translations.cmake)
