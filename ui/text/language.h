#pragma once

#include "core/text/message.h"

#include <QString>

#include <cstdint>

namespace cachestorm {

enum class Language : std::uint8_t { English, Chinese };

/// "en" or "zh", with or without a region; empty is the system's. Throws Error for any other.
Language languageNamed(const QString& code);
QString codeOf(Language language);

Language currentLanguage();
/// Translates the window and every Message from now on. Needs a QCoreApplication, and the first
/// call must come before any storm starts.
void setLanguage(Language language);

/// In the current language.
inline QString toQString(const Message& message) {
    return QString::fromStdString(message.text());
}

} // namespace cachestorm
