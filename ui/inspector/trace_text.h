#pragma once

#include "core/history/records.h"

#include <QStringList>

namespace cachestorm {

/// What a request does at this step, in a few words.
QString stepLabel(Step step);
/// How a trace ended: "served", "rebuild", "unfinished".
QString endingLabel(const TraceSummary& summary);
/// Seconds into the run, fine enough to tell round trips apart: "2.0004".
QString clockText(Time at);
/// Empty for something that never ended.
QString lengthText(Time start, Time end);
/// A command or reply with its JSON and owner tokens cut short, so that the rest fits a column.
QString abridged(QString text);

} // namespace cachestorm
