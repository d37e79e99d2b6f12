#include "ui/sequence/code_drawing.h"

#include "ui/inspector/code_colours.h"
#include "ui/inspector/listing.h"
#include "ui/text/caption.h"

#include <algorithm>

namespace cachestorm {
namespace {

/// A line of code, or as much of one as fits a row.
struct CodeRow {
    int line = 0;
    qsizetype start = 0;
    qsizetype length = 0;
    qsizetype indent = 0; ///< In characters.
};

double characterWidth(Typesetter& typesetter) {
    return typesetter.width("0000000000", Type::Mono) / 10;
}

std::vector<CodeRow> codeRows(Typesetter& typesetter, const QStringList& lines, double width) {
    std::vector<CodeRow> rows;
    for (int line = 0; line < lines.size(); ++line) {
        const QString& text = lines[line];
        const qsizetype indent = text.indexOf(text.trimmed());
        CodeRow row{line, indent, 0, indent};
        do {
            const double room =
                width - (characterWidth(typesetter) * static_cast<double>(row.indent));
            row.length = typesetter.wrapped(text.mid(row.start), Type::Mono, room).value(0).size();
            rows.push_back(row);
            row.start += std::max<qsizetype>(row.length, 1);
            while (row.start < text.size() && text[row.start] == ' ') {
                ++row.start;
            }
            row.indent = indent + 4;
        } while (row.start < text.size());
    }
    return rows;
}

void drawCodeRow(DrawList& list, QPointF at, const QString& line, const CodeRow& row,
                 const std::optional<QColor>& ink) {
    Typesetter& typesetter = list.typesetter();
    const double character = characterWidth(typesetter);
    at.rx() += character * static_cast<double>(row.indent);
    qsizetype done = row.start;
    const auto drawUpTo = [&](qsizetype end, const QColor& colour) {
        end = std::clamp(end, done, row.start + row.length);
        const QString piece = line.mid(done, end - done);
        const QString bare = piece.trimmed();
        list.text(bare, {at + QPointF(character * static_cast<double>(piece.indexOf(bare)), 0)},
                  ink.value_or(colour), Type::Mono);
        at.rx() += (bare.isEmpty() ? 0 : typesetter.width(bare, Type::Mono)) +
                   (character * static_cast<double>(piece.size() - bare.size()));
        done = end;
    };
    for (const CodeToken& token : colouredTokens(line, list.theme())) {
        drawUpTo(token.start, list.theme().text);
        drawUpTo(token.start + token.length, token.colour);
    }
    drawUpTo(line.size(), list.theme().text);
}

CodeExcerpt scriptRunBy(const SequenceStep& step) {
    const QString name = step.command.section(' ', 1, 1);
    const QString lua = luaTitled(name.toStdString());
    if (!step.command.startsWith("EVALSHA ") || lua.isEmpty()) {
        return {};
    }
    return {.title = Caption::tr("The Lua script “%1”").arg(name), .lines = lua.split('\n')};
}

} // namespace

CodeExcerpt javaOf(const Settings& settings) {
    return {.title = "Java", .lines = Listing(settings).code().split('\n')};
}

CodeExcerpt javaAt(const Analysis& analysis, const Sequence& sequence, std::size_t step) {
    const History& history = analysis.history();
    if (history.traces().empty() || step >= sequence.steps.size()) {
        return {};
    }
    const Listing listing(analysis.settingsAt(sequence.steps[step].at));
    CodeExcerpt code{.title = "Java", .lines = listing.code().split('\n')};
    if (const SequenceStep& shown = sequence.steps[step]; shown.position && shown.actor) {
        const auto [index, row] = *shown.position;
        const Trace trace{history.traces()[index], history.traceRows(index)};
        // The listing is the readers' code.
        code.lit = trace.summary.isWrite() ? std::nullopt : listing.lineOf(trace, row);
        if (code.lit) {
            code.title = Caption::tr("%1 is here").arg(sequence.actors[*shown.actor].name);
        }
        code.harmful = shown.harmful;
    }
    return code;
}

CodeExcerpt luaAt(const Sequence& sequence, std::size_t step) {
    for (std::size_t distance = 0; distance < sequence.steps.size(); ++distance) {
        for (const std::size_t index : {step + distance, step - std::min(step, distance)}) {
            if (index < sequence.steps.size()) {
                if (CodeExcerpt script = scriptRunBy(sequence.steps[index]);
                    !script.lines.isEmpty()) {
                    return script;
                }
            }
        }
    }
    return {};
}

CodeDifference differenceBetween(const Settings& shown, const Settings& other) {
    const auto bareLines = [](const Settings& settings) {
        QStringList lines = javaOf(settings).lines;
        std::ranges::transform(lines, lines.begin(),
                               [](const QString& line) { return line.trimmed(); });
        return lines;
    };
    const QStringList first = bareLines(shown);
    const QStringList second = bareLines(other);
    // The length of the longest common subsequence of what follows each pair of lines.
    std::vector common(first.size() + 1, std::vector<int>(second.size() + 1));
    for (qsizetype i = first.size() - 1; i >= 0; --i) {
        for (qsizetype j = second.size() - 1; j >= 0; --j) {
            common[i][j] = first[i] == second[j] ? common[i + 1][j + 1] + 1
                                                 : std::max(common[i + 1][j], common[i][j + 1]);
        }
    }
    CodeDifference difference;
    for (qsizetype i = 0, j = 0; i < first.size() || j < second.size();) {
        if (i < first.size() && j < second.size() && first[i] == second[j]) {
            ++i;
            ++j;
            continue;
        }
        difference.firstLine = difference.firstLine.value_or(static_cast<int>(i));
        if (j == second.size() || (i < first.size() && common[i + 1][j] >= common[i][j + 1])) {
            difference.removed << first[i++];
        } else {
            difference.added << second[j++];
        }
    }
    for (QStringList* lines : {&difference.removed, &difference.added}) {
        lines->removeIf(
            [](const QString& line) { return line.size() < 2 || line.startsWith("//"); });
    }
    return difference;
}

void drawCode(DrawList& list, const QRectF& area, const CodeExcerpt& code, int focus) {
    const Theme& theme = list.theme();
    const double pitch = theme.px(20);
    const double gutter = theme.px(36);
    if (code.lines.isEmpty() || area.height() < 2 * pitch) {
        return;
    }
    list.text(list.typesetter().elided(code.title, Type::Body, area.width()),
              {{area.left() + theme.px(8), area.top() + (pitch / 2)}}, theme.muted, Type::Body);
    double y = area.top() + theme.px(26);
    const std::vector<CodeRow> rows =
        codeRows(list.typesetter(), code.lines, area.width() - gutter - theme.px(4));
    const auto shown =
        std::min(static_cast<std::ptrdiff_t>((area.bottom() - y) / pitch), std::ssize(rows));
    const auto centre =
        std::ranges::find(rows, code.lit.value_or(focus), &CodeRow::line) - rows.begin();
    const auto first =
        std::clamp<std::ptrdiff_t>(centre - (shown / 2), 0, std::ssize(rows) - shown);
    const QColor lit = code.harmful ? theme.violation : theme.accent;
    for (auto i = first; i < first + shown; ++i, y += pitch) {
        const CodeRow& row = rows[i];
        const bool isLit = code.lit == row.line;
        if (isLit) {
            list.box({area.left(), y, area.width(), pitch}, blend(theme.panel, lit, 0.16));
            list.box({area.left(), y, static_cast<double>(theme.px(3)), pitch}, lit);
        }
        if (i == 0 || rows[i - 1].line != row.line) {
            list.text(QString::number(row.line + 1),
                      {{area.left() + gutter - theme.px(10), y + (pitch / 2)}, Anchor::Right},
                      theme.muted);
        }
        drawCodeRow(list, {area.left() + gutter, y + (pitch / 2)}, code.lines[row.line], row,
                    isLit && code.harmful ? std::optional(lit) : std::nullopt);
    }
}

double drawCodeDifference(DrawList& list, const QRectF& area, const CodeDifference& difference) {
    const Theme& theme = list.theme();
    const double pitch = theme.px(20);
    const double gutter = theme.px(24);
    const double head = theme.px(30);
    const double width = area.width() - gutter - theme.px(4);
    const auto removed = codeRows(list.typesetter(), difference.removed, width);
    const auto added = codeRows(list.typesetter(), difference.added, width);
    const auto fitting = static_cast<std::size_t>(std::max((area.height() - head) / pitch, 0.0));
    const std::size_t addedShown =
        std::min(added.size(), fitting - std::min(removed.size(), fitting / 2));
    const std::size_t removedShown = std::min(removed.size(), fitting - addedShown);
    if (addedShown + removedShown == 0) {
        return 0;
    }
    const double height = head + (pitch * static_cast<double>(addedShown + removedShown));
    double y = area.bottom() - height;
    list.box({area.left(), y, area.width(), 1}, theme.border);
    const bool cut = addedShown + removedShown < added.size() + removed.size();
    QString title = cut ? Caption::tr("How the other variant begins to differ")
                        : Caption::tr("How the other variant differs");
    if (!difference.title.isEmpty()) {
        title = cut ? Caption::tr("%1 (first lines)").arg(difference.title) : difference.title;
    }
    list.text(list.typesetter().elided(title, Type::Body, width),
              {{area.left() + theme.px(8), y + (head / 2)}}, theme.muted, Type::Body);
    y += head;
    const auto drawRows = [&](const QStringList& lines, std::span<const CodeRow> rows,
                              const QString& sign, const QColor& tint) {
        for (const CodeRow& row : rows) {
            list.box({area.left(), y, area.width(), pitch}, blend(theme.panel, tint, 0.16));
            if (row.start == 0) {
                list.text(sign, {{area.left() + theme.px(8), y + (pitch / 2)}}, theme.text,
                          Type::Mono);
            }
            drawCodeRow(list, {area.left() + gutter, y + (pitch / 2)}, lines[row.line], row, {});
            y += pitch;
        }
    };
    drawRows(difference.removed, std::span(removed).first(removedShown), "−", theme.violation);
    drawRows(difference.added, std::span(added).first(addedShown), "+", theme.lock);
    return height;
}

} // namespace cachestorm
