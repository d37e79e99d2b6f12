#include "core/redis/reply.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace cachestorm {

bool Reply::isError(std::string_view code) const {
    return kind == Kind::Error && std::string_view(text).substr(0, text.find(' ')) == code;
}

std::string_view Reply::field(std::string_view name) const {
    for (std::size_t i = 0; i + 1 < elements.size(); i += 2) {
        if (elements[i].text == name) {
            return elements[i + 1].text;
        }
    }
    return {};
}

std::string Reply::describe() const {
    switch (kind) {
    case Kind::Nil:
        return "nil";
    case Kind::Integer:
        return std::to_string(integer);
    case Kind::Array: {
        std::vector<std::string> parts(elements.size());
        std::ranges::transform(elements, parts.begin(), &Reply::describe);
        return fmt::format("[{}]", fmt::join(parts, ", "));
    }
    case Kind::Unreachable:
        return "no connection";
    case Kind::TimedOut:
        return "timed out";
    case Kind::Status:
    case Kind::Text:
    case Kind::Error:
        break;
    }
    return text;
}

} // namespace cachestorm
