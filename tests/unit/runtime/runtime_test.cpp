#include "core/runtime/deadline_queue.h"
#include "core/runtime/on_exit.h"
#include "core/runtime/random.h"
#include "core/runtime/semaphore.h"

#include <gmock/gmock.h>

#include <cmath>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::IsEmpty;

class Fibers : public testing::Test {
protected:
    Task<> takePermit(int index, Time deadline) {
        const OnExit unwound([this] { ++m_unwound; });
        const bool got = co_await m_permits.acquire(m_fibers.at(index), m_loop, deadline);
        m_log.push_back(got ? index : -index);
    }

    void launch(int index, Time deadline = 1h) {
        m_tasks.at(index) = takePermit(index, deadline);
        m_fibers.at(index).launch(m_runQueue, m_tasks.at(index).entry());
        settle();
    }

    void settle() {
        m_loop.runUntil([] { return true; });
    }

    Loop m_loop;
    RunQueue m_runQueue{m_loop, [](Fiber& fiber) { fiber.resume(); }, [] {}};
    Semaphore m_permits;
    std::vector<int> m_log;
    int m_unwound = 0;
    std::array<Fiber, 4> m_fibers;
    std::array<Task<>, 4> m_tasks;
};

TEST_F(Fibers, PermitsGoInOrderAndSkipThoseWhoGaveUp) {
    launch(1, m_loop.now() + 1ms);
    launch(2);
    launch(3);
    ASSERT_TRUE(m_loop.runUntil([this] { return !m_log.empty(); }, 5s));
    m_permits.add(2);
    settle();
    EXPECT_THAT(m_log, ElementsAre(-1, 2, 3));
    EXPECT_EQ(m_permits.available(), 0);
}

TEST_F(Fibers, AHeldGateRunsNothingUntilReleased) {
    launch(1);
    m_runQueue.hold();
    m_permits.release();
    settle();
    EXPECT_THAT(m_log, IsEmpty());
    m_runQueue.release();
    settle();
    EXPECT_THAT(m_log, ElementsAre(1));
}

TEST_F(Fibers, AHeldFiberStopsAlone) {
    launch(1);
    launch(2);
    m_fibers[1].hold();
    m_permits.add(2);
    settle();
    m_fibers[1].release();
    settle();
    EXPECT_THAT(m_log, ElementsAre(2, 1));
}

TEST_F(Fibers, ADroppedFiberUnwindsAndNeverRunsEvenIfWoken) {
    launch(1);
    m_permits.release();
    m_fibers[1].drop();
    m_tasks[1] = {};
    settle();
    EXPECT_THAT(m_log, IsEmpty());
    EXPECT_EQ(m_unwound, 1);
}

TEST(Loop, FiresTimersOfOneMomentInTheOrderSet) {
    Loop loop;
    std::vector<int> fired;
    loop.at(2ms, [&] { fired.push_back(3); });
    loop.at(1ms, [&] { fired.push_back(1); });
    loop.at(1ms, [&] { fired.push_back(2); });
    loop.runUntil([&] { return fired.size() == 3; }, 5s);
    EXPECT_THAT(fired, ElementsAre(1, 2, 3));
}

TEST(DeadlineQueue, ExpiresWhatWasNotCancelled) {
    Loop loop;
    std::array<Deadline<int>, 3> entries;
    std::vector<std::ptrdiff_t> due;
    DeadlineQueue<int> queue(loop,
                             [&](Deadline<int>& entry) { due.push_back(&entry - entries.data()); });
    queue.add(entries[0], 0ms, 5ms);
    queue.add(entries[1], 0ms, 1ms);
    queue.add(entries[2], 1ms, 1ms);
    entries[1].cancel();
    loop.runUntil([&] { return due.size() == 2; }, 5s);
    EXPECT_THAT(due, testing::UnorderedElementsAre(0, 2));
}

TEST(Random, ZipfFollowsItsLaw) {
    constexpr int draws = 100'000;
    constexpr std::size_t keys = 20;
    for (const double skew : {0.0, 0.5, 1.0, 2.5}) {
        Random random(7, Draws::Keys);
        std::array<int, keys + 1> seen{};
        for (int draw = 0; draw < draws; ++draw) {
            ++seen.at(random.zipf(keys, skew));
        }
        double total = 0;
        for (std::size_t key = 1; key <= keys; ++key) {
            total += std::pow(key, -skew);
        }
        for (std::size_t key = 1; key <= keys; ++key) {
            const double expected = draws * std::pow(key, -skew) / total;
            EXPECT_NEAR(seen.at(key), expected, 4.5 * std::sqrt(expected)) << skew << " " << key;
        }
    }
}

} // namespace
} // namespace cachestorm
