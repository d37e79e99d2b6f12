#pragma once

#include "core/history/run_info.h"
#include "core/history/slice.h"

#include <mutex>
#include <utility>

namespace cachestorm {

/// What a variant's thread has to tell.
struct VariantStatus {
    std::vector<Slice> slices;
    Message progress;
    std::optional<ServerInfo> serverInfo;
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
        return status;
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
    VariantStatus m_status;
    std::vector<Event> m_orders;
};

} // namespace cachestorm
