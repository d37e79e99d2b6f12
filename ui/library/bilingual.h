#pragma once

#include "ui/text/language.h"

namespace cachestorm {

/// Plain text from a data file, in one language or both.
struct Bilingual {
    QString en;
    QString zh;

    /// In the current language, or else in the one that was written.
    [[nodiscard]] const QString& text() const {
        return en.isEmpty() || (currentLanguage() == Language::Chinese && !zh.isEmpty()) ? zh : en;
    }
    [[nodiscard]] bool empty() const { return en.isEmpty() && zh.isEmpty(); }

    bool operator==(const Bilingual&) const = default;
};

} // namespace cachestorm
