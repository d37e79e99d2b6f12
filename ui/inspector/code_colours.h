#pragma once

#include "ui/theme/theme.h"

#include <vector>

namespace cachestorm {

struct CodeToken {
    qsizetype start = 0;
    qsizetype length = 0;
    QColor colour;
};

/// The keywords, strings, numbers and comments in a line of Java or Lua, from left to right.
std::vector<CodeToken> colouredTokens(const QString& line, const Theme& theme);

} // namespace cachestorm
