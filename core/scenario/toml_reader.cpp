#include "core/scenario/event_table.h"
#include "core/scenario/limits.h"
#include "core/scenario/scenario.h"
#include "core/text/paths.h"
#include "core/text/words.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

namespace cachestorm {
namespace {

/// One `key = value`, with the key in full however the file nested it.
struct TomlEntry {
    std::string key;
    const toml::node* node;
};

bool isSpreadTable(const toml::table& table) {
    return std::any_of(table.begin(), table.end(), [](const auto& pair) {
        const std::string key = folded(pair.first.str());
        return key == "p50" || key == "p99";
    });
}

void flattenInto(std::vector<TomlEntry>& entries, const toml::table& table,
                 const std::string& prefix) {
    for (const auto& [name, node] : table) {
        const std::string key = prefix + folded(name.str());
        const toml::table* inner = node.as_table();
        const bool isSection =
            inner != nullptr && prefix.empty() && key != "variant" && key != "event" && key != "to";
        if (isSection) {
            flattenInto(entries, *inner, key + ".");
        } else {
            entries.push_back({key, &node});
        }
    }
}

std::string scalarText(const toml::node& node, const std::string& key) {
    if (const auto* text = node.as_string()) {
        return text->get();
    }
    if (const auto* flag = node.as_boolean()) {
        return formatValue(flag->get());
    }
    if (const auto* count = node.as_integer()) {
        return formatValue(count->get());
    }
    if (const auto* number = node.as_floating_point()) {
        return formatValue(number->get());
    }
    throw badInput(Message::tr("%1 takes one value: a number, true or false, or text in quotes.")
                       .arg(excerpt(key)));
}

/// A value as it would be typed after --set, so that one parser reads both.
std::string typedText(const TomlEntry& entry) {
    const toml::table* table = entry.node->as_table();
    if (table == nullptr || !isSpreadTable(*table)) {
        return scalarText(*entry.node, entry.key);
    }
    std::vector<std::string> parts;
    for (const auto& [name, node] : *table) {
        parts.push_back(fmt::format("{} = {}", name.str(), scalarText(node, entry.key)));
    }
    return joined(parts);
}

std::string readName(const TomlEntry& entry) {
    std::string name = scalarText(*entry.node, entry.key);
    const bool oneLine = std::ranges::none_of(
        name, [](char letter) { return static_cast<unsigned char>(letter) < ' '; });
    if (!oneLine || name.size() > limits::nameBytes) {
        throw badInput(Message::tr("A name is one line of at most %1 bytes.")
                           .arg(formatCount(limits::nameBytes)));
    }
    return name;
}

NodeId readNode(std::string_view text) {
    const std::int64_t node = parseCount(text);
    if (node < 1 || node > limits::nodes) {
        throw badInput(Message::tr("Nodes are numbered from 1 to at most %1.")
                           .arg(formatCount(limits::nodes)));
    }
    return static_cast<NodeId>(node);
}

void readEventValue(Event& event, const std::string& key, const std::string& text) {
    if (key == "at") {
        event.at = parseDuration(text);
    } else if (key == "for") {
        event.length = parseDuration(text);
    } else if (key == "step") {
        event.step = triggerNamed(text);
    } else if (key == "node") {
        event.node = readNode(text);
    } else if (key == "count") {
        event.count = parseCount(text);
    } else if (key == "all") {
        event.all = parseFlag(text);
    } else if (key == "over") {
        event.over = parseDuration(text);
    } else if (key == "what" && event.kind == EventKind::Drop) {
        event.dropped = static_cast<Dropped>(
            indexOfName(text, namesOf<Dropped>(), Message::tr("\"%1\" is not a choice.")));
    } else if (key == "what") {
        event.what = static_cast<Evicted>(
            indexOfName(text, {"value", "lock"}, Message::tr("\"%1\" is not a choice.")));
    } else if (key == "key") {
        event.key = settingNamed(text).name;
    } else if (key == "to") {
        event.to = event.kind == EventKind::Set ? settingNamed(event.key).parse(text)
                                                : Value(parseDuration(text));
    }
}

/// The words of a list, as they would be typed after --set.
std::string listText(const TomlEntry& entry) {
    const toml::array* array = entry.node->as_array();
    if (array == nullptr) {
        return scalarText(*entry.node, entry.key);
    }
    std::vector<std::string> words;
    for (const toml::node& node : *array) {
        words.push_back(scalarText(node, entry.key));
    }
    return joined(words);
}

void checkEventKey(const EventInfo& kind, const std::string& key) {
    std::vector<std::string> keys{"do", "at", "step"};
    keys.insert(keys.end(), kind.keys.begin(), kind.keys.end());
    const bool belongsElsewhere =
        std::ranges::any_of(eventTable(), [&](const EventInfo& any) { return any.takes(key); }) ||
        key.starts_with("expect.");
    if (belongsElsewhere && !kind.takes(key)) {
        throw badInput(Message::tr("The event \"%1\" takes no \"%2\". It takes: %3.")
                           .arg(nameOf(kind.kind))
                           .arg(excerpt(key))
                           .arg(joined(keys)));
    }
    if (std::ranges::any_of(settingTable(), [&](const Setting& any) { return any.name == key; })) {
        throw badInput(Message::tr("The setting %1 stands inside an event. Move it above the "
                                   "[[event]] line.")
                           .arg(key));
    }
    indexOfName(key, keys, Message::tr("An event has no \"%1\"."));
}

/// The value of the last `key = value` that begins before this position, on its line.
std::string_view valueBefore(std::string_view text, toml::source_position position) {
    for (toml::source_index line = 1; line < position.line; ++line) {
        text.remove_prefix(text.find('\n') + 1);
    }
    text = text.substr(0, text.find('\n'));
    std::string_view value;
    toml::source_index column = 0;
    for (std::size_t i = 0; i < text.size() && column < position.column; ++i) {
        // Columns count characters, not bytes.
        column += (static_cast<unsigned char>(text[i]) & 0xC0U) == 0x80U ? 0 : 1;
        if (text[i] == '=') {
            value = text.substr(i + 1);
        }
    }
    return trimmed(value.substr(0, value.find_first_of(",}#")));
}

/// Whether it is no TOML value, but would be one in straight quotes.
bool lacksQuotes(std::string_view value) {
    const auto holds = [&](std::string_view part) {
        return value.find(part) != std::string_view::npos;
    };
    const bool curly = holds("“") || holds("”") || holds("‘") || holds("’");
    const bool bare = !value.empty() && value.find_first_of("\"'[]{") == std::string_view::npos &&
                      value.find('=', 2) == std::string_view::npos;
    if (!curly && !bare) {
        return false;
    }
    try {
        return toml::parse("key = " + std::string(value)).empty();
    } catch (const toml::parse_error&) {
        return true;
    }
}

/// Turns a TOML document into a scenario, knowing at each moment which line it is reading.
class ScenarioReader {
public:
    /// Calls `read` with the parsed document. Any Error gets the source and the line.
    template <typename Read>
    auto withDocument(std::string_view text, const std::string& source, const Read& read) {
        try {
            return read(parseDocument(text));
        } catch (const Error& error) {
            const std::string place = m_line == 0 ? source : fmt::format("{}:{}", source, m_line);
            throw badInput(Message::tr("%1: %2").arg(place).arg(error.message()));
        }
    }

    Scenario readScenario(const toml::table& document) {
        Scenario scenario;
        scenario.shared = readLayer(document, &scenario.variants);
        m_line = 0;
        scenario.checkSize();
        scenario.variantEventsFirst = std::ranges::any_of(m_firstOwnEventAt, [&](const auto& own) {
            const auto shared = m_firstSharedEventAt.find(own.first);
            return shared != m_firstSharedEventAt.end() && own.second < shared->second;
        });
        return scenario;
    }

    Event readEvent(const toml::table& table) {
        std::vector<TomlEntry> entries = entriesOf(table);
        // What `to` holds depends on `key`.
        std::ranges::stable_partition(entries, [](const auto& entry) { return entry.key != "to"; });
        const auto require = [&](const std::string& owner, const char* key) -> const TomlEntry& {
            const auto found = std::ranges::find(entries, key, &TomlEntry::key);
            visit(found == entries.end() ? table : *found->node);
            if (found == entries.end()) {
                throw badInput(Message::tr("\"%1\" needs \"%2\".").arg(owner).arg(key));
            }
            return *found;
        };
        Event event;
        const std::string verb = typedText(require("event", "do"));
        event.kind = static_cast<EventKind>(
            indexOfName(verb, namesOf<EventKind>(), Message::tr("There is no event \"%1\".")));
        const EventInfo& kind = infoOf(event.kind);
        for (const TomlEntry& entry : entries) {
            visit(*entry.node);
            checkEventKey(kind, entry.key);
        }
        for (const char* key : {"key", "to"}) {
            if (kind.takes(key)) {
                require(nameOf(kind.kind), key);
            }
        }
        for (const TomlEntry& entry : entries) {
            visit(*entry.node);
            const std::string text = typedText(entry);
            within(Message::verbatim(entry.key), [&] { readEventValue(event, entry.key, text); });
        }
        visit(table);
        checkEventAlone(event);
        return event;
    }

private:
    void visit(const toml::node& node) { m_line = node.source().begin.line; }

    toml::table parseDocument(std::string_view text) {
        if (text.size() > limits::fileBytes) {
            throw badInput(Message::tr("A scenario file may have at most %1 bytes.")
                               .arg(formatCount(limits::fileBytes)));
        }
        if (text.find('\0') != std::string_view::npos) {
            throw badInput(Message::tr("This is not UTF-8 text. Save the scenario as UTF-8."));
        }
        if (static_cast<std::size_t>(std::ranges::count(text, '.')) > limits::dotsInFile) {
            throw badInput(Message::tr("A scenario file may have at most %1 dots.")
                               .arg(formatCount(limits::dotsInFile)));
        }
        try {
            return toml::parse(text);
        } catch (const toml::parse_error& error) {
            m_line = error.source().begin.line;
            const std::string cause(error.description());
            if (cause.find("utf-8") != std::string::npos) {
                throw badInput(Message::tr("This is not UTF-8 text. Save the scenario as UTF-8."));
            }
            if (!lacksQuotes(valueBefore(text, error.source().begin))) {
                throw badInput(Message::tr("This is not valid TOML (%1).").arg(cause));
            }
            throw badInput(Message::tr("This is not valid TOML (%1). Durations and words need "
                                       "straight quotes, as in cache.ttl = \"200ms\".")
                               .arg(cause));
        }
    }

    /// In the order of the file.
    std::vector<TomlEntry> entriesOf(const toml::table& table) {
        std::vector<TomlEntry> entries;
        flattenInto(entries, table, "");
        std::ranges::sort(entries, std::less(),
                          [](const TomlEntry& entry) { return entry.node->source().begin; });
        std::map<std::string_view, int> uses;
        for (const TomlEntry& entry : entries) {
            if (++uses[entry.key] > 1) {
                visit(*entry.node);
                throw badInput(Message::tr("%1 is given twice.").arg(excerpt(entry.key)));
            }
        }
        return entries;
    }

    static std::vector<const toml::table*> tablesOf(const TomlEntry& entry) {
        const toml::array* array = entry.node->as_array();
        if (array == nullptr || !(array->empty() || array->is_array_of_tables())) {
            throw badInput(
                Message::tr("Begin each %1 with [[%1]], in double brackets.").arg(entry.key));
        }
        std::vector<const toml::table*> tables;
        for (const toml::node& node : *array) {
            tables.push_back(node.as_table());
        }
        return tables;
    }

    /// `variants` is null inside a variant.
    Layer readLayer(const toml::table& table, std::vector<Layer>* variants) {
        Layer layer;
        for (const TomlEntry& entry : entriesOf(table)) {
            visit(*entry.node);
            if (entry.key == "name") {
                layer.name = readName(entry);
            } else if (entry.key == "variant" && variants != nullptr) {
                for (const toml::table* variant : tablesOf(entry)) {
                    variants->push_back(readLayer(*variant, nullptr));
                }
            } else if (entry.key == "event") {
                auto& firstAt = variants != nullptr ? m_firstSharedEventAt : m_firstOwnEventAt;
                for (const toml::table* event : tablesOf(entry)) {
                    layer.events.push_back(readEvent(*event));
                    firstAt.emplace(layer.events.back().at, m_line);
                }
            } else if (isListOfFindings(entry.key)) {
                addExpectedFindings(layer.expectations, entry.key, listText(entry));
            } else if (entry.key.starts_with("expect.")) {
                const Metric metric = metricNamed(entry.key.substr(entry.key.find('.') + 1));
                const std::string text = typedText(entry);
                layer.expectations.push_back(within(Message::verbatim(entry.key), [&] {
                    return Expectation::parse(metric, text);
                }));
            } else {
                const Setting& setting = settingOf(entry.key);
                if (variants == nullptr) {
                    setting.checkPerVariant();
                }
                layer.settings[setting.name] = setting.parse(typedText(entry));
            }
        }
        return layer;
    }

    /// Like settingNamed, but a misspelt name is also compared with the file's own keywords.
    static const Setting& settingOf(const std::string& key) {
        std::vector<std::string> names = namesIn(settingTable());
        for (const MetricInfo& metric : metricTable()) {
            names.push_back("expect." + metric.name);
        }
        names.insert(names.end(),
                     {"name", "variant", "event", "expect.findings", "expect.no_findings"});
        indexOfName(key, names, Message::tr("There is no setting \"%1\"."));
        return settingNamed(key);
    }

    std::uint32_t m_line = 0;
    std::map<Time, std::uint32_t> m_firstSharedEventAt;
    std::map<Time, std::uint32_t> m_firstOwnEventAt;
};

} // namespace

Scenario parseScenario(std::string_view toml, const std::string& source) {
    ScenarioReader reader;
    return reader.withDocument(
        toml, source, [&](const toml::table& document) { return reader.readScenario(document); });
}

Event parseEvent(std::string_view toml) {
    ScenarioReader reader;
    return reader.withDocument(
        toml, "event", [&](const toml::table& document) { return reader.readEvent(document); });
}

std::string readStartOf(const std::filesystem::path& file, std::size_t bytes) {
    std::string text(bytes, '\0');
    std::ifstream stream(file, std::ios::binary);
    stream.read(text.data(), static_cast<std::streamsize>(text.size()));
    if (!stream.is_open() || stream.bad()) {
        const std::string cause = std::generic_category().message(errno);
        throw badInput(Message::tr("Cannot read %1: %2.").arg(utf8Of(file)).arg(cause));
    }
    text.resize(static_cast<std::size_t>(stream.gcount()));
    return text;
}

Scenario loadScenario(const std::filesystem::path& file) {
    Scenario scenario = parseScenario(readStartOf(file, limits::fileBytes + 1), utf8Of(file));
    if (scenario.shared.name.empty()) {
        scenario.shared.name = excerpt(utf8Of(file.stem()));
    }
    return scenario;
}

} // namespace cachestorm
