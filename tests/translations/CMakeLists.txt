add_test(NAME Translations.EveryStringHasItsChinese
         COMMAND ${CMAKE_COMMAND} -DLUPDATE=$<TARGET_FILE:Qt6::lupdate>
                 -DSOURCE_DIR=${PROJECT_SOURCE_DIR} -DWORK_DIR=${CMAKE_CURRENT_BINARY_DIR}
                 -P ${CMAKE_CURRENT_SOURCE_DIR}/catalogue_test.cmake)
set_tests_properties(Translations.EveryStringHasItsChinese PROPERTIES TIMEOUT 120 LABELS translations)
