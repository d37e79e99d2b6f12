#pragma once

#include "core/scenario/event.h"
#include "core/scenario/metric.h"

#include <filesystem>
#include <map>

namespace cachestorm {

/// What a scenario says at one level: for all variants, or for one.
struct Layer {
    std::string name;
    std::map<std::string, Value> settings;
    std::vector<Event> events;
    std::vector<Expectation> expectations;

    bool operator==(const Layer&) const = default;
};

/// One variant with both layers merged: what the engine runs.
struct Variant {
    std::string name;
    Settings settings;
    std::vector<Event> events; ///< By time, then in file order.
    std::vector<Expectation> expectations;
};

/// A scenario as written.
struct Scenario {
    Layer shared; ///< Its name is the scenario's.
    std::vector<Layer> variants;
    /// The file lists a variant's event before a shared one of the same time.
    bool variantEventsFirst = false;

    /// Replaces a value in every variant, as `--set` does.
    void setEverywhere(const std::string& setting, const Value& value);
    /// A copy that has a named layer for every variant, even the single variant that a file need
    /// not list. Throws Error.
    [[nodiscard]] Scenario withVariantsListed() const;
    /// The defaults, then the shared layer, then this one. Checks each value but no combination.
    [[nodiscard]] Settings settingsOf(const Layer& variant) const;
    /// Throws Error past the limits on variants and events.
    void checkSize() const;
    /// At least one. Throws Error for a combination that makes no sense, with the reason.
    [[nodiscard]] std::vector<Variant> resolve() const;

    bool operator==(const Scenario&) const = default;
};

/// Why these settings cannot run on the virtual clock.
std::optional<Message> virtualClockObstacleIn(const Settings& settings);
/// The error for a scenario that asks for the virtual clock but cannot run on it.
Message virtualClockRefusal(const Message& obstacle);

/// States each setting that differs from its default.
Layer layerOf(const Settings& settings);

/// Throws Error with `source`, the line, the setting and the nearest valid name.
Scenario parseScenario(std::string_view toml, const std::string& source);
Scenario loadScenario(const std::filesystem::path& file);
/// At most that many bytes, as the file may be endless. Throws Error.
std::string readStartOf(const std::filesystem::path& file, std::size_t bytes);
/// A commented file that parseScenario reads back to an equal scenario.
std::string toToml(const Scenario& scenario);

} // namespace cachestorm
