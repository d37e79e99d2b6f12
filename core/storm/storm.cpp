#include "core/storm/storm.h"

#include "core/storm/variant_runner.h"

#include <thread>

namespace cachestorm {

namespace {

/// On the virtual clock. More would keep the reader, which may be the window, busy for too long.
constexpr std::size_t mostUnreadSlices = 400;

} // namespace

struct Storm::State {
    State(Run& target, ServerProvider& provider)
        : run(target), servers(provider), barrier(std::ssize(target.variants())),
          mailboxes(target.variants().size()) {
        info.serverInfos.resize(mailboxes.size());
        info.live = true;
    }

    void fail(const Error& error) {
        if (!failure) {
            failure = error;
        }
        stop.request_stop();
        abandon.request_stop();
    }

    void checkMemory() {
        std::size_t bytes = 0;
        for (const History& history : run.recording().histories) {
            bytes += history.bytesUsed();
        }
        if (bytes > mostHistoryBytes) {
            historyFull = true;
            stop.request_stop();
        }
    }

    Run& run;
    ServerProvider& servers;
    Subject subject;
    StartBarrier barrier;
    std::vector<Mailbox> mailboxes;
    std::stop_source stop;
    std::stop_source abandon;
    std::size_t mostHistoryBytes = 0;
    bool historyFull = false;
    RunInfo info;
    Phase phase = Phase::Preparing;
    Message progress;
    std::optional<Error> failure;
    std::vector<std::jthread> threads;
};

Storm::Storm(Run& run, ServerProvider& servers, ClockKind byDefault, std::size_t mostHistoryBytes)
    : Storm(run, servers, {runVariant, [](const Event&, std::size_t) {}}, byDefault,
            mostHistoryBytes) {}

Storm::Storm(Run& run, ServerProvider& servers, Subject subject, ClockKind byDefault,
             std::size_t mostHistoryBytes)
    : m_state(std::make_unique<State>(run, servers)) {
    m_state->subject = std::move(subject);
    m_state->mostHistoryBytes = mostHistoryBytes;
    std::vector<Variant> variants;
    for (const Analysis& analysis : run.variants()) {
        servers.checkAllowed(analysis.variant());
        variants.push_back(analysis.variant());
    }
    const auto reservation = servers.reserve(variants);
    const auto chooseClock = [&servers, variants, byDefault, stop = m_state->stop.get_token()] {
        return servers.chooseClock(variants, byDefault, stop);
    };
    const auto sinceEpoch = std::chrono::system_clock::now().time_since_epoch();
    m_state->info.startedUnixMs = sinceEpoch / std::chrono::milliseconds(1);
    for (std::size_t position = 0; position < run.variants().size(); ++position) {
        Mailbox& mailbox = m_state->mailboxes[position];
        const std::stop_token abandon = m_state->abandon.get_token();
        m_state->threads.emplace_back(
            m_state->subject.run,
            VariantTask{variants[position], position, servers, reservation, m_state->barrier,
                        mailbox, m_state->stop.get_token(), abandon, chooseClock,
                        [&mailbox, abandon] { mailbox.awaitRoom(mostUnreadSlices, abandon); }});
    }
}

Storm::~Storm() {
    m_state->stop.request_stop();
    m_state->abandon.request_stop();
}

Storm::Phase Storm::poll() {
    State& state = *m_state;
    RunInfo info = state.info;
    bool running = false;
    bool ended = true;
    bool completed = true;
    for (std::size_t position = 0; position < state.mailboxes.size(); ++position) {
        VariantStatus status = state.mailboxes[position].read();
        if (status.header) {
            state.run.setHeader(position, std::move(*status.header));
        }
        for (const Message& notice : status.notices) {
            if (std::ranges::count(info.notices, notice) == 0) {
                info.notices.push_back(notice);
            }
        }
        for (const Slice& slice : status.slices) {
            state.run.append(position, slice);
        }
        if (status.clock) {
            info.clock = status.clock->kind;
            info.clockFallback = status.clock->fallback;
        }
        if (status.serverInfo) {
            info.serverInfos[position] = *status.serverInfo;
        }
        // With several variants, show the progress of the one that still waits for its servers.
        if (!status.progress.empty() && (position == 0 || !status.serverInfo)) {
            state.progress = status.progress;
        }
        if (status.failure) {
            state.fail(*status.failure);
        }
        running = running || status.running;
        ended = ended && status.ended;
        completed = completed && status.completed;
    }
    state.checkMemory();

    info.live = !ended;
    info.interrupted = ended && !completed;
    info.historyFull = info.interrupted && state.historyFull;
    if (info != state.run.recording().info) {
        state.run.setInfo(info);
    }
    if (ended) {
        state.phase = state.failure ? Phase::Failed : Phase::Finished;
    } else if (running) {
        state.phase = Phase::Running;
    }
    return state.phase;
}

void Storm::wait(const std::function<void(Phase)>& onPoll) {
    for (Phase phase = poll(); phase == Phase::Preparing || phase == Phase::Running;
         phase = poll()) {
        if (onPoll) {
            onPoll(phase);
        }
        const bool fast = m_state->run.recording().info.clock == ClockKind::Virtual;
        std::this_thread::sleep_for(fast ? windowLength / 5 : windowLength * 2);
    }
    if (m_state->failure) {
        throw Error(*m_state->failure);
    }
}

void Storm::stop() {
    m_state->stop.request_stop();
}

void Storm::inject(const Event& event, std::optional<std::size_t> variant) {
    const std::size_t first = variant.value_or(0);
    const std::size_t end = variant ? first + 1 : m_state->mailboxes.size();
    Event now = event;
    now.at = Time::zero();
    for (std::size_t position = first; position < end; ++position) {
        checkEvent(now, m_state->run.variants().at(position).variant().settings);
        m_state->subject.checkEvent(now, position);
    }
    m_state->servers.checkAllowed(now);
    for (std::size_t position = first; position < end; ++position) {
        m_state->mailboxes[position].order(now);
    }
}

Message Storm::progress() const {
    return m_state->progress;
}

std::optional<Error> Storm::failure() const {
    return m_state->failure;
}

} // namespace cachestorm
