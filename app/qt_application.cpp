#include "app/qt_application.h"

#include "app/commands.h"
#include "app/terminal.h"
#include "ui/text/language.h"

#include <QApplication>
#include <QLoggingCategory>

namespace cachestorm {
namespace {

/// Qt would abort, with advice to reinstall, when a display does not answer.
void explainMissingDisplay(QtMsgType type, const QMessageLogContext& /*context*/,
                           const QString& text) {
    if (type != QtFatalMsg) {
        tell(Message::verbatim(text.toStdString()));
        return;
    }
    tell(Message::tr("The display cannot be opened. Without one, try: cachestorm run demo"));
    std::_Exit(static_cast<int>(ExitStatus::BadInput));
}

} // namespace

QtApplication::QtApplication()
    : m_application(std::make_unique<QCoreApplication>(m_argumentCount, m_arguments.data())) {
    QCoreApplication::setOrganizationName("CacheStorm");
    QCoreApplication::setApplicationName("CacheStorm");
    QCoreApplication::setApplicationVersion(CACHESTORM_VERSION);
}

QtApplication::~QtApplication() = default;

void QtApplication::speak(const std::string& language) {
    setLanguage(languageNamed(QString::fromStdString(language)));
}

bool QtApplication::hasDisplay() {
#if defined(Q_OS_MACOS) || defined(Q_OS_WIN)
    return true;
#else
    return !qEnvironmentVariableIsEmpty("DISPLAY") ||
           !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#endif
}

void QtApplication::drawOnDisplay() {
    m_application.reset();
    const QtMessageHandler usual = qInstallMessageHandler(explainMissingDisplay);
    m_application = std::make_unique<QApplication>(m_argumentCount, m_arguments.data());
    qInstallMessageHandler(usual);
    QApplication::setDesktopFileName("cachestorm");
    setLanguage(currentLanguage());
}

void QtApplication::drawOffscreen() {
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // A desktop's theme plug-in would look for the display.
    qunsetenv("QT_QPA_PLATFORMTHEME");
    QApplication::setDesktopSettingsAware(false);
    // Qt warns of the missing desktop session, which drawing to a file does not need.
    QLoggingCategory::setFilterRules("default.warning=false");
    drawOnDisplay();
}

} // namespace cachestorm
