#include "core/analysis/audits/moment_index.h"

#include <algorithm>

namespace cachestorm {
namespace {

constexpr std::size_t tracesPerBound = 256;

} // namespace

void MomentIndex::update() {
    m_samples.drain([this](const NodeSample& sample) { m_loads[sample.node].push_back(&sample); });
    m_data.drain([this](const DataEvent& event) { take(event); });
    for (; m_tracesSeen < m_history.traces().size(); ++m_tracesSeen) {
        const TraceSummary& trace = m_history.traces()[m_tracesSeen];
        m_bounds.resize((m_tracesSeen / tracesPerBound) + 1);
        auto& [during, lowest, highest] = m_bounds.back();
        during = {std::min(during.from, trace.start), std::max(during.to, trace.end)};
        lowest = std::min(lowest, trace.request);
        highest = std::max(highest, trace.request);
    }
}

void MomentIndex::take(const DataEvent& event) {
    if (event.key != KeyId::Hot) {
        return;
    }
    HotState state = m_hot.back();
    state.at = event.at;
    switch (event.kind) {
    case DataEventKind::Written:
    case DataEventKind::Incremented:
        state.rowVersion = event.version;
        break;
    case DataEventKind::Filled:
        state.value = {event.version, event.expires};
        break;
    case DataEventKind::FillRefused:
    case DataEventKind::Invalidating:
    case DataEventKind::InvalidatingFirst:
    case DataEventKind::AwaitingBinlog:
    case DataEventKind::WriterDied:
    case DataEventKind::WriterHung:
    case DataEventKind::ReplicaRead:
    case DataEventKind::Broadcast:
    case DataEventKind::BroadcastHeard:
        return;
    case DataEventKind::MarkedExpired:
        if (state.value) {
            state.value->expires = std::min(state.value->expires, event.at);
        }
        break;
    case DataEventKind::Invalidated:
    case DataEventKind::Removed:
        state.value.reset();
        break;
    }
    m_hot.push_back(state);
}

const MomentIndex::HotState& MomentIndex::hotState(Time at) const {
    return *std::prev(
        std::ranges::upper_bound(m_hot.begin() + 1, m_hot.end(), at, {}, &HotState::at));
}

std::optional<Snapshot::CachedValue> MomentIndex::hotValue(Time at) const {
    return hotState(at).value;
}

std::uint32_t MomentIndex::hotRowVersion(Time at) const {
    return hotState(at).rowVersion;
}

NodeSample MomentIndex::load(NodeId node, Time at) const {
    if (const auto samples = m_loads.find(node); samples != m_loads.end()) {
        const auto after = std::ranges::upper_bound(samples->second, at, {}, &NodeSample::at);
        if (after != samples->second.begin()) {
            return **std::prev(after);
        }
    }
    return {.node = node};
}

template <typename MayHold, typename Matches>
std::vector<std::size_t> MomentIndex::findTraces(MayHold mayHold, Matches matches) const {
    std::vector<std::size_t> found;
    for (std::size_t first = 0; first < m_tracesSeen; first += tracesPerBound) {
        if (!mayHold(m_bounds[first / tracesPerBound])) {
            continue;
        }
        for (std::size_t i = first; i < std::min(first + tracesPerBound, m_tracesSeen); ++i) {
            if (matches(m_history.traces()[i])) {
                found.push_back(i);
            }
        }
    }
    return found;
}

std::vector<std::size_t> MomentIndex::tracesIn(TimeRange range, KeyId key, std::size_t most) const {
    const auto touches = [range](Time start, Time end) {
        return (start < range.to || start == range.from) && end >= range.from;
    };
    std::vector<std::size_t> found = findTraces(
        [&](const TraceBounds& bounds) { return touches(bounds.during.from, bounds.during.to); },
        [&](const TraceSummary& trace) {
            return (key == KeyId::Global || trace.key == key) && touches(trace.start, trace.end);
        });
    most = std::min(most, found.size());
    std::ranges::partial_sort(
        found, found.begin() + static_cast<std::ptrdiff_t>(most), {}, [this](std::size_t index) {
            const TraceSummary& trace = m_history.traces()[index];
            return std::tuple(!trace.held, !trace.isWrite(), !trace.held && !trace.waited,
                              trace.start, index);
        });
    found.resize(most);
    return found;
}

std::vector<std::size_t> MomentIndex::tracesOf(RequestId request) const {
    if (request == RequestId::None) {
        return {};
    }
    std::vector<std::size_t> found = findTraces(
        [request](const TraceBounds& bounds) {
            return bounds.lowest <= request && request <= bounds.highest;
        },
        [request](const TraceSummary& trace) { return trace.request == request; });
    std::ranges::stable_sort(
        found, {}, [this](std::size_t index) { return m_history.traces()[index].background; });
    return found;
}

} // namespace cachestorm
