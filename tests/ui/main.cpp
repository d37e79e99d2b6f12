#include "tests/support/temporary_folder.h"

#include <gtest/gtest.h>

#include <QApplication>

int main(int argc, char** argv) {
    // The tests must neither need a display nor touch the user's own settings and progress.
    const cachestorm::TemporaryFolder home;
    qputenv("QT_QPA_PLATFORM", "offscreen");
    for (const char* name : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"}) {
        qputenv(name, home.path().c_str());
    }
    std::filesystem::permissions(home.path(), std::filesystem::perms::owner_all);

    testing::InitGoogleTest(&argc, argv);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("CacheStorm");
    QApplication::setApplicationName("CacheStorm");
    return RUN_ALL_TESTS();
}
