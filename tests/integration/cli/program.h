#pragma once

#include "tests/support/temporary_folder.h"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <QProcess>

namespace cachestorm {

/// Runs the real program with no display, in a folder of its own that also holds its TMPDIR.
class CommandLine : public testing::Test {
protected:
    /// Returns the exit status.
    int call(const QStringList& arguments);
    void begin(const QStringList& arguments);
    int finish();
    /// Until the storm's clock has run for a while.
    void awaitProgress();

    [[nodiscard]] nlohmann::json printedJson() const { return nlohmann::json::parse(m_out); }

    [[nodiscard]] std::filesystem::path temporaries() const { return m_folder.path() / "tmp"; }

    TemporaryFolder m_folder;
    QProcess m_process;
    std::string m_out;
    std::string m_err;
};

} // namespace cachestorm
