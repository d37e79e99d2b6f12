#include "core/storm/warm_up.h"

#include "core/servers/provider.h"
#include "core/storm/key_sweep.h"
#include "core/strategies/storage.h"

#include <cmath>

namespace cachestorm {
namespace {

using std::chrono::milliseconds;

constexpr std::int64_t keysInTrial = 20'000;
constexpr int warmUpTrials = 4;
constexpr int warmUpAttempts = 3;

void throwIfRefused(const Reply& reply) {
    if (reply.failed()) {
        throw serverError(Message::tr("Redis refused the warm-up: %1. Check that it has memory to "
                                      "spare and lets this user write.")
                              .arg(reply.describe()));
    }
}

} // namespace

WarmUp::WarmUp(Lab& lab, AwaitCondition await)
    : m_lab(lab), m_await(std::move(await)), m_client(lab.cache.connectPaced()) {
    if (lab.settings.cache.start == CacheStart::Steady) {
        m_steady.emplace(lab);
    }
}

std::int64_t WarmUp::keys() const {
    const Settings& settings = m_lab.settings;
    const bool filled = settings.cache.start == CacheStart::Warm || m_steady ||
                        (settings.cache.start == CacheStart::Expired && !expiresInRedis(settings));
    return filled && settings.strategyTraits().usesCache ? settings.traffic.keys : 0;
}

StartBarrier::Moment WarmUp::run(StartBarrier& barrier, Duration margin) {
    barrier.latest({});
    Duration needed = estimate();
    for (int attempt = 1;; ++attempt) {
        const StartBarrier::Moment start = barrier.latest(Clock::now() + (needed * 5 / 4) + margin);
        needed = fill(1, keys(), start);
        // A stamp counts from the run's own clock; only a TTL in Redis suffers from a late start.
        const bool hasTtls = keys() > 0 && expiresInRedis(m_lab.settings);
        if (barrier.latest(hasTtls ? Clock::now() : start) <= start || attempt == warmUpAttempts) {
            noteHotKey();
            return start;
        }
    }
}

void WarmUp::runOnVirtualClock() {
    m_lab.recorder.setStart(virtualStartUnixMs);
    store(1, keys(), virtualStartUnixMs);
    noteHotKey();
}

Duration WarmUp::estimate() {
    if (keys() < warmUpTrials * keysInTrial) {
        return std::chrono::microseconds(3) * keys();
    }
    // The quickest counts, as Redis and this thread often share one core at first.
    Duration quickest = never;
    for (std::int64_t trial = 0; trial < warmUpTrials; ++trial) {
        const auto farOff = Clock::now() + std::chrono::hours(1);
        quickest = std::min(quickest, fill(1 + (trial * keysInTrial), keysInTrial, farOff));
    }
    // Redis gets slower for each key as its tables outgrow the processor's caches.
    const double scale = static_cast<double>(keys()) / keysInTrial;
    return fromSeconds(toSeconds(quickest) * scale * (1 + (std::log10(scale) / 5)));
}

Duration WarmUp::fill(std::uint64_t first, std::uint64_t count, StartBarrier::Moment start) {
    const auto began = Clock::now();
    const auto unixStart = std::chrono::system_clock::now() + (start - began);
    m_lab.recorder.setStart(std::chrono::floor<milliseconds>(unixStart.time_since_epoch()).count());
    if (count == 0) {
        return {};
    }
    store(first, count, serverUnixMsAt(start));
    return std::chrono::ceil<Duration>(Clock::now() - began);
}

void WarmUp::store(std::uint64_t first, std::uint64_t count, std::int64_t serverStart) {
    const Settings& settings = m_lab.settings;
    // Every attempt draws the same.
    m_lab.randomStreams.erase(Draws::Lives);
    m_lab.randomStreams.erase(Draws::WarmUpLoads);
    m_lab.randomStreams.erase(Draws::Ages);
    const auto commandFor = [&](KeyId key) {
        const Duration life = drawTimeLeft(key);
        m_hotLife = key == KeyId::Hot ? life : m_hotLife;
        const Duration loadTime = settings.strategyTraits().reloadsEarly
                                      ? m_lab.draw(settings.database.queryTime, Draws::WarmUpLoads)
                                      : Duration::zero();
        const std::string name = m_lab.keys.value(key);
        if (life == Duration::zero() && expiresInRedis(settings)) {
            // The estimate's trial may have stored it.
            return Command::of("DEL", name);
        }
        const StoredValue stored =
            storedRow(settings, 1, m_lab.recorder.unixMs({}), life, loadTime);
        const std::string value = encodeValue(key, stored.value);
        return stored.ttl == never
                   ? Command::of("SET", name, value)
                   : Command::of("SET", name, value, "PXAT",
                                 std::to_string(serverStart + (stored.ttl / milliseconds(1))));
    };
    Reply refusal;
    bool finished = false;
    sweepKeys(*m_client, {first, first + count - 1, commandFor,
                          [&refusal](KeyId, const Reply& reply) {
                              if (reply.failed()) {
                                  refusal = reply;
                              }
                          },
                          [&finished] { finished = true; }});
    m_await([&] { return finished || refusal.failed(); });
    throwIfRefused(refusal);
}

std::int64_t WarmUp::serverUnixMsAt(StartBarrier::Moment moment) {
    // A reply that comes late misplaces the server's clock, so the quickest of a few is taken.
    auto quickest = Clock::duration::max();
    Duration unixTime{};
    for (int tries = 0; tries < 3; ++tries) {
        std::optional<Reply> time;
        const auto sent = Clock::now();
        m_client->send(Command::of("TIME"), [&time](const Reply& reply) { time = reply; });
        m_await([&] { return time.has_value(); });
        throwIfRefused(*time);
        if (const auto took = Clock::now() - sent; took < quickest) {
            quickest = took;
            unixTime = std::chrono::seconds(std::stoll(time->elements.at(0).text)) +
                       Duration(std::stoll(time->elements.at(1).text)) +
                       std::chrono::floor<Duration>(moment - (sent + (took / 2)));
        }
    }
    return std::chrono::floor<milliseconds>(unixTime).count();
}

Duration WarmUp::drawTimeLeft(KeyId key) {
    if (m_steady) {
        return m_steady->drawTimeLeft(key);
    }
    return m_lab.settings.cache.start == CacheStart::Warm ? drawLife(m_lab) : Duration::zero();
}

void WarmUp::noteHotKey() const {
    const Settings& settings = m_lab.settings;
    // A value that has just expired need not be stored, but its expiry is a cause.
    const bool expired =
        settings.cache.start == CacheStart::Expired && settings.strategyTraits().usesCache;
    if (expired || (keys() > 0 && (m_hotLife > Duration::zero() || !expiresInRedis(settings)))) {
        m_lab.recorder.note(DataEvent{
            .expires = m_hotLife, .key = KeyId::Hot, .version = 1, .kind = DataEventKind::Filled});
    }
}

} // namespace cachestorm
