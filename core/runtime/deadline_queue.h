#pragma once

#include "core/runtime/loop.h"

#include <boost/intrusive/list.hpp>

#include <map>

namespace cachestorm {

template <typename Tag>
using DeadlineHook =
    boost::intrusive::list_base_hook<boost::intrusive::tag<Tag>,
                                     boost::intrusive::link_mode<boost::intrusive::auto_unlink>>;

/// An item's place in a DeadlineQueue. `Tag` tells apart several in one item.
template <typename Tag> struct Deadline : DeadlineHook<Tag> {
    void cancel() { this->unlink(); }

    Time due{};
};

/// Timeouts that are nearly always cancelled. Those of one length fall due in the order set, so
/// they need a list and one timer rather than a timer each.
template <typename Tag> class DeadlineQueue {
public:
    using Entry = Deadline<Tag>;

    DeadlineQueue(Loop& loop, std::function<void(Entry&)> onDue)
        : m_loop(loop), m_onDue(std::move(onDue)) {}

    void add(Entry& entry, Time start, Duration length) {
        Lane& lane = m_lanes[length];
        entry.due = start + length;
        auto place = lane.entries.end();
        while (place != lane.entries.begin() && std::prev(place)->due > entry.due) {
            --place;
        }
        lane.entries.insert(place, entry);
        if (!lane.armed) {
            arm(lane);
        }
    }

private:
    struct Lane {
        boost::intrusive::list<Entry, boost::intrusive::constant_time_size<false>,
                               boost::intrusive::base_hook<DeadlineHook<Tag>>>
            entries;
        bool armed = false;
    };

    void arm(Lane& lane) {
        lane.armed = !lane.entries.empty();
        if (lane.armed) {
            m_loop.at(lane.entries.front().due, [this, &lane] { expire(lane); });
        }
    }

    void expire(Lane& lane) {
        const Time now = m_loop.now();
        while (!lane.entries.empty() && lane.entries.front().due <= now) {
            Entry& entry = lane.entries.front();
            entry.cancel();
            m_onDue(entry);
        }
        arm(lane);
    }

    Loop& m_loop;
    std::function<void(Entry&)> m_onDue;
    std::map<Duration, Lane> m_lanes;
};

} // namespace cachestorm
