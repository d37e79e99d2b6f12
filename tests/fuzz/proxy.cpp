#include "core/text/words.h"
#include "core/wire/proxy_filters.h"
#include "tests/fuzz/fuzzer.h"

namespace cachestorm {

/// The input as what a client sends and as what Redis does, in two pieces. Nothing may be changed.
void tryInput(std::string_view input) {
    static_cast<void>(leadingStrings(input));
    CommandFilter commands({"user", "password"});
    ReplyFilter replies;
    const ReplyFilter::ErrorListener ignore = [](std::string_view) {};
    std::string toRedis;
    std::string toClient;
    replies.pass("+OK\r\n", false, ignore, toClient);
    for (const std::string_view piece :
         {input.substr(0, input.size() / 2), input.substr(input.size() / 2)}) {
        commands.pass(piece, toRedis);
        replies.pass(piece, false, ignore, toClient);
    }
    require(input.starts_with(toClient));
    require(input.starts_with(toRedis) || folded(input).find("auth") != std::string::npos);
}

} // namespace cachestorm
