#include "ui/text/language.h"

#include <QCoreApplication>
#include <QEvent>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

#include <mutex>

namespace cachestorm {
namespace {

Language chosenLanguage = Language::English;

std::string translateMessage(const std::string& english) {
    return QCoreApplication::translate("cachestorm::Message", english.c_str()).toStdString();
}

void installCatalogue(const QString& name, const QString& folder) {
    auto translator = std::make_unique<QTranslator>(QCoreApplication::instance());
    if (translator->load(name, folder)) {
        translator->setObjectName("catalogue");
        QCoreApplication::installTranslator(translator.release());
    }
}

} // namespace

Language languageNamed(const QString& code) {
    const QLocale locale = code.isEmpty() ? QLocale::system() : QLocale(code);
    if (locale.language() == QLocale::Chinese) {
        return Language::Chinese;
    }
    if (code.isEmpty() || locale.language() == QLocale::English) {
        return Language::English;
    }
    throw badInput(
        Message::tr("There is no language \"%1\". Use en or zh.").arg(code.toStdString()));
}

QString codeOf(Language language) {
    return language == Language::Chinese ? "zh" : "en";
}

Language currentLanguage() {
    return chosenLanguage;
}

void setLanguage(Language language) {
    static std::once_flag connected;
    std::call_once(connected, [] { Message::setTranslator(translateMessage); });

    chosenLanguage = language;
    qDeleteAll(QCoreApplication::instance()->findChildren<QTranslator*>("catalogue"));
    if (language == Language::Chinese) {
        installCatalogue("qtbase_zh_CN", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
        installCatalogue("cachestorm_zh_CN", ":/translations");
    }
    QCoreApplication::postEvent(QCoreApplication::instance(), new QEvent(QEvent::LanguageChange));
}

} // namespace cachestorm
