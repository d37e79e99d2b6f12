include(GNUInstallDirs)

set(desktop ${PROJECT_SOURCE_DIR}/resources/desktop)
set(share ${CMAKE_INSTALL_DATAROOTDIR})
set(doc ${share}/doc/cachestorm)
install(TARGETS cachestorm)
install(FILES ${desktop}/cachestorm.desktop DESTINATION ${share}/applications)
install(FILES ${desktop}/cachestorm.xml DESTINATION ${share}/mime/packages)
install(FILES ${desktop}/cachestorm.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/cachestorm.svg
        DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${doc})
install(FILES ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION ${doc} RENAME copyright)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${doc})

set(CPACK_PACKAGE_NAME cachestorm)
set(CPACK_PACKAGE_CONTACT "CacheStorm maintainers")
set(CPACK_PACKAGE_DESCRIPTION
    "Runs hot-key storms against private Redis servers, and shows side by side what\nmutexes, logical expiry, watchdogs and their failures do.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "redis-tools, qt6-qpa-plugins, qt6-translations-l10n, fonts-inter, fonts-noto-cjk, fonts-dejavu-core")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS mariadb-server-core)
include(CPack)
