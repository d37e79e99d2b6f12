#pragma once

#include "core/node/request_sink.h"
#include "core/runtime/random.h"
#include "core/service/http_client.h"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace cachestorm {

class ServiceNode;
struct ServiceLab;

/// Sends the traffic to the program over HTTP, and judges each answer.
class HttpCallers final : public RequestSink {
public:
    explicit HttpCallers(ServiceLab& lab);

    /// A request arrives now, at a node of the caller's choice.
    void arriveAt(NodeId node, KeyId key, bool fromUser = false);
    /// Asks a node other than `avoided`, if there is one. `done` hears whether the program agreed.
    void write(KeyId key, NodeId avoided, std::function<void(bool)> done);
    /// The run was stopped: what is still under way ends as unfinished.
    void abandonAll();

    /// Notes the version in an answer, and returns it.
    std::optional<std::string> noteVersion(KeyId key, std::string_view body);
    /// The versions seen so far count as the first.
    void beginRecording();

private:
    /// A version is any JSON value. It is numbered by the writes sent before it was first seen,
    /// which can make it seem too new but never too old, so a stale answer is proven.
    struct Row {
        std::map<std::string, std::uint32_t> versions;
        std::uint32_t writesSent = 0;
        std::vector<Time> commits;
    };

    void ask(KeyId key, Time planned, const Caller& caller, bool waited) override;
    Duration drawRetryDelay() override;
    ServiceNode* nextLiveNode(NodeId avoided);
    void noteAnswerer(const Unanswered& request, const Caller& caller, bool served);
    void noteStaleness(const Unanswered& request, const Caller& caller, std::string_view body);

    ServiceLab& m_lab;
    std::unordered_map<KeyId, Row> m_rows;
    Random m_retryDelays;
    std::size_t m_nextNode = 0;
};

} // namespace cachestorm
