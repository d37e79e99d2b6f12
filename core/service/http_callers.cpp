#include "core/service/http_callers.h"

#include "core/service/service_lab.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <utility>

namespace cachestorm {

namespace {

constexpr int deepestJson = 100;

std::optional<UnansweredReason> reasonOf(const HttpAnswer& answer, const ServiceNode& node) {
    if (answer.kind == HttpAnswer::Kind::TimedOut) {
        return UnansweredReason::ProgramTimedOut;
    }
    if (answer.kind != HttpAnswer::Kind::Answered) {
        return node.live() ? UnansweredReason::ProgramFailed : UnansweredReason::NodeCrashed;
    }
    if (answer.succeeded() || answer.status == 404) {
        return std::nullopt;
    }
    return answer.status == 429 || answer.status == 503 ? UnansweredReason::ProgramRefused
                                                        : UnansweredReason::ProgramFailed;
}

std::optional<std::string> valueAt(const std::string& pointer, std::string_view body) {
    using Json = nlohmann::json;
    const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth < deepestJson; };
    try {
        return Json::parse(body, shallow).at(Json::json_pointer(pointer)).dump();
    } catch (const Json::exception&) {
        return std::nullopt;
    }
}

} // namespace

HttpCallers::HttpCallers(ServiceLab& lab)
    : RequestSink(lab.loop, lab.recorder, lab.settings.traffic), m_lab(lab),
      m_retryDelays(lab.settings.seed, Draws::CallerRetries) {}

Duration HttpCallers::drawRetryDelay() {
    return m_lab.settings.traffic.retryDelay.quantile(m_retryDelays.share());
}

ServiceNode* HttpCallers::nextLiveNode(NodeId avoided) {
    ServiceNode* found = nullptr;
    for (std::size_t tried = 0;
         tried < m_lab.nodes.size() && (found == nullptr || found->id() == avoided); ++tried) {
        ServiceNode& node = m_lab.nodes[m_nextNode++ % m_lab.nodes.size()];
        found = node.live() ? &node : found;
    }
    return found;
}

void HttpCallers::arriveAt(NodeId node, KeyId key, bool fromUser) {
    m_nextNode = raw(node) - 1;
    arrive(key, m_lab.recorder.tick(), fromUser);
}

void HttpCallers::ask(KeyId key, Time planned, const Caller& caller, bool /*waited*/) {
    Unanswered request{.arrived = planned,
                       .key = key,
                       .request = nextRequest(),
                       .reason = UnansweredReason::NoLiveNode,
                       .step = Step::Answer};
    ServiceNode* node = nextLiveNode(NodeId::None);
    if (node == nullptr) {
        failTry(request, caller, false);
        return;
    }
    request.node = node->id();
    node->send({m_lab.ids.idOf(key), planned, m_lab.settings.traffic.timeout},
               [this, node, request, caller](const HttpAnswer& answer) mutable {
                   m_lab.recorder.tick();
                   if (const auto reason = reasonOf(answer, *node)) {
                       request.reason = *reason;
                       failTry(request, caller, false);
                   } else if (answer.succeeded()) {
                       noteAnswerer(request, caller, true);
                       noteStaleness(request, caller, answer.body);
                       conclude(Outcome::Served, caller);
                   } else {
                       noteAnswerer(request, caller, false);
                       conclude(Outcome::NotFound, caller);
                   }
               });
}

// Nothing ties a command to its request. Of those under way when their node missed, one is taken
// to have made each load, and the others to have waited.
void HttpCallers::noteAnswerer(const Unanswered& request, const Caller& caller, bool served) {
    Answerer answerer = served ? Answerer::Cache : Answerer::NoRow;
    if (m_lab.steps.lastMiss(request.node, request.key) >= request.arrived) {
        const bool loaded =
            m_lab.steps.takeLoad(request.node, request.key) || (!served && !m_lab.service.database);
        answerer = loaded ? Answerer::Database : Answerer::OtherRequest;
    }
    m_lab.recorder.countAnswer(answerer, caller.arrived);
    if (served && answerer != Answerer::OtherRequest) {
        m_lab.recorder.count(answerer == Answerer::Cache ? Counter::ServedFresh
                                                         : Counter::ServedLoaded);
    }
}

void HttpCallers::noteStaleness(const Unanswered& request, const Caller& caller,
                                std::string_view body) {
    Recorder& recorder = m_lab.recorder;
    if (const auto version = noteVersion(request.key, body)) {
        const Row& row = m_rows[request.key];
        const auto committed = static_cast<std::uint32_t>(
            1 + (std::ranges::lower_bound(row.commits, caller.arrived) - row.commits.begin()));
        if (const std::uint32_t served = row.versions.at(*version); served < committed) {
            recorder.countStale(request.key, served, committed, NodeId::None);
        }
    }
}

std::optional<std::string> HttpCallers::noteVersion(KeyId key, std::string_view body) {
    const std::optional<std::string>& pointer = m_lab.service.version;
    auto version = pointer ? valueAt(*pointer, body) : std::nullopt;
    if (version) {
        Row& row = m_rows[key];
        row.versions.try_emplace(*version, row.writesSent + 1);
    }
    return version;
}

void HttpCallers::write(KeyId key, NodeId avoided, std::function<void(bool)> done) {
    ServiceNode* node = nextLiveNode(avoided);
    if (node == nullptr) {
        done(false);
        return;
    }
    ++m_rows[key].writesSent;
    node->send({m_lab.ids.idOf(key), m_lab.recorder.tick(), m_lab.settings.traffic.timeout, true},
               [this, key, done = std::move(done)](const HttpAnswer& answer) {
                   if (answer.succeeded()) {
                       std::vector<Time>& commits = m_rows[key].commits;
                       m_lab.recorder.note(
                           DataEvent{.key = key,
                                     .version = static_cast<std::uint32_t>(commits.size() + 2),
                                     .kind = DataEventKind::Written});
                       commits.push_back(m_lab.recorder.now());
                       // Whatever the program does to its cache, it has had its turn by now.
                       m_lab.recorder.note(
                           DataEvent{.key = key, .kind = DataEventKind::Invalidating});
                   }
                   done(answer.succeeded());
               });
}

void HttpCallers::abandonAll() {
    for (ServiceNode& node : m_lab.nodes) {
        node.abandonAll();
    }
    m_lab.recorder.tick();
    abandonRest();
}

void HttpCallers::beginRecording() {
    for (auto& [key, row] : m_rows) {
        row.writesSent = 0;
        row.commits.clear();
        for (auto& [version, number] : row.versions) {
            number = 1;
        }
    }
}

} // namespace cachestorm
