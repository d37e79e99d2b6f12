#include "tests/integration/cli/program.h"

namespace cachestorm {

void CommandLine::begin(const QStringList& arguments) {
    std::filesystem::create_directory(temporaries());
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    for (const char* name : {"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM", "LANGUAGE"}) {
        environment.remove(name);
    }
    environment.insert("LC_ALL", "C.UTF-8");
    environment.insert("TMPDIR", temporaries().c_str());
    m_err.clear();
    m_process.setProcessEnvironment(environment);
    m_process.setWorkingDirectory(m_folder.path().c_str());
    m_process.start(PROGRAM, arguments);
}

int CommandLine::finish() {
    EXPECT_TRUE(m_process.waitForFinished(100'000));
    m_out = m_process.readAllStandardOutput().toStdString();
    m_err += m_process.readAllStandardError().toStdString();
    return m_process.exitStatus() == QProcess::NormalExit ? m_process.exitCode() : -1;
}

int CommandLine::call(const QStringList& arguments) {
    begin(arguments);
    return finish();
}

void CommandLine::awaitProgress() {
    m_process.setReadChannel(QProcess::StandardError);
    const testing::Matcher<std::string> underWay = testing::ContainsRegex("(requests|Runs): [1-9]");
    while (!underWay.Matches(m_err)) {
        ASSERT_TRUE(m_process.waitForReadyRead(30'000)) << m_err;
        m_err += m_process.readAllStandardError().toStdString();
    }
}

} // namespace cachestorm
