#include "core/history/vocabulary.h"

namespace cachestorm {
namespace {

/// Visits each recorded enum's subject, with a value of that enum.
template <typename Visit> void forEachRecordedEnum(Visit visit) {
    visit("counter", Counter{});
    visit("gauge", Gauge{});
    visit("timing", Timing{});
    visit("step", Step{});
    visit("row_result", RowResult{});
    visit("outcome", Outcome{});
    visit("answerer", Answerer{});
    visit("unanswered_reason", UnansweredReason{});
    visit("lock_event", LockEventKind{});
    visit("data_event", DataEventKind{});
    visit("query_event", QueryEventKind{});
    visit("query_reason", QueryReason{});
    visit("change", ChangeKind{});
}

} // namespace

Vocabulary::Vocabulary(Names names) : m_names(std::move(names)) {
    forEachRecordedEnum([this]<typename Enum>(const char* subject, Enum) {
        auto& known = std::get<std::vector<Enum>>(m_values);
        for (const std::string& name : namesIn(subject)) {
            const std::optional<Enum> value = valueNamed<Enum>(name);
            if (!value || std::ranges::count(known, *value) > 0) {
                throw Damaged();
            }
            known.push_back(*value);
        }
    });
}

const Vocabulary& Vocabulary::ofEnums() {
    static const Vocabulary own([] {
        Names all;
        forEachRecordedEnum(
            [&]<typename Enum>(const char* subject, Enum) { all[subject] = namesOf<Enum>(); });
        return all;
    }());
    return own;
}

std::span<const std::string> Vocabulary::namesIn(std::string_view subject) const {
    const auto found = m_names.find(subject);
    return found == m_names.end() ? std::span<const std::string>() : found->second;
}

} // namespace cachestorm
