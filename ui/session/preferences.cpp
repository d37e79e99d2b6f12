#include "ui/session/preferences.h"

#include "ui/text/language.h"

#include <QFileInfo>
#include <QSettings>

namespace cachestorm {

QStringList recentFiles() {
    QStringList files = QSettings().value("window/recentFiles").toStringList();
    files.removeIf([](const QString& file) { return !QFileInfo::exists(file); });
    return files;
}

void noteRecentFile(const QString& file) {
    constexpr int mostRecentFiles = 10;
    QStringList files = recentFiles();
    files.prepend(QFileInfo(file).absoluteFilePath());
    files.removeDuplicates();
    QSettings().setValue("window/recentFiles", files.mid(0, mostRecentFiles));
}

QDir lastUsedFolder() {
    const QStringList recent = recentFiles();
    return recent.isEmpty() ? QDir::current() : QFileInfo(recent.first()).dir();
}

Theme preferredTheme() {
    return QSettings().value("window/theme") == "light" ? Theme::light() : Theme::dark();
}

void setPreferredTheme(const Theme& theme) {
    QSettings().setValue("window/theme", theme.isDark ? "dark" : "light");
}

QString preferredLanguage() {
    const QString code = QSettings().value("window/language").toString();
    return code == "en" || code == "zh" ? code : QString();
}

void setPreferredLanguage(const QString& code) {
    QSettings().setValue("window/language", code);
}

QString otherLanguageName() {
    return currentLanguage() == Language::Chinese ? "English" : "中文";
}

void switchLanguage() {
    const Language other =
        currentLanguage() == Language::Chinese ? Language::English : Language::Chinese;
    setPreferredLanguage(codeOf(other));
    setLanguage(other);
}

bool prefersLab() {
    return QSettings().value("window/prefersLab").toBool();
}

void setPrefersLab(bool prefers) {
    QSettings().setValue("window/prefersLab", prefers);
}

} // namespace cachestorm
