#pragma once

#include "core/history/header.h"
#include "core/node/recorder.h"
#include "core/redis/session.h"
#include "core/servers/provider.h"
#include "core/service/http_callers.h"
#include "core/service/service_nodes.h"
#include "core/service/service_queries.h"
#include "core/service/service_steps.h"

#include <chrono>
#include <deque>
#include <functional>
#include <memory>
#include <optional>
#include <set>
#include <stop_token>

namespace cachestorm {

/// The user's program with all that surrounds it: the callers before it, and the proxies between
/// it and its servers. All of it belongs to one thread.
struct ServiceLab {
    /// Starts the nodes, without waiting for them. `cap` may be null. Throws Error.
    ServiceLab(const Service& service, const Settings& settings, Deployment& deployment,
               const std::shared_ptr<CommandCap>& cap, std::stop_token stop);

    [[nodiscard]] ServiceNode& node(NodeId id) { return nodes.at(raw(id) - 1); }
    /// Why the run cannot go on.
    [[nodiscard]] std::optional<Error> trouble() const;
    /// Turns the loop until the condition holds; false if the limit came first. Throws Error on
    /// trouble or a stop.
    bool await(const std::function<bool()>& done, Duration limit = never);
    /// Until the recogniser has taken all that Redis has executed.
    void catchUp();

    /// A new history starts, with time zero at `origin`.
    void beginRecording(std::chrono::steady_clock::time_point origin);
    /// Returns what is left of it.
    Slice endRecording();
    [[nodiscard]] HistoryHeader header(const std::string& name) const;
    [[nodiscard]] ServerInfo serverInfo() const;

    // These act on Redis itself and block, so they have taken effect on return.

    /// Finds the numbered database that holds the hot key, for the calls below.
    void findDatabase();
    void removeValues(KeyId first, KeyId last);
    void removeLock(KeyId key);
    /// The time left: none if there is no such key, and `never` if it has no TTL.
    [[nodiscard]] std::optional<Duration> lifeOfValue(KeyId key);
    [[nodiscard]] std::optional<Duration> lifeOfLock(KeyId key);

    const Service& service;
    Settings settings;
    Deployment& deployment;
    std::stop_token stop;
    RowIds ids;
    Loop loop;
    Recorder recorder{loop};
    Recogniser recogniser;
    RedisProxy proxy;
    ServiceSteps steps{loop, recogniser, proxy, service.database ? Step::Loaded : Step::Filled};
    ServiceQueries queries{*this};
    HttpCallers callers{*this};
    std::deque<ServiceNode> nodes;

private:
    std::optional<Duration> lifeOf(const KeyPattern& pattern, KeyId key);

    std::optional<RedisSession> m_redis;
    std::uint64_t m_commandsSampled = 0;
};

/// What a run on this service will not be able to measure, as far as its file tells.
std::set<Metric> unobservedOn(const Service& service);

} // namespace cachestorm
