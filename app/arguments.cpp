#include "app/arguments.h"

#include "core/explore/race.h"
#include "core/text/words.h"
#include "core/tuning/plan.h"

#include <CLI/CLI.hpp>

#include <algorithm>

namespace cachestorm {
namespace {

using Subcommand = Arguments::Subcommand;

void addLanguageOption(CLI::App& command, Arguments& arguments) {
    command.add_option("--lang", arguments.language, Message::tr("The language: en or zh").text())
        ->type_name("CODE");
}

void addJsonFlag(CLI::App& command, Arguments& arguments) {
    command.add_flag("--json", arguments.json, Message::tr("Print JSON").text());
}

void addScenarioArgument(CLI::App& command, Arguments& arguments) {
    command
        .add_option("SCENARIO", arguments.source,
                    Message::tr("A scenario file or a built-in name").text())
        ->required()
        ->type_name("");
}

CLI::Option* addRepeatable(CLI::App& command, const char* name, const char* form,
                           std::vector<std::string>& values, const Message& help) {
    return command.add_option(name, values, help.text())->type_name(form)->allow_extra_args(false);
}

void addServerOptions(CLI::App& command, Arguments& arguments) {
    ServerOptions& servers = arguments.servers;
    const auto add = [&](const char* name, const char* form, auto& value, const Message& help) {
        return command.add_option(name, value, help.text())
            ->type_name(form)
            ->group(Message::tr("Servers").text());
    };
    add("--redis", "URL", servers.redisUrl,
        Message::tr("Use your own Redis: redis://, rediss:// or redis+sentinel://"));
    add("--database", "URL", servers.databaseUrl, Message::tr("Use your own MySQL: mysql://"));
    add("--ca", "FILE", servers.caFile, Message::tr("The certificates to trust for TLS"));
    add("--redis-server", "PROGRAM", servers.redisProgram,
        Message::tr("The program to start as a private Redis"));
    add("--max-commands", "N", servers.maxCommands,
        Message::tr("The most commands a second on your own servers (50000; 0 lifts the cap)"))
        ->check(CLI::Range(std::int64_t{0}, std::int64_t{1'000'000'000}).description(""));
    command
        .add_flag("--yes", arguments.agreed,
                  Message::tr("Send load to another host without asking first").text())
        ->group(Message::tr("Servers").text());
}

void addScenarioOptions(CLI::App& command, Arguments& arguments) {
    addScenarioArgument(command, arguments);
    addRepeatable(command, "--set", "KEY=VALUE", arguments.assignments,
                  Message::tr("Replace a setting, or expect.METRIC, in every variant"));
    addJsonFlag(command, arguments);
}

void addStormOptions(CLI::App& command, Arguments& arguments) {
    addScenarioOptions(command, arguments);
    addServerOptions(command, arguments);
}

void addExploreOptions(CLI::App& command, Arguments& arguments) {
    addScenarioOptions(command, arguments);
    command
        .add_option("--faults", arguments.faults,
                    Message::tr("none, or some of: %1 (all)").arg(joined(namesOf<Fault>())).text())
        ->type_name("LIST");
    command
        .add_option("--budget", arguments.budget,
                    Message::tr("The longest that the search may take (10s)").text())
        ->type_name("TIME");
    command
        .add_option("-o,--output", arguments.folder,
                    Message::tr("Save each way to break it as a scenario in this folder").text())
        ->type_name("FOLDER");
    command
        .add_option("--redis-server", arguments.servers.redisProgram,
                    Message::tr("The program to start as a private Redis").text())
        ->type_name("PROGRAM");
}

void addStudyOptions(CLI::App& command, Arguments& arguments, const char* form) {
    addRepeatable(command, "--vary", form, arguments.varied,
                  Message::tr("A setting to vary, in every variant"))
        ->required();
    addStormOptions(command, arguments);
    command
        .add_option(
            "--jobs", arguments.jobs,
            Message::tr("The most runs at once (what the machine allows; 1 on your own servers)")
                .text())
        ->type_name("N")
        ->check(CLI::Range(1, limits::jobs).description(""));
    addRepeatable(
        command, "-o,--output", "FILE", arguments.outputs,
        Message::tr(
            "Write a .html, .csv, .json, .png or .svg file; for tune also .toml or .properties"));
}

void addSaveOption(CLI::App& command, Arguments& arguments) {
    command
        .add_option("--save", arguments.saveTo,
                    Message::tr("Keep the recording in this file").text())
        ->type_name("RUN.storm");
}

void addWatchOptions(CLI::App& command, Arguments& arguments) {
    command
        .add_option("LOG", arguments.source, Message::tr("A file, or - for standard input").text())
        ->required()
        ->type_name("");
    command
        .add_option(
            "--key", arguments.keyPattern,
            Message::tr("The cache's keys, such as product:{id} (learnt if left out)").text())
        ->type_name("PATTERN");
    command
        .add_option(
            "--lock", arguments.lockPattern,
            Message::tr("The lock's keys, such as lock:product:{id} (learnt if left out)").text())
        ->type_name("PATTERN");
    addJsonFlag(command, arguments);
    addSaveOption(command, arguments);
}

void addSubcommands(CLI::App& app, Arguments& arguments) {
    const auto add = [&](const char* name, Subcommand which, const Message& help) -> CLI::App& {
        CLI::App& command = *app.add_subcommand(name, help.text());
        command.callback([&arguments, which] { arguments.subcommand = which; });
        addLanguageOption(command, arguments);
        return command;
    };
    addJsonFlag(add("list", Subcommand::List, Message::tr("List the built-in scenarios")),
                arguments);
    addScenarioArgument(
        add("show", Subcommand::Show, Message::tr("Print a scenario as a commented file to edit")),
        arguments);

    CLI::App& java =
        add("java", Subcommand::Java, Message::tr("Print each variant's logic as Java"));
    addScenarioArgument(java, arguments);
    addJsonFlag(java, arguments);

    CLI::App& run = add("run", Subcommand::Run, Message::tr("Run a storm and print its results"));
    addStormOptions(run, arguments);
    addSaveOption(run, arguments);
    addRepeatable(run, "--service", "SERVICE.toml", arguments.services,
                  Message::tr("Storm the program that this file starts; repeat it to compare"));

    CLI::App& check =
        add("check", Subcommand::Check, Message::tr("Probe your own program for the usual flaws"));
    check
        .add_option("SERVICE", arguments.source,
                    Message::tr("A service file, whose command is run").text())
        ->required()
        ->type_name("");
    addJsonFlag(check, arguments);
    addRepeatable(check, "-o,--output", "FILE", arguments.outputs,
                  Message::tr("Write a .html report, or a JUnit .xml file"));
    check
        .add_option("--save", arguments.saveTo,
                    Message::tr("Keep each probe's recording in this folder").text())
        ->type_name("FOLDER");
    addServerOptions(check, arguments);
    for (const char* unused : {"--redis", "--database", "--ca"}) {
        check.remove_option(check.get_option(unused));
    }

    addWatchOptions(
        add("watch", Subcommand::Watch,
            Message::tr("Find the locks, loads and faults in a log of redis-cli MONITOR")),
        arguments);

    CLI::App& fix =
        add("fix", Subcommand::Fix,
            Message::tr("Try the fixes for a scenario's findings, and keep those that work"));
    addStormOptions(fix, arguments);
    addRepeatable(fix, "-o,--output", "FIXED.toml", arguments.outputs,
                  Message::tr("Write the scenario with the fixes that were kept"));

    CLI::App& report =
        add("report", Subcommand::Report, Message::tr("Print or export a recorded run"));
    report.add_option("RUN", arguments.source, Message::tr("A .storm file").text())
        ->required()
        ->type_name("");
    addJsonFlag(report, arguments);
    addRepeatable(report, "-o,--output", "FILE", arguments.outputs,
                  Message::tr("Write a .html, .png, .svg, .pdf or .csv file"));

    CLI::App& slides = add("slides", Subcommand::Slides,
                           Message::tr("Run lessons and export them as a web page or a PDF"));
    slides
        .add_option("LESSON", arguments.source,
                    Message::tr("A lesson's name or number, a folder of lessons, or all").text())
        ->required()
        ->type_name("");
    addRepeatable(slides, "-o,--output", "FILE", arguments.outputs,
                  Message::tr("Write a .html or .pdf file"))
        ->required();
    slides
        .add_option("--redis-server", arguments.servers.redisProgram,
                    Message::tr("The program to start as a private Redis").text())
        ->type_name("PROGRAM");

    CLI::App& sweep =
        add("sweep", Subcommand::Sweep, Message::tr("Run every combination of some values"));
    addStudyOptions(sweep, arguments, "KEY=V1,V2,...");
    sweep
        .add_option("--repeat", arguments.repeats,
                    Message::tr("Runs of each cell, on different seeds").text())
        ->type_name("N")
        ->check(CLI::Range(1, limits::repeats).description(""));

    CLI::App& tune = add("tune", Subcommand::Tune,
                         Message::tr("Search ranges for the settings that meet every expectation"));
    addStudyOptions(tune, arguments, "KEY=LOW..HIGH|V1,V2");
    tune.add_option(
            "--minimize", arguments.minimize,
            Message::tr("Recommend the safe point with the least of this, not the middle one")
                .text())
        ->type_name("METRIC");
    tune.add_option("--budget", arguments.budget,
                    Message::tr("The longest that the search may take (60s)").text())
        ->type_name("TIME");

    addExploreOptions(add("explore", Subcommand::Explore,
                          Message::tr("Search for a way to break a scenario's settings")),
                      arguments);
}

bool holdsAddress(std::string_view word) {
    // Also with a slash missing, but not a path that begins with a drive letter.
    const std::size_t colon = word.find(":/");
    return word.find("://") != std::string_view::npos ||
           (colon > 1 && word.find('@', colon) != std::string_view::npos);
}

/// Taken for a file or a value, an address would be repeated in a message, password and all.
void refuseMisplacedAddress(std::span<char* const> words) {
    const auto takesAddress = [](std::string_view option) {
        return option == "--redis" || option == "--database";
    };
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string_view word = words[i];
        if (holdsAddress(word) && !takesAddress(words[i - 1]) &&
            !takesAddress(word.substr(0, word.find('=')))) {
            throw badInput(Message::tr("An address belongs right after --redis or --database."));
        }
    }
}

/// Names a mistyped option, but nothing that could be its value or a part of a password.
[[noreturn]] void refuseExtras(const CLI::App& app, const std::vector<std::string>& extras,
                               std::span<char* const> words) {
    const auto mistyped = std::ranges::find_if(
        extras, [](const std::string& word) { return word.starts_with('-') && word != "--"; });
    if (mistyped != extras.end()) {
        const CLI::App& command =
            app.get_subcommands().empty() ? app : *app.get_subcommands().front();
        std::vector<std::string> names;
        for (const CLI::Option* option : command.get_options()) {
            for (const std::string& name : option->get_lnames()) {
                names.push_back("--" + name);
            }
        }
        const std::string option =
            mistyped->substr(0, mistyped->starts_with("--") ? mistyped->find_first_of("=: ") : 2);
        const Message unknown = Message::tr("There is no option \"%1\".");
        indexOfName(option, names, unknown);
        // It differs from an option only in its letter case.
        throw badInput(unknown.arg(option));
    }
    if (std::ranges::any_of(words, holdsAddress)) {
        refuseMisplacedAddress(words);
        throw badInput(Message::tr(
            "There are too many arguments. An address with a space in it needs quotes."));
    }
    throw badInput(Message::tr("These arguments were not expected: %1. See cachestorm --help.")
                       .arg(joined(extras)));
}

} // namespace

std::string languageAmong(std::span<char* const> words) {
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string word = words[i];
        if (word == "--lang" && i + 1 < words.size() && !holdsAddress(words[i + 1])) {
            return words[i + 1];
        }
        if (word.starts_with("--lang=") && !holdsAddress(word)) {
            return word.substr(word.find('=') + 1);
        }
    }
    // What a script reads must not depend on the machine's language.
    return std::ranges::count(words, std::string_view("--json")) > 0 ? "en" : "";
}

std::optional<Arguments> parseArguments(std::span<char* const> words) {
    Arguments arguments;
    CLI::App app(
        Message::tr(
            "Cache stampedes on real Redis, drawn live. With no subcommand, it opens the window.")
            .text(),
        "cachestorm");
    app.set_version_flag("--version", "CacheStorm " CACHESTORM_VERSION);
    app.require_subcommand(0, 1);
    const CLI::Option* const file =
        app.add_option(
               "FILE", arguments.source,
               Message::tr("A scenario file, a built-in name or a recording to open").text())
            ->type_name("");
    app.add_flag("--start", arguments.start, Message::tr("Start the storm at once").text());
    addLanguageOption(app, arguments);
    addServerOptions(app, arguments);
    addSubcommands(app, arguments);
    try {
        app.parse(static_cast<int>(words.size()), words.data());
    } catch (const CLI::ExtrasError&) {
        refuseExtras(app, app.remaining(true), words);
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() != 0) {
            refuseMisplacedAddress(words);
            throw badInput(Message::tr("%1. See cachestorm --help.").arg(error.what()));
        }
        app.exit(error);
        return std::nullopt;
    }
    if (!app.get_subcommands().empty() && file->count() > 0) {
        refuseExtras(app, file->results(), words);
    }
    refuseMisplacedAddress(words);
    return arguments;
}

} // namespace cachestorm
