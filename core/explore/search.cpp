#include "core/explore/search.h"

#include "core/explore/extensions.h"
#include "core/storm/simulator.h"

#include <atomic>
#include <boost/container_hash/hash.hpp>
#include <future>
#include <thread>
#include <unordered_set>

namespace cachestorm {
namespace {

using RealClock = std::chrono::steady_clock;

/// Races are run in batches and judged in order, so the results do not depend on the threads.
constexpr std::size_t racesInBatch = 48;
/// A race in which a lock was lost is one step from harm, so what extends it goes sooner.
constexpr int lostLockDiscount = 3;

bool isSought(FindingKind kind) {
    constexpr std::array sought{FindingKind::Stampede,    FindingKind::Overlap,
                                FindingKind::WrongDelete, FindingKind::Deadlock,
                                FindingKind::StaleWindow, FindingKind::StaleOverwrite,
                                FindingKind::LostUpdate};
    return std::ranges::count(sought, kind) > 0;
}

/// Two races are alike if the same things happened in the same order, with like gaps between them.
std::size_t signatureOf(const Race& race, const Analysis& played, const Subject& subject) {
    const History& history = played.history();
    std::vector<std::pair<Time, std::size_t>> steps;
    const auto add = [&](Time at, auto... facts) {
        steps.emplace_back(at, boost::hash_value(std::tuple(facts...)));
    };
    for (const LockEvent& e : history.locks()) {
        if (e.kind != LockEventKind::Extended && e.kind != LockEventKind::Renewed && e.site == 0) {
            add(e.at, 'l', e.kind, e.request);
        }
    }
    for (const DataEvent& e : history.data()) {
        // An expiry only serves the request that follows it.
        if (e.kind != DataEventKind::Invalidated && e.kind != DataEventKind::MarkedExpired) {
            add(e.at, 'd', e.kind, e.request, e.version);
        }
    }
    for (const QueryEvent& e : history.queries()) {
        add(e.at, 'q', e.kind, e.request);
    }
    std::ranges::stable_sort(steps, {}, &std::pair<Time, std::size_t>::first);

    const Settings::Lock& lock = subject.settings().lock;
    std::size_t signature = boost::hash_value(
        std::tuple(race.faults(), race.faultCount(), race.requests(), history.sum(Counter::Waited),
                   history.sum(Counter::Served), history.sum(Counter::StaleReads)));
    Time previous{};
    for (const auto& [at, step] : steps) {
        const Duration gap = at - std::exchange(previous, at);
        boost::hash_combine(signature, std::tuple(step, gap > subject.loadSpan(), gap > lock.wait,
                                                  gap > lock.lease));
    }
    return signature;
}

class VariantSearch {
public:
    VariantSearch(const Variant& variant, ServerProvider& servers, Exploration& exploration)
        : m_subject(variant), m_simulator(servers), m_exploration(exploration),
          m_result(exploration.variants.emplace_back(ExploredVariant{
              .name = variant.name, .onSimplerServers = m_subject.onSimplerServers()})) {
        m_queue.emplace(0, Race{});
    }

    void runBatch() {
        std::vector<std::pair<int, Race>> batch;
        for (; batch.size() < racesInBatch && !m_queue.empty(); m_queue.erase(m_queue.begin())) {
            batch.emplace_back(m_queue.begin()->first, std::move(m_queue.begin()->second));
        }
        std::vector<Played> results(batch.size());
        std::atomic<std::size_t> next = 0;
        std::vector<std::future<void>> workers(std::max(std::thread::hardware_concurrency(), 1U));
        for (std::future<void>& worker : workers) {
            worker = std::async(std::launch::async, [&] {
                for (std::size_t i = next++; i < batch.size(); i = next++) {
                    results[i] = play(batch[i].second);
                }
            });
        }
        for (std::future<void>& worker : workers) {
            worker.get();
        }
        for (std::size_t i = 0; i < batch.size(); ++i) {
            judge(batch[i].second, batch[i].first, results[i]);
        }
        m_result.finished = m_queue.empty();
    }

private:
    struct Played {
        bool allFired = false;
        bool lostLock = false;
        std::size_t signature = 0;
        std::vector<Finding> findings;
        std::vector<Extension> extensions;
    };

    [[nodiscard]] Played play(const Race& race) const {
        const std::unique_ptr<Run> run =
            m_simulator.run(m_subject.scenarioOf(race, m_subject.durationOf(race)));
        const Analysis& played = run->variants().front();
        if (run->untested()) {
            return {};
        }
        return {true,
                std::ranges::count(played.findings(), FindingKind::LockLost, &Finding::kind) > 0,
                signatureOf(race, played, m_subject), played.findings(),
                extensionsOf(race, played, m_subject, m_exploration.allowed)};
    }

    void judge(const Race& race, int cost, const Played& played) {
        ++m_exploration.runs;
        if (!played.allFired) {
            return;
        }
        ++m_result.races[race.faults()];
        for (const Finding& finding : played.findings) {
            if (isSought(finding.kind) && !isKnown(finding, race.faults())) {
                keep(shrink(race, finding));
            }
        }
        if (!m_seen.insert(played.signature).second) {
            return;
        }
        for (const Extension& extension : played.extensions) {
            Race longer = race;
            longer.moves.insert(longer.moves.end(), extension.moves.begin(), extension.moves.end());
            m_queue.emplace(cost + extension.cost - (played.lostLock ? lostLockDiscount : 0),
                            std::move(longer));
        }
    }

    static bool isSame(const Finding& one, const Finding& other) {
        return one.kind == other.kind && one.cause == other.cause;
    }

    [[nodiscard]] bool isKnown(const Finding& finding, const Faults& faults) const {
        return std::ranges::any_of(m_result.breaks, [&](const Break& known) {
            return isSame(known.finding, finding) && std::ranges::includes(faults, known.faults);
        });
    }

    void keep(Break found) {
        std::erase_if(m_result.breaks, [&](const Break& known) {
            return isSame(known.finding, found.finding) &&
                   std::ranges::includes(known.faults, found.faults);
        });
        const auto rank = [](const Break& each) {
            return std::tuple(each.faults.size(), each.faults, each.finding.kind);
        };
        m_result.breaks.insert(std::ranges::upper_bound(m_result.breaks, rank(found), {}, rank),
                               std::move(found));
    }

    /// Takes the race as the break if it still shows the finding.
    bool stillBreaks(const Race& race, Duration duration, Break& found) {
        ++m_exploration.runs;
        Scenario scenario = m_subject.scenarioOf(race, duration);
        const std::unique_ptr<Run> run = m_simulator.run(scenario);
        const std::vector<Finding>& findings = run->variants().front().findings();
        const auto same = std::ranges::find_if(
            findings, [&](const Finding& finding) { return isSame(finding, found.finding); });
        if (same == findings.end() || run->untested()) {
            return false;
        }
        found = {*same, race.faults(), race.requests(), std::move(scenario)};
        return true;
    }

    Break shrink(Race race, const Finding& finding) {
        Break found{finding, race.faults(), race.requests(),
                    m_subject.scenarioOf(race, m_subject.durationOf(race))};
        for (std::size_t i = race.moves.size(); i-- > 0;) {
            Race shorter = race;
            shorter.moves.erase(shorter.moves.begin() + static_cast<std::ptrdiff_t>(i));
            if (stillBreaks(shorter, m_subject.durationOf(shorter), found)) {
                race = std::move(shorter);
                i = race.moves.size();
            }
        }
        const Duration enough = std::chrono::ceil<std::chrono::duration<Duration::rep, std::deci>>(
            std::max(race.lastMove(), found.finding.evidence.to) + (2 * m_subject.loadSpan()));
        if (enough < m_subject.durationOf(race)) {
            stillBreaks(race, enough, found);
        }
        found.scenario.shared.name =
            Message::tr("%1: %2").arg(found.finding.title).arg(describe(found)).text();
        return found;
    }

    Subject m_subject;
    Simulator m_simulator;
    Exploration& m_exploration;
    ExploredVariant& m_result;
    std::multimap<int, Race> m_queue; ///< By cost, then in the order found.
    std::unordered_set<std::size_t> m_seen;
};

} // namespace

Exploration explore(const Scenario& scenario, ServerProvider& servers,
                    const ExploreOptions& options, const ExploreObserver& observer) {
    const std::vector<Variant> variants = scenario.resolve();
    const auto began = RealClock::now();
    Exploration exploration{.allowed = options.faults};
    // The searches keep references into it.
    exploration.variants.reserve(variants.size());
    std::deque<VariantSearch> searches;
    for (const Variant& variant : variants) {
        searches.emplace_back(variant, servers, exploration);
    }

    // The variants take turns, so each gets its share of a budget that runs out.
    for (std::size_t turn = 0; !exploration.finished() && !exploration.interrupted &&
                               exploration.elapsed < options.budget;
         ++turn) {
        if (!exploration.variants[turn % searches.size()].finished) {
            searches[turn % searches.size()].runBatch();
            exploration.elapsed = std::chrono::ceil<Duration>(RealClock::now() - began);
            exploration.interrupted = !observer(exploration);
        }
    }
    return exploration;
}

} // namespace cachestorm
