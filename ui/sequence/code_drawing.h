#pragma once

#include "ui/drawing/draw_list.h"
#include "ui/sequence/sequence.h"

#include <QStringList>

namespace cachestorm {

/// Java or Lua to draw, with at most one line lit.
struct CodeExcerpt {
    QString title; ///< "A is here"
    QStringList lines;
    std::optional<int> lit; ///< From 0.
    bool harmful = false;   ///< The lit line is then red.
};

/// The lines that only one of two variants has.
struct CodeDifference {
    QStringList removed;
    QStringList added;
    std::optional<int> firstLine; ///< Where the first variant's listing begins to differ.
    QString title; ///< In place of the usual one, which speaks of "the other variant".
};

/// A variant's whole listing, with nothing lit.
CodeExcerpt javaOf(const Settings& settings);
/// The listing with the step's line lit. It has no lines if the history has no traces.
CodeExcerpt javaAt(const Analysis& analysis, const Sequence& sequence, std::size_t step);
/// The script that the step ran, or else the nearest step's. It has no lines if none ran one.
CodeExcerpt luaAt(const Sequence& sequence, std::size_t step);
CodeDifference differenceBetween(const Settings& shown, const Settings& other);

/// Coloured and numbered. If the lines do not all fit, it shows those around the lit one, or else
/// around `focus`. Long lines wrap. Like drawSequence, it draws on the theme's `panel`.
void drawCode(DrawList& list, const QRectF& area, const CodeExcerpt& code, int focus = 0);

/// A title, then red lines with − and green lines with +, as many as fit. It sits at the bottom of
/// `area` and returns the height that it took, which is zero if nothing differs.
double drawCodeDifference(DrawList& list, const QRectF& area, const CodeDifference& difference);

} // namespace cachestorm
