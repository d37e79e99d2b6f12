#pragma once

#include "core/scenario/settings.h"
#include "core/text/message.h"

#include <optional>
#include <span>
#include <string_view>
#include <variant>

namespace cachestorm {

/// A setting's value, in the order of SettingType. A string is the name of a choice.
using Value = std::variant<bool, std::int64_t, double, Duration, Spread, std::string>;

enum class SettingType : std::uint8_t { Flag, Count, Number, Duration, Spread, Choice };

struct Choice {
    std::string name;
    Message label;
};

/// Durations and spreads are bounded in seconds.
struct Bounds {
    double low = 0;
    double high = 0;
};

/// One row of the table that drives the parser, `--set`, `--vary`, the form and the reference.
struct Setting {
    std::string name; ///< "lock.lease"
    SettingType type = SettingType::Flag;
    Message group; ///< "Lock"
    Message label; ///< "Lease"
    Message help;
    Bounds allowed;
    Bounds usual; ///< What a slider spans.
    std::vector<Choice> choices;
    bool live = false;   ///< Can change during a run.
    bool common = false; ///< Shown first.
    bool perVariant = true;
    std::function<Value(const Settings&)> get;
    std::function<void(Settings&, const Value&)> set;
    /// False where the other settings leave this one without effect, such as a lease with no lock.
    std::function<bool(const Settings&)> matters;

    /// Reads a value as typed ("200 ms", "10ms..1s", "Mutex"). Throws Error, naming the cause.
    [[nodiscard]] Value parse(std::string_view text) const;
    /// Throws Error if the value has another type or lies out of range.
    void check(const Value& value) const;
    /// Throws Error unless a variant may have its own value.
    void checkPerVariant() const;
    /// The value with that size, in the unit of Bounds; not for a flag or a choice.
    [[nodiscard]] Value valueAt(double amount) const;
    /// For people: "1.5 s", "1,000", "Logical expiry".
    [[nodiscard]] Message display(const Value& value) const;
};

std::span<const Setting> settingTable();
/// Throws Error with the nearest valid name.
const Setting& settingNamed(std::string_view name);
/// Exact, in the form that Setting::parse reads back.
std::string formatValue(const Value& value);
/// Throws Error, naming the units.
Duration parseDuration(std::string_view text);
bool parseFlag(std::string_view text);
std::int64_t parseCount(std::string_view text);
/// A value's size in the unit of Bounds; none for a flag, a choice or a spread that varies.
std::optional<double> amountOf(const Value& value);

} // namespace cachestorm
