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

/// For a cause that keeps requests from a lock or from their answers.
Message explainRoot(const RootCause& root, const Audits& audits);
/// "for 8 s", or "for good".
Message lengthOfFault(Duration lasted);
/// Gives a finding its cause, and an explanation that goes from the cause to the effect.
Finding withRoot(Finding finding, const RootCause& root, const Audits& audits);

inline Message inTurn(const Message& first, const Message& second) {
    return first.empty() ? second : Message::tr("%1 %2").arg(first).arg(second);
}

void addUnanswered(const Audits& audits, bool live, std::vector<Finding>& findings);
void addAvalanches(const Audits& audits, std::vector<Finding>& findings);
void addLockFindings(const Audits& audits, std::vector<Finding>& findings);
/// Requests that cannot get on: a limiter that never resets, or no free thread.
void addJamFindings(const Audits& audits, std::vector<Finding>& findings);
/// These two point to the lock's findings, which must come first.
void addLoadFindings(const Audits& audits, std::vector<Finding>& findings);
void addDataFindings(const Audits& audits, std::vector<Finding>& findings);
/// Keeps the findings in time order.
void addUntested(const Audits& audits, const std::vector<Event>& unfired,
                 std::vector<Finding>& findings);

/// Gives a finding the cause of the first lost lock that can have led to it.
Finding afterLoss(Finding finding, const std::vector<Finding>& findings);

/// Sets what each finding follows from. They are in their final order.
void linkStories(std::vector<Finding>& findings);

} // namespace cachestorm
