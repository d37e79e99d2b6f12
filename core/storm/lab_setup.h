#pragma once

#include "core/servers/provider.h"
#include "core/strategies/shared_by_nodes.h"

namespace cachestorm {

/// One variant's nodes, wired to its servers and to the recorder.
class LabSetup {
public:
    /// `prefix` starts every key.
    LabSetup(Loop& loop, Deployment& deployment, const Settings& settings,
             std::unique_ptr<Database> database, const std::string& prefix);

    [[nodiscard]] Lab& lab() { return m_lab; }

    /// Whether every connection is made.
    [[nodiscard]] bool ready() const;
    /// Why it is not.
    [[nodiscard]] Message obstacle() const;
    /// The first command that the user's own Redis would not run. Results would be false after it.
    [[nodiscard]] const std::optional<Error>& refusal() const { return m_refusal; }
    /// The clock is running.
    void start();

private:
    std::vector<std::unique_ptr<ClientSource>> openFactories(Loop& loop, Deployment& deployment);
    [[nodiscard]] std::vector<ClientSource*> lockFactories() const;
    void watchKeys();
    void noteVanished(std::string_view name);
    [[nodiscard]] std::vector<std::uint64_t> commandsByServer() const;
    [[nodiscard]] std::uint64_t commandsInAll() const;
    void sampleWindow(Time end, Slice& slice);

    std::optional<Error> m_refusal;
    Recorder m_recorder;
    std::vector<std::unique_ptr<ClientSource>> m_factories; ///< The cache's, then Redlock's.
    std::unique_ptr<Database> m_database;
    SharedByNodes m_shared;
    Lab m_lab;
    std::vector<NodeSample> m_nodeSamples;
    std::vector<std::uint64_t> m_commandsSampled;
};

} // namespace cachestorm
