#include "ui/inspector/code_colours.h"

#include <QRegularExpression>

namespace cachestorm {

std::vector<CodeToken> colouredTokens(const QString& line, const Theme& theme) {
    static const QRegularExpression token(
        R"((//.*)|("[^"]*"|'[^']*')|(\b\d[\d._]*L?\b)|(@\w+|\b(?:and|boolean|break|catch|class|)"
        R"(continue|do|else|end|false|final|finally|for|if|int|local|long|new|nil|not|null|or|)"
        R"(return|static|synchronized|then|throws?|true|try|var|void|while)\b))");
    std::vector<CodeToken> tokens;
    for (const auto& match : token.globalMatch(line)) {
        const QColor colour = match.hasCaptured(1)   ? theme.muted
                              : match.hasCaptured(2) ? theme.goodText
                              : match.hasCaptured(3) ? theme.warningText
                                                     : theme.accent;
        tokens.push_back({match.capturedStart(), match.capturedLength(), colour});
    }
    return tokens;
}

} // namespace cachestorm
