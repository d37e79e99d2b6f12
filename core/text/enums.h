#pragma once

#include <algorithm>
#include <array>
#include <boost/describe/enum.hpp>
#include <boost/describe/enumerators.hpp>
#include <cassert>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

/// Defines an enum whose values can be counted, listed and named. Files and results hold the names,
/// never the numbers, so a value may be added anywhere but must not be renamed.
#define NAMED_ENUM(Name, ...)                                                                      \
    enum class Name : std::uint8_t { __VA_ARGS__ };                                                \
    BOOST_DESCRIBE_ENUM(Name, __VA_ARGS__) static_assert(true)

namespace cachestorm {

template <typename Enum>
    requires std::is_enum_v<Enum>
constexpr std::underlying_type_t<Enum> raw(Enum id) {
    return static_cast<std::underlying_type_t<Enum>>(id);
}

template <typename Enum>
concept NamedEnum = boost::describe::has_describe_enumerators<Enum>::value;

template <NamedEnum Enum>
inline constexpr auto allOf =
    []<template <typename...> class List, typename... Value>(List<Value...>) {
        return std::array{Value::value...};
    }(boost::describe::describe_enumerators<Enum>());

template <NamedEnum Enum> inline constexpr std::size_t countOf = allOf<Enum>.size();

/// "FailDb" gives "fail_db".
std::string snakeCase(std::string_view name);

template <NamedEnum Enum> const std::vector<std::string>& namesOf() {
    static const auto names =
        []<template <typename...> class List, typename... Value>(List<Value...>) {
            return std::vector<std::string>{snakeCase(Value::name)...};
        }(boost::describe::describe_enumerators<Enum>());
    return names;
}

/// The name in files and results: "fail_db".
template <NamedEnum Enum> const std::string& nameOf(Enum value) {
    return namesOf<Enum>().at(raw(value));
}

template <NamedEnum Enum> std::optional<Enum> valueNamed(std::string_view name) {
    const auto& names = namesOf<Enum>();
    const auto found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(Enum(found - names.begin()));
}

/// Asserts that a table has one row for each value, at the index of that value.
template <typename Row, NamedEnum Enum>
std::vector<Row> checkedTable(std::vector<Row> rows, [[maybe_unused]] Enum Row::* value) {
    assert(std::ranges::equal(rows, allOf<Enum>, {}, value));
    return rows;
}

} // namespace cachestorm
