// One CacheStorm node that takes the `redisson` lock of the hot key when told to.
//
//     conformance_peer PORT LEASE_MS      on loopback, with the password in REDISCLI_AUTH
//
// It prints "ready", then answers each line of standard input:
//
//     lock WAIT_MS    granted, refused or error; while it holds the lock, this is a re-entry
//     unlock          unlocked

#include "core/database/sqlite_database.h"
#include "core/locks/lock.h"
#include "core/node/known_script.h"
#include "core/node/lab.h"
#include "core/redis/client_factory.h"

#include <cstdlib>
#include <iostream>
#include <thread>

namespace cachestorm {
namespace {

using std::chrono::milliseconds;

/// Runs every command in one job, as one Java thread would.
class Peer final : public Application {
public:
    explicit Peer(Node& node) : m_lock(makeRedissonLock(node)) {}

    void tell(std::string command) {
        m_commands.push_back(std::move(command));
        m_idle.wake();
    }

    Task<Answer> serve(Job& job) override {
        std::vector<LockHandle> handles;
        while (true) {
            while (m_commands.empty()) {
                m_idle = job.waker();
                co_await job.suspend();
            }
            const std::string command = m_commands.front();
            m_commands.pop_front();
            std::string reply = "unknown command";
            if (command.starts_with("lock ")) {
                reply = co_await lock(job, handles, milliseconds(std::stoi(command.substr(5))));
            } else if (command == "unlock" && !handles.empty()) {
                reply = co_await unlock(job, handles);
            }
            std::cout << reply << '\n' << std::flush;
        }
    }

private:
    Task<std::string> lock(Job& job, std::vector<LockHandle>& handles, Duration wait) {
        LockHandle handle = m_lock->handleFor(job);
        Task<Attempt> trying = handles.empty()
                                   ? m_lock->acquire(job, handle.state(), wait)
                                   : m_lock->reenter(job, handles.front().state(), handle.state());
        const Attempt attempt = co_await std::move(trying);
        if (attempt != Attempt::Granted) {
            co_return attempt == Attempt::Refused ? "refused" : "error";
        }
        handles.push_back(std::move(handle));
        co_return "granted";
    }

    Task<std::string> unlock(Job& job, std::vector<LockHandle>& handles) {
        LockState& first = handles.front().state();
        Task<> unlocking = handles.size() == 1 ? m_lock->release(job, first)
                                               : m_lock->leave(job, first, handles.back().state());
        co_await std::move(unlocking);
        handles.pop_back();
        co_return "unlocked";
    }

    std::unique_ptr<Lock> m_lock;
    std::deque<std::string> m_commands;
    Waker m_idle;
};

void obey(Loop& loop, Peer& peer) {
    bool ended = false;
    const std::jthread reader([&] {
        for (std::string line; std::getline(std::cin, line);) {
            loop.post([&peer, line] { peer.tell(line); });
        }
        loop.post([&ended] { ended = true; });
    });
    loop.runUntil([&ended] { return ended; });
}

int runPeer(const RedisAddress& address, Duration lease) {
    Settings settings;
    settings.app.nodes = 1;
    settings.lock.kind = LockKind::Redisson;
    settings.lock.lease = lease;

    Loop loop;
    Recorder recorder(loop);
    ClientFactory factory(loop, {.address = address, .scripts = KnownScript::all()});
    const auto database = openSqlite(loop, 1);
    Lab lab{{loop, settings, Keys(""), false, recorder}, factory, {}, *database};
    lab.addNodes([](Node& node) { return std::make_unique<Peer>(node); });
    Node& node = *lab.nodes.front();
    if (!loop.runUntil([&] { return factory.ready() && node.network().ready(); },
                       std::chrono::seconds(10))) {
        std::cerr << "Redis did not answer.\n";
        return 1;
    }

    recorder.start({[] { return std::uint64_t{0}; }, [](Time, Slice&) {}});
    node.spawn([&node](Job& job) { return node.application().serve(job); });
    std::cout << "ready\n" << std::flush;
    obey(loop, static_cast<Peer&>(node.application()));
    return 0;
}

} // namespace
} // namespace cachestorm

int main(int argc, char** argv) try {
    const char* password = std::getenv("REDISCLI_AUTH");
    if (argc != 3 || password == nullptr) {
        std::cerr << "Usage: REDISCLI_AUTH=PASSWORD conformance_peer PORT LEASE_MS\n";
        return 2;
    }
    const auto port = static_cast<std::uint16_t>(std::stoi(argv[1]));
    return cachestorm::runPeer({.endpoints = {{"127.0.0.1", port}}, .password = password},
                               std::chrono::milliseconds(std::stoi(argv[2])));
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
