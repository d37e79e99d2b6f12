#pragma once

#include "core/analysis/audits/audits.h"

// Shared by the files that find the cause of what the audits detected, and put it into words.
// Like the audits, they read only the history.
namespace cachestorm {

/// Fills a sentence's places with numbers, names, durations and other sentences, in order.
template <typename... Values>
Message filled(const Audits& audits, Message sentence, const Values&... values) {
    const auto wordsOf = [&]<typename Type>(const Type& value) {
        if constexpr (std::is_same_v<Type, Duration>) {
            return formatDuration(value);
        } else if constexpr (std::is_same_v<Type, KeyId> || std::is_same_v<Type, RequestId>) {
            return audits.history.nameOf(value);
        } else if constexpr (std::is_enum_v<Type>) {
            return std::to_string(raw(value));
        } else if constexpr (std::is_integral_v<Type>) {
            return formatCount(static_cast<std::int64_t>(value));
        } else {
            return value;
        }
    };
    ((sentence = sentence.arg(wordsOf(values))), ...);
    return sentence;
}

struct Diagnosis {
    Cause cause;
    Message explanation;
};

inline Finding diagnosed(Finding finding, Diagnosis diagnosis) {
    finding.cause = diagnosis.cause;
    finding.explanation = std::move(diagnosis.explanation);
    return finding;
}

void addLockFindings(const Audits& audits, std::vector<Finding>& findings);
/// Requests that cannot get on: a limiter that never resets, or no free thread.
void addJamFindings(const Audits& audits, std::vector<Finding>& findings);
/// These two point to the lock's findings, which must come first.
void addLoadFindings(const Audits& audits, std::vector<Finding>& findings);
void addDataFindings(const Audits& audits, std::vector<Finding>& findings);
/// Keeps the findings in time order.
void addUntested(const Audits& audits, const std::vector<Event>& unfired,
                 std::vector<Finding>& findings);

/// The cause of the earliest lost lock, for the damage that followed from it.
Cause causeOfFirstLoss(const std::vector<Finding>& findings);

} // namespace cachestorm
