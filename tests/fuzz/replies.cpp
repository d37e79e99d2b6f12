#include "core/redis/reply_reader.h"
#include "tests/fuzz/fuzzer.h"
#include "ui/console/console.h"

namespace cachestorm {

/// The input as what a server sends, in two pieces.
void tryInput(std::string_view input) {
    ReplyReader reader;
    for (std::string_view piece :
         {input.substr(0, input.size() / 2), input.substr(input.size() / 2)}) {
        while (const Reply* reply = reader.next(piece)) {
            static_cast<void>(reply->describe());
            static_cast<void>(reply->field("port"));
            require(reply->kind == Reply::Kind::Status || !consoleText(*reply).isEmpty());
        }
    }
}

} // namespace cachestorm
