#include "core/scenario/comments.h"

#include "core/text/words.h"

#include <boost/algorithm/string/split.hpp>
#include <toml++/toml.h>

#include <algorithm>
#include <set>

namespace cachestorm {
namespace {

/// Where a value stands, whatever the layout of the file: "/variant/0/lock/lease".
using Place = std::string;

struct PlaceFinder {
    /// Variants are matched by position, as they may have been renamed. If one has been removed,
    /// they are matched by name.
    bool variantsByName = false;
    /// From 0. Inner places follow the outer ones.
    std::vector<std::pair<Place, std::size_t>> lines;

    void visit(const toml::node& node, const Place& place) {
        if (!place.empty()) {
            lines.emplace_back(place, node.source().begin.line - 1);
        }
        if (const toml::table* table = node.as_table()) {
            for (const auto& [key, inner] : *table) {
                visit(inner, place + '/' + folded(key.str()));
            }
        } else if (const toml::array* array = node.as_array()) {
            for (std::size_t i = 0; i < array->size(); ++i) {
                const std::string number = std::to_string(i);
                const bool byName = variantsByName && place == "/variant";
                visit((*array)[i],
                      place + '/' + (byName ? (*array)[i].at_path("name").value_or("") : number));
            }
        }
    }
};

std::vector<std::string> linesOf(std::string_view text) {
    std::vector<std::string> lines;
    boost::split(lines, text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0),
                 [](char letter) { return letter == '\n'; });
    return lines;
}

/// From the first "#" outside quotes on.
std::string_view commentIn(std::string_view line) {
    char quote = 0;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (quote == 0 && line[i] == '#') {
            return trimmed(line.substr(i));
        }
        if (quote == '"' && line[i] == '\\') {
            ++i;
        } else if (line[i] == quote) {
            quote = 0;
        } else if (quote == 0 && (line[i] == '"' || line[i] == '\'')) {
            quote = line[i];
        }
    }
    return {};
}

/// For each line of `earlier` that holds a value, the line of `fresh` that holds the same value or
/// else what contained it. `gone` stands for none.
std::map<std::size_t, std::size_t> matchLines(std::string_view earlier, std::string_view fresh,
                                              bool variantsByName, std::size_t gone) {
    PlaceFinder before{variantsByName};
    PlaceFinder after{variantsByName};
    before.visit(toml::parse(earlier), {});
    after.visit(toml::parse(fresh), {});
    const std::map<Place, std::size_t> lineOf(after.lines.begin(), after.lines.end());

    std::map<std::size_t, std::size_t> matches;
    for (auto [place, line] : before.lines) {
        while (!place.empty() && !lineOf.contains(place)) {
            place.erase(place.rfind('/'));
        }
        matches[line] = place.empty() || place == "/variant" ? gone : lineOf.at(place);
    }
    return matches;
}

} // namespace

std::string rewrittenToml(const Scenario& scenario, std::string_view earlier) {
    Scenario before = parseScenario(earlier, {});
    // A scenario with no name of its own is named after its file.
    if (before.shared.name.empty()) {
        before.shared.name = scenario.shared.name;
    }
    if (before == scenario && !earlier.empty()) {
        return std::string(earlier);
    }
    const std::string fresh = toToml(scenario);
    std::vector<std::string> lines = linesOf(fresh);
    const std::size_t end = lines.size() - 1;
    const auto matches =
        matchLines(earlier, fresh, scenario.variants.size() < before.variants.size(), end);
    // The help that this program writes into a file is written afresh.
    const std::vector<std::string> helpLines = linesOf(toToml(before) + fresh);
    const std::set<std::string_view> help(helpLines.begin(), helpLines.end());

    const std::vector<std::string> written = linesOf(earlier);
    const std::size_t headEnd =
        std::ranges::find_if(
            written, [](const std::string& line) { return !trimmed(line).starts_with('#'); }) -
        written.begin();
    std::vector<std::string> above(lines.size());
    for (std::size_t line = 0; line < written.size(); ++line) {
        const std::string comment(commentIn(written[line]));
        if (comment.empty() || help.contains(comment)) {
            continue;
        }
        const auto next = matches.lower_bound(line);
        const std::size_t target = next == matches.end() ? end : next->second;
        if (line < headEnd && !matches.contains(headEnd)) {
            above.front() += comment + '\n';
        } else if (matches.contains(line) && target != end) {
            lines[target] += "  " + comment;
        } else {
            above[target] += comment + '\n';
        }
    }

    std::string text;
    for (std::size_t line = 0; line < end; ++line) {
        text += above[line] + lines[line] + '\n';
    }
    return above[end].empty() ? text : text + '\n' + above[end];
}

} // namespace cachestorm
