#include "core/scenario/event_table.h"
#include "core/scenario/scenario.h"
#include "core/text/words.h"

#include <fmt/format.h>

namespace cachestorm {
namespace {

std::string tomlString(std::string_view text) {
    std::string escaped = "\"";
    for (const char letter : text) {
        const auto byte = static_cast<unsigned char>(letter);
        if (byte < ' ' || byte == 0x7F) {
            escaped += fmt::format("\\u{:04X}", byte);
            continue;
        }
        if (letter == '"' || letter == '\\') {
            escaped += '\\';
        }
        escaped += letter;
    }
    return escaped + '"';
}

std::string tomlLine(std::string_view key, const Value& value) {
    const auto* spread = std::get_if<Spread>(&value);
    const bool quoted = spread != nullptr ? spread->shape != Spread::Shape::LogNormal
                                          : std::holds_alternative<Duration>(value) ||
                                                std::holds_alternative<std::string>(value);
    const std::string text = formatValue(value);
    return fmt::format("{} = {}\n", key, quoted ? tomlString(text) : text);
}

std::string helpComment(const Setting& setting) {
    constexpr std::size_t width = 96;
    std::string help = setting.help.text();
    if (!setting.choices.empty()) {
        help += " (" + joined(namesIn(setting.choices)) + ")";
    }
    std::string comment;
    std::string_view rest = help;
    while (!rest.empty()) {
        const std::size_t end = rest.size() > width ? rest.rfind(' ', width) : rest.size();
        comment += fmt::format("# {}\n", rest.substr(0, end));
        rest = trimmed(rest.substr(std::min(end, rest.size())));
    }
    return comment;
}

/// What the scenario sets, and as comments the common settings that it leaves alone.
std::string sharedSettings(const Layer& layer) {
    std::string text;
    for (const Setting& setting : settingTable()) {
        const auto own = layer.settings.find(setting.name);
        if (own != layer.settings.end()) {
            text += "\n" + helpComment(setting) + tomlLine(setting.name, own->second);
        } else if (setting.common) {
            text += "\n" + helpComment(setting) + "# " + tomlLine(setting.name, setting.get({}));
        }
    }
    return text;
}

std::string expectationLines(const Layer& layer) {
    std::string text;
    for (auto next = layer.expectations.begin(); next != layer.expectations.end(); ++next) {
        const std::string key = "expect." + next->key();
        if (!next->finding) {
            text += tomlLine(key, next->low == next->high ? Value(next->low) : Value(next->text()));
        } else if (std::ranges::count(layer.expectations.begin(), next, next->key(),
                                      &Expectation::key) == 0) {
            std::vector<std::string> kinds;
            for (const Expectation& listed : layer.expectations) {
                if (listed.key() == next->key()) {
                    kinds.push_back(tomlString(listed.text()));
                }
            }
            text += fmt::format("{} = [{}]\n", key, joined(kinds));
        }
    }
    return text;
}

std::string eventTables(const Layer& layer, std::string_view heading) {
    std::string text;
    for (const Event& event : layer.events) {
        text += fmt::format("\n[[{}]]\n{}", heading, toToml(event));
    }
    return text;
}

std::string variantTable(const Layer& variant) {
    std::string text = "\n[[variant]]\n";
    if (!variant.name.empty()) {
        text += tomlLine("name", variant.name);
    }
    for (const Setting& setting : settingTable()) {
        if (const auto own = variant.settings.find(setting.name); own != variant.settings.end()) {
            text += tomlLine(setting.name, own->second);
        }
    }
    return text + expectationLines(variant) + eventTables(variant, "variant.event");
}

} // namespace

std::string toToml(const Event& event) {
    const EventInfo& kind = infoOf(event.kind);
    std::string text = tomlLine("at", event.at);
    if (event.step) {
        text += tomlLine("step", nameOf(*event.step));
    }
    text += tomlLine("do", nameOf(kind.kind));
    const auto add = [&](std::string_view key, const Value& value) {
        if (kind.takes(key)) {
            text += tomlLine(key, value);
        }
    };
    if (event.node != NodeId::None) {
        add("node", std::int64_t{raw(event.node)});
    }
    add("count", event.count);
    add("key", event.key);
    add("to", event.to);
    add("all", event.all);
    add("what", event.kind == EventKind::Drop ? nameOf(event.dropped) : nameOf(event.what));
    if (event.over > Duration::zero()) {
        add("over", event.over);
    }
    if (event.length) {
        add("for", *event.length);
    }
    return text;
}

std::string toToml(const Scenario& scenario) {
    const Layer& shared = scenario.shared;
    std::string text = fmt::format(
        "# {}\n",
        Message::tr("A CacheStorm scenario. Settings behind a # show their defaults.").text());
    if (!shared.name.empty()) {
        text += tomlLine("name", shared.name);
    }
    text += sharedSettings(shared);
    if (!shared.expectations.empty()) {
        text += fmt::format("\n# {}\n{}", Message::tr("What every variant must meet.").text(),
                            expectationLines(shared));
    }
    std::string variants;
    for (const Layer& variant : scenario.variants) {
        variants += variantTable(variant);
    }
    const std::string events = eventTables(shared, "event");
    return text + (scenario.variantEventsFirst ? variants + events : events + variants);
}

} // namespace cachestorm
