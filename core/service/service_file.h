#pragma once

#include "core/redis/address.h"
#include "core/scenario/ids.h"
#include "core/text/units.h"
#include "core/wire/key_pattern.h"

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace cachestorm {

inline constexpr std::size_t serviceFileBytes = 30'000;

/// One kind of HTTP request that a program answers.
struct Route {
    std::string method;
    Endpoint server;    ///< Port 0 stands for each node's `{port}`.
    std::string target; ///< The path and the query, with `{id}`.
    std::string body;
};

/// A service file: how to start the user's program, and how to ask it for a row. It holds a
/// command, so it is used only where the user names it.
struct Service {
    std::string name;
    std::filesystem::path folder;
    std::vector<std::string> command; ///< Empty if the user starts the program.
    std::map<std::string, std::string> env;
    Duration startTimeout = std::chrono::seconds(60);
    std::uint16_t listen = 0;         ///< Redis's port for a program that the user starts.
    std::uint16_t databaseListen = 0; ///< The same for its database.
    std::optional<Endpoint> database;
    Route read;
    std::optional<Route> write;
    std::map<std::string, std::string> headers;
    std::optional<std::string> version; ///< A JSON pointer into the answer.
    KeyPatterns patterns;
    std::string hotId = "1";
    std::string absentId = "999999999";

    /// Those of the program and its database that are not on this machine.
    [[nodiscard]] std::vector<Endpoint> remoteServers() const;
};

/// Throws Error with `source` and the line. It starts and contacts nothing.
Service parseService(std::string_view toml, const std::string& source);
/// The same for the text of a file, whose folder and name the service takes.
Service parseServiceFile(std::string_view toml, const std::filesystem::path& file);
Service loadService(const std::filesystem::path& file);

/// Between a scenario's keys and a program's ids. Rows count up from `hot_id`, and ids with no row
/// from `absent_id`.
class RowIds {
public:
    /// Throws Error if the ids cannot be counted that far.
    RowIds(const Service& service, std::int64_t rows, std::int64_t absentIds);

    [[nodiscard]] std::string idOf(KeyId key) const;
    [[nodiscard]] std::optional<KeyId> keyOf(std::string_view id) const;
    [[nodiscard]] KeyId firstAbsent() const { return KeyId{m_rows.count + 1}; }

private:
    struct Range {
        [[nodiscard]] std::string at(std::uint64_t offset) const;
        [[nodiscard]] std::optional<std::uint64_t> offsetOf(std::string_view id) const;

        std::string first;
        std::optional<std::uint64_t> number;
        std::uint64_t count;
    };

    Range m_rows;
    Range m_absent;
};

} // namespace cachestorm
