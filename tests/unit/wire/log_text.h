#pragma once

#include "core/analysis/run.h"
#include "core/wire/log_reader.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <sstream>

namespace cachestorm {

/// Writes lines as MONITOR does.
class LogText {
public:
    /// The words are separated by spaces.
    LogText& at(double milliseconds, const std::string& words,
                const std::string& client = "10.0.0.1:5000") {
        m_micros = static_cast<std::int64_t>(milliseconds * 1000);
        text += fmt::format("{}.{:06} [0 {}]", 1'700'000'000 + (m_micros / 1'000'000),
                            m_micros % 1'000'000, client);
        std::istringstream stream(words);
        for (std::string word; stream >> word;) {
            text += " \"" + word + '"';
        }
        text += '\n';
        return *this;
    }
    LogText& lua(const std::string& words) {
        return at(static_cast<double>(m_micros) / 1000, words, "lua");
    }
    LogText& release(double milliseconds, const std::string& token, bool owns = true) {
        at(milliseconds, "EVALSHA abc 1 lock:p:1 " + token).lua("get lock:p:1");
        return owns ? lua("del lock:p:1") : *this;
    }

    std::string text = "OK\n";

private:
    std::int64_t m_micros = 0;
};

/// What `watch` makes of a log.
struct Watched {
    explicit Watched(std::string_view log, KeyPatterns patterns = {}, std::size_t piece = 1000)
        : run([&] {
              LogReader reader("test.log", std::move(patterns));
              for (std::size_t at = 0; at < log.size(); at += piece) {
                  reader.take(log.substr(at, piece));
              }
              return reader.finish();
          }()),
          metrics(run.variants()[0].metrics()) {
        for (const Message& notice : run.notices()) {
            notices += notice.text() + '\n';
        }
        for (const Finding& finding : run.variants()[0].findings()) {
            findings.push_back(nameOf(finding.kind) + '/' + nameOf(finding.cause));
        }
    }

    Run run;
    Metrics metrics;
    std::string notices;
    std::vector<std::string> findings;
};

} // namespace cachestorm
