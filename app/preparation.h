#pragma once

// What commands settle before any server starts. Each throws Error.

#include "app/arguments.h"

namespace cachestorm {

bool isRecording(const std::string& typed);
/// So that a long run does not end in a file that cannot be written.
void checkWritable(const std::string& file);

/// The same for the name after --save, if there is one.
void checkRecordingTarget(const std::string& file);
Duration budgetOf(const Arguments& arguments, Duration byDefault);

/// With --set applied.
Scenario scenarioToRun(const Arguments& arguments);
/// Asks before load goes to another host, or refuses if nobody can be asked.
void confirmLoad(const std::optional<Message>& load, const Arguments& arguments);
void confirmLoad(const ServerProvider& servers, const std::vector<Variant>& variants,
                 const Arguments& arguments);

} // namespace cachestorm
