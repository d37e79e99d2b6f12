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

Command setIfAbsent(const LockClaim& claim) {
    return Command::of("SET", claim.name, claim.token, "NX", "PX", millisecondsWord(claim.lease));
}

Command renewIfOwner(const LockClaim& claim) {
    return Command::script(renewTokenScript, 1, claim.name, claim.token,
                           millisecondsWord(claim.lease));
}

Command deleteIfOwner(const LockClaim& claim) {
    return Command::script(deleteTokenScript, 1, claim.name, claim.token);
}

} // namespace cachestorm
