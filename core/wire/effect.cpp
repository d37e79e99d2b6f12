#include "core/wire/effect.h"

#include "core/text/words.h"

#include <algorithm>
#include <unordered_map>

namespace cachestorm {
namespace {

/// Redis refuses nothing shorter, and sums with it cannot overflow.
constexpr Duration longestTtl = std::chrono::hours(24 * 365 * 100);

/// `unit` is one of SET's options: "ex", "px", "exat" or "pxat".
Duration ttlFrom(std::string_view unit, std::string_view number, std::int64_t unixMicros) {
    const double micros = numberIn<double>(number) * (unit.starts_with('p') ? 1e3 : 1e6);
    const double left = micros - (unit.ends_with("at") ? static_cast<double>(unixMicros) : 0);
    return left > 0 ? Duration(static_cast<Duration::rep>(
                          std::min(left, static_cast<double>(longestTtl.count()))))
                    : Duration{};
}

/// Reads one command into effects.
struct EffectFinder {
    using enum Effect::Kind;

    const Words& words;
    std::int64_t unixMicros;
    std::vector<Effect>& effects;

    Effect& add(Effect::Kind kind, std::size_t name = 1, std::size_t value = 0) {
        return effects.emplace_back(
            Effect{kind, words[0], words[name], value > 0 ? words[value] : std::string_view()});
    }
    void addEach(Effect::Kind kind) {
        for (std::size_t i = 1; i < words.size(); ++i) {
            add(kind, i);
        }
    }
    void readOptions(Effect& effect, std::size_t first) const {
        for (std::size_t i = first; i < words.size(); ++i) {
            const std::string option = folded(words[i]);
            if (option == "nx" || option == "xx") {
                effect.condition =
                    option == "nx" ? Effect::Condition::IfAbsent : Effect::Condition::IfPresent;
            } else if (option == "keepttl") {
                effect.keepsTtl = true;
            } else if ((option.starts_with("ex") || option.starts_with("px")) &&
                       ++i < words.size()) {
                effect.ttl = ttlFrom(option, words[i], unixMicros);
            }
        }
    }

    void get() { add(Read); }
    void getMany() { addEach(Read); }
    void getAndExpire() {
        add(Read);
        if (words.size() > 2) {
            readOptions(add(Expire), 2);
        }
    }
    void getAndDelete() {
        add(Read);
        add(Delete);
    }
    void exists() { addEach(Exists); }
    void hasField() { add(HasField, 1, 2); }
    void set() { readOptions(add(Store, 1, 2), 3); }
    void setIfAbsent() { add(Store, 1, 2).condition = Effect::Condition::IfAbsent; }
    void setWithTtl() { add(Store, 1, 3).ttl = ttlFrom(words[0], words[2], unixMicros); }
    void setMany() {
        for (std::size_t i = 2; i < words.size(); i += 2) {
            add(Store, i - 1, i);
        }
    }
    void setField() { add(SetField, 1, 2).keepsTtl = true; }
    void countHolds() { add(words[3].starts_with('-') ? DropHold : AddHold, 1, 2).keepsTtl = true; }
    void expire() {
        const Duration ttl = ttlFrom(words[0], words[2], unixMicros);
        add(ttl > Duration{} ? Expire : Delete).ttl = ttl;
    }
    void persist() { add(Expire); }
    void remove() { addEach(Delete); }
    void flush() { add(DeleteAll, 0); }
};

void addEffects(const Words& words, std::int64_t unixMicros, std::vector<Effect>& effects) {
    using Finder = EffectFinder;
    struct Row {
        std::size_t leastWords;
        void (Finder::*find)();
    };
    static const std::unordered_map<std::string_view, Row> commands{
        {"get", {2, &Finder::get}},
        {"hget", {3, &Finder::get}},
        {"hmget", {3, &Finder::get}},
        {"hgetall", {2, &Finder::get}},
        {"mget", {2, &Finder::getMany}},
        {"getex", {2, &Finder::getAndExpire}},
        {"getdel", {2, &Finder::getAndDelete}},
        {"exists", {2, &Finder::exists}},
        {"hexists", {3, &Finder::hasField}},
        {"set", {3, &Finder::set}},
        {"getset", {3, &Finder::set}},
        {"setnx", {3, &Finder::setIfAbsent}},
        {"setex", {4, &Finder::setWithTtl}},
        {"psetex", {4, &Finder::setWithTtl}},
        {"mset", {3, &Finder::setMany}},
        {"hset", {4, &Finder::setField}},
        {"hmset", {4, &Finder::setField}},
        {"hincrby", {4, &Finder::countHolds}},
        {"expire", {3, &Finder::expire}},
        {"pexpire", {3, &Finder::expire}},
        {"expireat", {3, &Finder::expire}},
        {"pexpireat", {3, &Finder::expire}},
        {"persist", {2, &Finder::persist}},
        {"del", {2, &Finder::remove}},
        {"unlink", {2, &Finder::remove}},
        {"flushall", {1, &Finder::flush}},
        {"flushdb", {1, &Finder::flush}}};
    const auto row = words.empty() ? commands.end() : commands.find(words[0]);
    if (row != commands.end() && words.size() >= row->second.leastWords) {
        Finder finder{words, unixMicros, effects};
        (finder.*row->second.find)();
    }
}

} // namespace

void findEffects(const Executed& command, std::vector<Effect>& effects) {
    effects.clear();
    addEffects(command.words, command.unixMicros, effects);
    for (const Words& call : command.calls) {
        addEffects(call, command.unixMicros, effects);
    }
}

} // namespace cachestorm
