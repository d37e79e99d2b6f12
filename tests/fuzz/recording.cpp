#include "core/history/storm_file/format.h"
#include "tests/fuzz/fuzzer.h"
#include "ui/export/figure.h"
#include "ui/flow/flow_diagram.h"
#include "ui/inspector/trace_search.h"
#include "ui/session/moments.h"

#include <QApplication>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;

constexpr Time runEnd = 900ms;

Scenario scenarioFrom(ByteReader& reader) {
    Scenario scenario;
    for (const char* name : {"strategy", "lock.kind", "lock.scope"}) {
        const std::vector<Choice>& choices = settingNamed(name).choices;
        scenario.setEverywhere(name, choices[reader.number() % choices.size()].name);
    }
    return scenario;
}

/// Unpacks one part as opening a file does, once it is past SQLite and the checksums.
void addPart(History& history, ByteReader& reader) {
    static constexpr std::array lists{"locks",   "data",  "queries", "changes",    "stale",
                                      "waiters", "nodes", "servers", "unanswered", "answers"};
    const std::size_t kind = reader.number() % (lists.size() + 2);
    if (kind < lists.size()) {
        storm_file::appendList(history, lists.at(kind), reader.text(), runEnd + 1min,
                               storm_file::ownVocabulary());
    } else if (kind == lists.size()) {
        history.append({.traces = {{.summary = storm_file::readSummary(
                                        reader, storm_file::ownVocabulary())}}});
    } else {
        FiredEvent firedEvent{.at = Time(reader.number(runEnd.count()))};
        firedEvent.event = {.kind = reader.number<EventKind>(countOf<EventKind> - 1),
                            .key = "app.threads",
                            .to = std::int64_t{3}};
        if (firedEvent.event.kind == EventKind::Skew) {
            firedEvent.event.to = Duration(1s);
        }
        firedEvent.node = reader.number<NodeId>(300);
        firedEvent.request = reader.number<RequestId>(300);
        history.append({.firedEvents = {firedEvent}});
    }
}

/// As far as it is sound, since most inputs go wrong somewhere.
History historyFrom(ByteReader& reader, const Scenario& scenario) {
    History history(headerOf(scenario.resolve().front()));
    history.append({.until = runEnd});
    try {
        if (const std::string_view piece = reader.text(); !piece.empty()) {
            history.append(storm_file::unpackPiece(piece, 0, storm_file::ownVocabulary()));
        }
        while (!reader.atEnd()) {
            addPart(history, reader);
        }
    } catch (const Damaged&) {
        return history;
    }
    return history;
}

void draw(const Run& run) {
    static int argumentCount = 0;
    static const QApplication application(argumentCount, nullptr);
    static Typesetter typesetter(Theme::dark());
    DrawList flow(typesetter, QRectF({}, flowDiagramSize));
    drawFlowDiagram(flow, run.variants().front(), runEnd / 2);
    require(!figureOf(run, {.size = {640, 480}}).image(1).isNull());
}

} // namespace

/// The input as the contents of a recording: whatever opens can be analysed and drawn.
void tryInput(std::string_view input) try {
    ByteReader reader(input);
    const bool draws = reader.number() % 16 == 0;
    Recording recording{.scenario = scenarioFrom(reader)};
    recording.histories.push_back(historyFrom(reader, *recording.scenario));

    const Run run(std::move(recording));
    const Analysis& analysis = run.variants().front();
    require(!toJson(run).empty());
    for (const Time at : {Time(1), Time(100), runEnd / 2}) {
        static_cast<void>(analysis.snapshot(at));
        static_cast<void>(analysis.metrics({at, runEnd}));
        tracesBehind(analysis, {.at = at});
        nextMoment(run, {}, at, Towards::End);
    }
    if (draws) {
        draw(run);
    }
} catch (const Damaged&) {
    return;
}

} // namespace cachestorm
