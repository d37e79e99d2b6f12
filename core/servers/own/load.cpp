#include "core/servers/own/load.h"

#include "core/servers/own/demand.h"

#include <cmath>

namespace cachestorm {
namespace {

struct LoadTotals {
    void add(const Variant& variant) {
        const Settings& settings = variant.settings;
        const Demand demand(variant);
        rate += demand.rate;
        users += demand.users;
        writes += peakOf(variant, "traffic.writes", settings.traffic.writes);
        keys += settings.traffic.keys;
        inBursts += demand.inBursts;
        redisConnections += demand.redisConnections;
        // Writes and the table's lock have one each.
        databaseConnections += demand.mostDatabaseReaders + 2;
    }

    double rate = 0;
    double writes = 0;
    std::int64_t users = 0;
    std::int64_t inBursts = 0;
    std::int64_t keys = 0;
    std::int64_t redisConnections = 0;
    std::int64_t databaseConnections = 0;
};

} // namespace

Message describeLoad(const std::vector<Variant>& variants, const std::string& redis,
                     const std::string& database, std::int64_t maxCommands) {
    LoadTotals load;
    for (const Variant& variant : variants) {
        load.add(variant);
    }
    Message text = Message::tr("This run will put load on a server that is not on this machine.");
    const auto addLine = [&text](bool wanted, const Message& line) {
        if (wanted) {
            text = Message::tr("%1\n%2").arg(text).arg(line);
        }
    };
    addLine(!redis.empty(), Message::tr("Redis: %1 (connections to each primary: up to %2)")
                                .arg(redis)
                                .arg(formatCount(load.redisConnections)));
    addLine(!database.empty(), Message::tr("Database: %1 (connections: up to %2)")
                                   .arg(database)
                                   .arg(formatCount(load.databaseConnections)));
    addLine(
        load.rate > 0,
        Message::tr("Requests a second: %1").arg(formatCount(std::llround(std::ceil(load.rate)))));
    addLine(load.users > 0,
            Message::tr("Users who ask again after each answer: %1").arg(formatCount(load.users)));
    addLine(load.inBursts > 0,
            Message::tr("Requests in bursts: %1").arg(formatCount(load.inBursts)));
    addLine(load.writes > 0, Message::tr("Writes a second: %1").arg(formatNumber(load.writes)));
    addLine(true, Message::tr("Keys, removed afterwards: %1").arg(formatCount(load.keys)));
    addLine(true, maxCommands > 0 ? Message::tr("Commands a second at which the run stops: %1")
                                        .arg(formatCount(maxCommands))
                                  : Message::tr("The commands a second have no cap."));
    return text;
}

} // namespace cachestorm
