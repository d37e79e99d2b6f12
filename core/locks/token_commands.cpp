#include "core/locks/token_commands.h"

#include "core/node/known_script.h"

namespace cachestorm {
namespace {

const KnownScript renewTokenScript("renew", R"(
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('PEXPIRE', KEYS[1], ARGV[2]))");

const KnownScript deleteTokenScript("unlock", R"(
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
return redis.call('DEL', KEYS[1]))");

} // namespace

Command setIfAbsent(const LockState& state) {
    return Command::of("SET", state.name, state.token, "NX", "PX", millisecondsWord(state.lease));
}

Command renewIfOwner(const LockState& state) {
    return Command::script(renewTokenScript, 1, state.name, state.token,
                           millisecondsWord(state.lease));
}

Command deleteIfOwner(const LockState& state) {
    return Command::script(deleteTokenScript, 1, state.name, state.token);
}

} // namespace cachestorm
