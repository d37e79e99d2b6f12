#include "core/text/enums.h"

#include <cctype>

namespace cachestorm {

std::string snakeCase(std::string_view name) {
    std::string words;
    for (const unsigned char letter : name) {
        if (std::isupper(letter) != 0 && !words.empty()) {
            words += '_';
        }
        words += static_cast<char>(std::tolower(letter));
    }
    return words;
}

} // namespace cachestorm
