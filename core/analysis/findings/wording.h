#pragma once

// Shared by the files that put the audits' conclusions into words.

#include "core/analysis/audits/audits.h"

namespace cachestorm {

/// Fills a sentence's places with numbers, ids, durations and other sentences, in order.
template <typename... Values> Message filled(Message sentence, const Values&... values) {
    const auto wordsOf = []<typename Type>(const Type& value) {
        if constexpr (std::is_same_v<Type, Duration>) {
            return formatDuration(value);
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

/// A cause with its cure.
struct Diagnosis {
    Message cause;
    Message fix;
    std::string setting;
};

inline Finding diagnosed(Finding finding, Diagnosis diagnosis) {
    finding.cause = std::move(diagnosis.cause);
    finding.fix = std::move(diagnosis.fix);
    finding.setting = std::move(diagnosis.setting);
    return finding;
}

void addLockFindings(const Audits& audits, std::vector<Finding>& findings);
/// Requests that cannot get on: a limiter that never resets, or no free thread.
void addJamFindings(const Audits& audits, std::vector<Finding>& findings);
/// These two point to the lock's findings, which must come first.
void addLoadFindings(const Audits& audits, std::vector<Finding>& findings);
void addDataFindings(const Audits& audits, std::vector<Finding>& findings);

/// The cure for the earliest lost lock, for the damage that followed from it.
Diagnosis becauseOfLostLock(Message cause, const std::vector<Finding>& findings);

} // namespace cachestorm
