#pragma once

#include "ui/library/bilingual.h"

#include <vector>

namespace cachestorm {

/// A guided tour of the console, one command at a time.
struct Snippet {
    struct Entry {
        QString command;
        Bilingual note;
    };

    Bilingual title;
    std::vector<Entry> steps;
};

/// The built-in ones.
const std::vector<Snippet>& consoleSnippets();

} // namespace cachestorm
