#pragma once

#include "core/history/history.h"

namespace cachestorm {

/// A reader's place in one of the history's growing lists.
template <typename Record> class Cursor {
public:
    explicit Cursor(const std::deque<Record>& records) : m_records(&records) {}

    /// When the next record happened.
    [[nodiscard]] Time next() const { return atEnd() ? never : (*m_records)[m_index].at; }
    [[nodiscard]] bool atEnd() const { return m_index == m_records->size(); }
    const Record& take() { return (*m_records)[m_index++]; }

    /// Visits the records up to and including the moment `until`.
    template <typename Visit> void drain(Visit visit, Time until = never) {
        const auto end = m_records->end();
        for (auto record = m_records->begin() + static_cast<std::ptrdiff_t>(m_index);
             record != end && !isAfter(*record, until); ++record, ++m_index) {
            visit(*record);
        }
    }

private:
    static bool isAfter(const Record& record, Time until) {
        if constexpr (requires { record.at; }) {
            return record.at > until;
        } else {
            return record.last > until;
        }
    }

    const std::deque<Record>* m_records;
    std::size_t m_index = 0;
};

/// Visits what is left of two lists in time order; at one moment the first list goes first.
template <typename First, typename Second, typename Visit>
void drainMerged(Cursor<First>& first, Cursor<Second>& second, Visit visit, Time until = never) {
    while (!second.atEnd() && second.next() <= until) {
        first.drain(visit, second.next());
        visit(second.take());
    }
    first.drain(visit, until);
}

} // namespace cachestorm
