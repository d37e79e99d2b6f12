#pragma once

#include "core/history/header.h"
#include "core/history/run_info.h"
#include "core/history/slice.h"
#include "core/servers/provider.h"

#include <condition_variable>
#include <mutex>
#include <stop_token>
#include <utility>

namespace cachestorm {

/// What a variant's thread has to tell.
struct VariantStatus {
    std::vector<Slice> slices;
    Message progress;
    std::optional<ChosenClock> clock;
    std::optional<ServerInfo> serverInfo;
    /// A real program shows its layout, and what its results must say, only as it runs.
    std::optional<HistoryHeader> header;
    std::vector<Message> notices;
    std::optional<Error> failure;
    bool running = false;
    bool completed = false; ///< It ran to its end, unstopped.
    bool ended = false;
};

/// The only memory that a variant's thread shares with the storm's owner.
class Mailbox {
public:
    void write(const std::function<void(VariantStatus&)>& edit) {
        const std::scoped_lock lock(m_mutex);
        edit(m_status);
    }

    /// Takes the slices; the rest stands until it is rewritten.
    VariantStatus read() {
        const std::scoped_lock lock(m_mutex);
        std::vector<Slice> slices = std::exchange(m_status.slices, {});
        VariantStatus status = m_status;
        status.slices = std::move(slices);
        m_emptied.notify_one();
        return status;
    }

    /// Blocks while that many slices are unread, so that a run cannot get far ahead of its reader.
    void awaitRoom(std::size_t mostSlices, const std::stop_token& stop) {
        std::unique_lock lock(m_mutex);
        m_emptied.wait(lock, stop, [&] { return m_status.slices.size() < mostSlices; });
    }

    void order(Event event) {
        const std::scoped_lock lock(m_mutex);
        m_orders.push_back(std::move(event));
    }

    std::vector<Event> takeOrders() {
        const std::scoped_lock lock(m_mutex);
        return std::exchange(m_orders, {});
    }

private:
    std::mutex m_mutex;
    std::condition_variable_any m_emptied;
    VariantStatus m_status;
    std::vector<Event> m_orders;
};

} // namespace cachestorm
