#include "ui/export/markup_text.h"

#include <algorithm>

namespace cachestorm {

QByteArray markupFileOf(QString markup) {
    const auto isForbidden = [](QChar character) {
        return character.isNonCharacter() || (character.category() == QChar::Other_Control &&
                                              !QStringView(u"\t\n\r").contains(character));
    };
    std::replace_if(markup.begin(), markup.end(), isForbidden, QChar(QChar::ReplacementCharacter));
    return markup.toUtf8();
}

} // namespace cachestorm
