#pragma once

#include "core/servers/provider.h"

#include <span>

namespace cachestorm {

/// What was typed on the command line.
struct Arguments {
    enum class Subcommand : std::uint8_t {
        Window,
        List,
        Show,
        Java,
        Run,
        Watch,
        Fix,
        Check,
        Report,
        Slides,
        Sweep,
        Tune,
        Explore
    };

    Subcommand subcommand = Subcommand::Window;
    std::string source; ///< A scenario, a recording or a service file.
    std::string language;
    bool start = false;
    bool json = false;
    std::vector<std::string> assignments; ///< KEY=VALUE
    std::vector<std::string> services;
    std::string saveTo;
    std::string keyPattern;
    std::string lockPattern;
    std::vector<std::string> outputs;

    std::vector<std::string> varied;
    std::string minimize; ///< A metric.
    int repeats = 1;
    int jobs = 0; ///< 0: as many as the servers and the machine allow.
    std::optional<std::string> budget;
    std::optional<std::string> faults;
    std::string folder; ///< Where `explore` saves its scenarios.

    ServerOptions servers;
    bool agreed = false;
};

/// The language asked for, which the help and the parser's own messages need beforehand.
std::string languageAmong(std::span<char* const> words);
/// None if it has only printed the help or the version. Throws Error.
std::optional<Arguments> parseArguments(std::span<char* const> words);

} // namespace cachestorm
