#include "core/servers/own/own_redis_run.h"

#include "core/servers/own/redis_heartbeat.h"
#include "core/servers/run_name.h"
#include "core/servers/system.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace cachestorm {
namespace {

constexpr std::string_view keyRoot = "cachestorm:";

/// "cachestorm:<run>:" if the key starts with such a prefix, else nothing.
std::string runPrefixOf(std::string_view key) {
    const std::size_t colon = keyRoot.size() + runNameDigits;
    const bool matches = key.size() > colon && key.starts_with(keyRoot) && key[colon] == ':' &&
                         isRunName(key.substr(keyRoot.size(), runNameDigits));
    return std::string(matches ? key.substr(0, colon + 1) : "");
}

std::string heartbeatKeyOf(const std::string& prefix) {
    return prefix + "heartbeat";
}

Command heartbeatOf(const std::string& prefix) {
    return Command::of("SET", heartbeatKeyOf(prefix), "1", "EX",
                       std::to_string(OwnRedisRun::heartbeatLease.count()));
}

void checkTopology(Topology wanted, const RedisAddress& address) {
    if ((wanted == Topology::Sentinel && address.mode != RedisAddress::Mode::Sentinel) ||
        (wanted == Topology::Cluster && address.mode != RedisAddress::Mode::Cluster)) {
        throw badInput(Message::tr("The scenario sets redis.topology to \"%1\", which the Redis at "
                                   "%2 is not. Set it to \"single\" to run on that Redis as it is.")
                           .arg(wanted == Topology::Sentinel ? "sentinel" : "cluster")
                           .arg(address.endpoints.front().text()));
    }
}

} // namespace

OwnRedisRun::OwnRedisRun(const RedisAddress& address, std::shared_ptr<CommandCap> cap,
                         const Settings& settings)
    : m_cap(std::move(cap)), m_prefix(fmt::format("{}{}:", keyRoot, randomHex(runNameDigits))) {
    OwnRedisSession redis(address, m_cap);
    m_address = redis.address();
    checkTopology(settings.redis.topology, m_address);
    m_members = redis.members();
    m_version = redis.version();
    checkPermissions(redis);
    const auto heartbeat =
        std::make_shared<RedisHeartbeat>(m_address, heartbeatOf(m_prefix), m_cap);
    m_heartbeat.emplace(RedisHeartbeat::period, [heartbeat] { heartbeat->beat(); });
}

OwnRedisRun::~OwnRedisRun() {
    m_heartbeat.reset();
    try {
        OwnRedisSession redis(m_address, m_cap);
        removeLeftovers(redis, m_prefix);
    } catch (const Error&) {
        return; // The heartbeat lapses, and a later run removes the rest.
    }
}

// The first heartbeat comes last, so that a run which could not clean up writes nothing.
void OwnRedisRun::checkPermissions(OwnRedisSession& redis) const {
    const std::string key = heartbeatKeyOf(m_prefix);
    const std::array needs{Command::of("SCAN", "0", "MATCH", key, "COUNT", "1"),
                           Command::of("UNLINK", key), Command::of("GET", key),
                           heartbeatOf(m_prefix)};
    for (const Command& command : needs) {
        if (const Reply reply = redis.call({command}).front(); reply.failed()) {
            throw serverError(Message::tr("Redis at %1 refused \"%2\", which a run needs: %3")
                                  .arg(m_address.endpoints.front().text())
                                  .arg(command.text())
                                  .arg(reply.text));
        }
    }
}

ClientFactory::Options OwnRedisRun::clientOptions() const {
    ClientFactory::Options options{.address = m_address, .cap = m_cap};
    for (const ClientFactory::Member& member : m_members) {
        options.servers.push_back(member.endpoint);
    }
    return options;
}

std::optional<Error> OwnRedisRun::trouble() const {
    return m_heartbeat->failure();
}

void removeLeftovers(OwnRedisSession& redis, const std::string& endedPrefix) {
    std::map<std::string, bool> ended{{endedPrefix, true}};
    ended[""] = false; // A key without a run's prefix is somebody else's.
    const auto isLeftover = [&](const std::string& key) {
        const auto [run, isNew] = ended.try_emplace(runPrefixOf(key));
        if (isNew) {
            run->second = redis.call({Command::of("GET", heartbeatKeyOf(run->first))})[0].isNil();
        }
        return run->second;
    };
    const std::string pattern = fmt::format("{}*", keyRoot);
    redis.forEachPrimary([&](RedisSession& session) {
        std::string cursor = "0";
        do {
            const Reply page =
                session.require(Command::of("SCAN", cursor, "MATCH", pattern, "COUNT", "1000"));
            if (page.elements.size() != 2) {
                return;
            }
            cursor = page.elements[0].text;
            // In a Cluster one command can name keys of one slot only.
            std::map<std::uint16_t, std::vector<std::string_view>> batches;
            for (const Reply& key : page.elements[1].elements) {
                if (isLeftover(key.text)) {
                    const bool bySlot = redis.address().mode == RedisAddress::Mode::Cluster;
                    batches[bySlot ? slotOf(key.text) : 0].push_back(key.text);
                }
            }
            std::vector<Command> removals;
            for (auto& [slot, words] : batches) {
                words.insert(words.begin(), "UNLINK");
                removals.push_back(Command::fromWords(words));
            }
            redis.call(removals);
        } while (cursor != "0");
    });
}

} // namespace cachestorm
