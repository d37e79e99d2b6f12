#include "app/text_table.h"

#include "app/terminal.h"

#include <QList>
#include <QString>

#include <algorithm>
#include <array>
#include <cmath>

namespace cachestorm {
namespace {

/// Chinese characters and their punctuation take two cells of a terminal.
std::size_t cellsTakenBy(const std::string& text) {
    std::size_t cells = 0;
    for (const uint code : QString::fromStdString(text).toUcs4()) {
        const bool wide = (code >= 0x2E80 && code <= 0xD7A3) || (code >= 0xFF01 && code <= 0xFF60);
        cells += wide ? 2 : 1;
    }
    return cells;
}

} // namespace

std::string alignColumns(const std::vector<TextRow>& rows, std::size_t leftAligned) {
    std::vector<std::size_t> widths;
    for (const TextRow& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], cellsTakenBy(row[column]));
        }
    }
    std::string text;
    for (const TextRow& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string padding(widths[column] - cellsTakenBy(row[column]), ' ');
            line += column < leftAligned ? row[column] + padding : padding + row[column];
            line += "  ";
        }
        text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return printable(text);
}

std::string sparkline(const std::vector<double>& values, double top) {
    static constexpr std::array bars{"·", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};
    std::string line;
    for (const double value : values) {
        const double share = top > 0 ? std::min(value / top, 1.0) : 0;
        line += bars.at(static_cast<std::size_t>(std::ceil(share * (bars.size() - 1))));
    }
    return line;
}

} // namespace cachestorm
