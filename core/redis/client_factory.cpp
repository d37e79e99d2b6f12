#include "core/redis/client_factory.h"

#include "core/redis/key_watch.h"
#include "core/redis/routed_client.h"

#include <algorithm>
#include <list>

namespace cachestorm {

struct ClientFactory::State {
    State(Loop& loop, Options options) : routes(loop, std::move(options)) {}

    RoutingTable routes;
    std::list<KeyWatch> watches;
};

ClientFactory::ClientFactory(Loop& loop, Options options)
    : m_state(std::make_unique<State>(loop, std::move(options))) {}

ClientFactory::~ClientFactory() = default;

bool ClientFactory::ready() const {
    return m_state->routes.ready() && std::ranges::all_of(m_state->watches, &KeyWatch::ready);
}

std::optional<Message> ClientFactory::failure() const {
    return m_state->routes.failure();
}

std::vector<ClientFactory::Member> ClientFactory::members() const {
    return m_state->routes.members();
}

std::unique_ptr<Client> ClientFactory::connect(bool counted) {
    return std::make_unique<RoutedClient>(m_state->routes, counted ? RoutedClient::Use::Counted
                                                                   : RoutedClient::Use::Uncounted);
}

std::unique_ptr<Client> ClientFactory::connectPaced() {
    return std::make_unique<RoutedClient>(m_state->routes, RoutedClient::Use::Paced);
}

std::span<const std::uint64_t> ClientFactory::commandsSent() const {
    return m_state->routes.sent();
}

ServerId ClientFactory::primaryOf(std::string_view key) const {
    const ServerId owner = m_state->routes.ownerOf(slotOf(key));
    return owner == RoutingTable::nobody ? ServerId{} : owner;
}

void ClientFactory::askPrimaries(const Command& command, const PrimaryCallback& onReply) {
    m_state->routes.askPrimaries(command, onReply);
}

void ClientFactory::watchKeys(const std::string& pattern, KeyEventCallback onEvent) {
    m_state->watches.emplace_back(m_state->routes, pattern, std::move(onEvent));
}

} // namespace cachestorm
