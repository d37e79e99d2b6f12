#pragma once

#include "tests/support/temporary_folder.h"

#include <QString>

namespace cachestorm {

/// A teacher's lesson in English only, whose run takes a third of a second.
struct SampleLesson {
    QString scenario = R"(duration = "300ms"
traffic.rate = 0
database.query_time = "150ms"
cache.start = "cold"
event = [{ do = "burst", count = 8 }]

[[variant]]
name = "Bare"
strategy = "none"

[[variant]]
name = "Locked"
expect.db_queries = 1
)";
    QString text = R"(title.en = "<b>Eight</b> at once"
situation.en = "Eight requests miss."
why.en = "Nothing stops them."
follow_up.en = "And then?"

[predict]
en = "How many query?"

[[predict.choice]]
en = "One"
when = ["1.db_queries = 1"]

[[predict.choice]]
en = "More"
when = ["1.db_queries > 2.db_queries"]

[verdict]
en = "There were {1.db_queries} queries."

[evidence]
from = "20ms"
to = "120ms"

[try]
en = "Lock both."
set = ["strategy = mutex"]
)";

    /// Returns the lesson's folder.
    QString writeTo(TemporaryFolder& shelf, const std::string& name) const {
        std::filesystem::create_directories(shelf.path() / name);
        shelf.write(name + "/scenario.toml", scenario.toStdString());
        shelf.write(name + "/lesson.toml", text.toStdString());
        return QString::fromStdString((shelf.path() / name).string());
    }
};

inline QString pathOf(const TemporaryFolder& folder) {
    return QString::fromStdString(folder.path().string());
}

} // namespace cachestorm
