#include "core/service/service_plan.h"

#include "core/servers/own/demand.h"
#include "core/service/service_faults.h"
#include "core/text/words.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

namespace cachestorm {

namespace {

bool isUsedOnService(const std::string& setting) {
    static const std::set<std::string> used{"duration", "seed", "clock", "app.nodes",
                                            "cache.start"};
    return setting.starts_with("traffic.") || used.contains(setting);
}

void dropUnusedSettings(Layer& layer, std::set<std::string>& unused) {
    std::erase_if(layer.settings, [&](const auto& setting) {
        const bool dropped = !isUsedOnService(setting.first);
        if (dropped) {
            unused.insert(setting.first);
        }
        return dropped;
    });
}

/// A variant's event is refused unless the settings let a request reach its step.
void makeStepsReachable(Layer& layer) {
    for (const Event& event : layer.events) {
        if (event.step == Step::LockSet) {
            layer.settings["lock.acquire"] = nameOf(LockAcquire::TwoStep);
        } else if (event.step == Step::UnlockChecked) {
            layer.settings["lock.release"] = nameOf(LockRelease::GetDel);
        }
    }
}

void checkVariantOn(const Variant& variant, const Service& service) {
    const Settings& settings = variant.settings;
    if (settings.clock == ClockChoice::Virtual) {
        throw badInput(virtualClockRefusal(Message::tr("A real program runs in real time.")));
    }
    if (settings.redis.topology != Topology::Single) {
        throw badInput(Message::tr("A service runs on one private Redis, so redis.topology must "
                                   "be \"single\"."));
    }
    if (settings.cache.start == CacheStart::Steady) {
        throw badInput(Message::tr("A real program sets its own TTLs, so cache.start cannot be "
                                   "\"steady\"."));
    }
    if (settings.traffic.writes > 0 && !service.write) {
        throw badInput(Message::tr("traffic.writes needs \"write\" in the service file."));
    }
    for (const Event& event : variant.events) {
        checkServiceEvent(event, service);
    }
    refuseUnobserved(variant, unobservedOn(service));
    static_cast<void>(RowIds(service, settings.traffic.keys, settings.traffic.absentIds));
}

std::vector<Layer> distinctVariants(const Scenario& scenario, std::set<std::string>& unused) {
    std::vector<Layer> distinct;
    for (Layer layer : scenario.withVariantsListed().variants) {
        dropUnusedSettings(layer, unused);
        makeStepsReachable(layer);
        if (std::ranges::none_of(distinct, [&](Layer other) {
                other.name = layer.name;
                return other == layer;
            })) {
            distinct.push_back(std::move(layer));
        }
    }
    return distinct;
}

} // namespace

ServicePlan planServiceStorm(const Scenario& scenario, const std::vector<Service>& services) {
    for (const Variant& variant : scenario.resolve()) {
        for (const Service& service : services) {
            checkVariantOn(variant, service);
        }
    }
    ServicePlan plan{.scenario = scenario};
    std::set<std::string> unused;
    dropUnusedSettings(plan.scenario.shared, unused);
    const std::vector<Layer> layers = distinctVariants(scenario, unused);
    plan.scenario.variants.clear();
    std::multiset<std::string> names;
    for (Service service : services) {
        names.insert(service.name);
        if (const std::size_t repeats = names.count(service.name); repeats > 1) {
            service.name += fmt::format(" ({})", repeats);
        }
        for (Layer layer : layers) {
            layer.name = layers.size() == 1 ? service.name
                                            : fmt::format("{} · {}", service.name, layer.name);
            if (service.command.empty() || service.read.server.port != 0) {
                layer.settings["app.nodes"] = std::int64_t{1};
            }
            plan.scenario.variants.push_back(std::move(layer));
            plan.services.push_back(service);
        }
    }
    static_cast<void>(plan.scenario.resolve());
    plan.unusedSettings.assign(unused.begin(), unused.end());
    return plan;
}

void refuseUnobserved(const Variant& variant, const std::set<Metric>& unobserved) {
    for (const Expectation& expectation : variant.expectations) {
        // A finding that cannot be seen would be reported absent.
        static const std::map<FindingKind, Metric> evidence{
            {FindingKind::ThreadsExhausted, Metric::ThreadsPeak},
            {FindingKind::StaleWindow, Metric::StaleReads},
            {FindingKind::StaleOverwrite, Metric::StaleOverwrites},
            {FindingKind::LostUpdate, Metric::LostUpdates}};
        const auto& kind = expectation.finding;
        if (kind ? evidence.contains(*kind) && unobserved.contains(evidence.at(*kind))
                 : unobserved.contains(expectation.metric)) {
            throw badInput(Message::tr("%1 cannot be observed on this service, so nothing can be "
                                       "expected of it. Remove that expectation.")
                               .arg(kind ? nameOf(*kind) : infoOf(expectation.metric).name));
        }
    }
}

void requirePrivateServers(const ServerOptions& options) {
    if (!options.redisUrl.empty() || !options.databaseUrl.empty()) {
        throw badInput(Message::tr("A service runs on a private Redis, and its database is named "
                                   "in the service file. Leave out --redis and --database."));
    }
}

std::optional<Message> loadToConfirm(const ServicePlan& plan, const ServerOptions& options) {
    std::optional<Message> text;
    const std::vector<Variant> variants = plan.scenario.resolve();
    for (std::size_t position = 0; position < variants.size(); ++position) {
        const Variant& variant = variants[position];
        std::vector<std::string> hosts;
        for (const Endpoint& server : plan.services[position].remoteServers()) {
            hosts.push_back(server.text());
        }
        if (hosts.empty()) {
            continue;
        }
        const Demand demand(variant);
        const double writes = peakOf(variant, "traffic.writes", variant.settings.traffic.writes);
        text = Message::tr("%1\n%2 reaches %3. Requests a second: %4; users: %5; requests in "
                           "bursts: %6; writes a second: %7.")
                   .arg(text.value_or(Message::tr(
                       "This run will put load on a server that is not on this machine.")))
                   .arg(variant.name)
                   .arg(joined(hosts))
                   .arg(formatCount(std::llround(std::ceil(demand.rate))))
                   .arg(formatCount(demand.users))
                   .arg(formatCount(demand.inBursts))
                   .arg(formatNumber(writes));
    }
    if (!text) {
        return std::nullopt;
    }
    return Message::tr("%1\n%2\n%3")
        .arg(*text)
        .arg(options.maxCommands > 0 ? Message::tr("Requests a second at which the run stops: %1")
                                           .arg(formatCount(options.maxCommands))
                                     : Message::tr("The requests a second have no cap."))
        .arg(Message::tr("Requests and queries travel without TLS, and writes are not undone."));
}

std::shared_ptr<CommandCap> requestCapFor(const std::vector<Service>& services,
                                          const ServerOptions& options) {
    const bool remote = std::ranges::any_of(
        services, [](const Service& service) { return !service.remoteServers().empty(); });
    return remote && options.maxCommands > 0 ? std::make_shared<CommandCap>(options.maxCommands)
                                             : nullptr;
}

} // namespace cachestorm
