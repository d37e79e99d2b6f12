#pragma once

#include "core/history/bytes.h"
#include "core/history/slice.h"

#include <map>
#include <string>
#include <tuple>
#include <vector>

namespace cachestorm {

/// What the numbers in a recording stand for. Packed data holds an enum's value, and a record's
/// field, by its position in a list of names that the file carries. So a program reads the file
/// correctly whatever the order and length of its own enums and records.
class Vocabulary {
public:
    /// By subject: an enum such as "counter", or a list of records such as "locks".
    using Names = std::map<std::string, std::vector<std::string>, std::less<>>;

    /// Throws Damaged for an enum's name that this program does not know.
    explicit Vocabulary(Names names);
    /// The enums of this program, without the fields of any list.
    static const Vocabulary& ofEnums();

    [[nodiscard]] const Names& names() const { return m_names; }
    /// Empty for an unknown subject.
    [[nodiscard]] std::span<const std::string> namesIn(std::string_view subject) const;

    /// By the file's number.
    template <NamedEnum Enum> [[nodiscard]] const std::vector<Enum>& values() const {
        return std::get<std::vector<Enum>>(m_values);
    }
    /// Throws Damaged for a number that has no name.
    template <NamedEnum Enum> [[nodiscard]] Enum valueAt(std::uint64_t number) const {
        if (number >= values<Enum>().size()) {
            throw Damaged();
        }
        return values<Enum>()[number];
    }

private:
    template <typename... Enums> using Lists = std::tuple<std::vector<Enums>...>;

    Names m_names;
    Lists<Counter, Gauge, Timing, Step, RowResult, Outcome, Answerer, UnansweredReason,
          LockEventKind, DataEventKind, QueryEventKind, QueryReason, ChangeKind>
        m_values;
};

} // namespace cachestorm
