#include "core/analysis/run.h"
#include "core/wire/log_reader.h"
#include "tests/fuzz/fuzzer.h"

namespace cachestorm {

/// The input as a log of MONITOR that arrives in two pieces.
void tryInput(std::string_view input) {
    static_cast<void>(escapedName(input));
    mayRefuse([&] { static_cast<void>(KeyPattern::parse(input.substr(0, 20)).text()); });
    LogReader reader("log", {});
    reader.take(input.substr(0, input.size() / 2));
    reader.catchUp();
    reader.take(input.substr(input.size() / 2));
    const Run run(reader.finish());
    require(std::ranges::is_sorted(run.recording().histories[0].locks(), {}, &LockEvent::at));
    require(!toJson(run).empty());
    static_cast<void>(run.variants()[0].lockTrack(KeyId::Hot));
}

} // namespace cachestorm
