#include "core/service/mysql_conversation.h"
#include "tests/fuzz/fuzzer.h"

#include <utility>

namespace cachestorm {

/// The input as pieces of a conversation, each after a byte that gives its side and its length.
void tryInput(std::string_view input) {
    static_cast<void>(parseSql(input).readsTable());
    MysqlConversation conversation;
    std::size_t reads = 0;
    std::size_t ends = 0;
    while (!input.empty()) {
        const auto lead = static_cast<unsigned char>(input.front());
        std::string piece(input.substr(1, lead / 2));
        input.remove_prefix(1 + piece.size());
        if (lead % 2 == 0) {
            reads += conversation.fromClient(piece).size();
        } else {
            ends += conversation.fromServer(piece).size();
        }
        require(ends <= reads);
    }
}

} // namespace cachestorm
