#pragma once

#include "core/scenario/settings.h"

#include <QHash>
#include <QStringList>

#include <vector>

namespace cachestorm {

struct ListingLine {
    QString code; ///< Indented.
    QStringList tags;
    bool lua = false; ///< A line of a script, inside a Java text block.
};

/// Picks the lines of a template in resources/listings that apply to the settings:
///
///     ## remark           dropped
///     #if CONDITION       with #elif, #else and #end; or `#if CONDITION: LINE`
///     #let NAME TEXT      what ${NAME} stands for from here on
///     #use NAME           the lines of NAME.java.in
///     #script NAME TITLE TYPE    the engine's script of that title as a constant, if a line
///                         above uses NAME; Java reads its reply as TYPE
///     CODE //@ TAG...     a line of Java, indented here by its braces
///
/// A condition is terms that must all hold, with `||` between alternatives. A term is
/// `lock.kind=string|redlock`, a setting that is true or above zero, or a name that is defined;
/// `!` negates it. `${lock.wait}` is a setting in Java, a duration being milliseconds, and
/// `${lock.lease.duration}` is a java.time.Duration. `names` are defined from the start.
std::vector<ListingLine> expandListing(const QString& name, const Settings& settings,
                                       QHash<QString, QString> names);

/// The text of the script that the engine sends under this title; empty if it has none.
QString luaTitled(std::string_view title);

/// Whole milliseconds as a Java literal, rounded up as Redis needs.
QString javaMillis(Duration duration);

} // namespace cachestorm
