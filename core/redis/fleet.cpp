#include "core/redis/fleet.h"

#include "core/redis/key_watch.h"
#include "core/redis/routed_client.h"

#include <algorithm>
#include <list>

namespace cachestorm {

struct Fleet::State {
    State(Loop& loop, Options options) : directory(loop, std::move(options)) {}

    Directory directory;
    std::list<KeyWatch> watches;
};

Fleet::Fleet(Loop& loop, Options options)
    : m_state(std::make_unique<State>(loop, std::move(options))) {}

Fleet::~Fleet() = default;

bool Fleet::ready() const {
    return m_state->directory.ready() && std::ranges::all_of(m_state->watches, &KeyWatch::ready);
}

std::optional<Message> Fleet::failure() const {
    return m_state->directory.failure();
}

std::vector<Fleet::Member> Fleet::members() const {
    return m_state->directory.members();
}

std::unique_ptr<Client> Fleet::connect(bool counted) {
    return std::make_unique<RoutedClient>(
        m_state->directory, counted ? RoutedClient::Use::Counted : RoutedClient::Use::Uncounted);
}

std::unique_ptr<Client> Fleet::connectPaced() {
    return std::make_unique<RoutedClient>(m_state->directory, RoutedClient::Use::Paced);
}

std::span<const std::uint64_t> Fleet::commandsSent() const {
    return m_state->directory.sent();
}

ServerId Fleet::primaryOf(std::string_view key) const {
    const ServerId owner = m_state->directory.ownerOf(slotOf(key));
    return owner == Directory::nobody ? ServerId{} : owner;
}

void Fleet::askPrimaries(const Command& command, const PrimaryCallback& onReply) {
    m_state->directory.askPrimaries(command, onReply);
}

void Fleet::watchKeys(const std::string& pattern,
                      std::function<void(std::string_view, std::string_view)> onEvent) {
    m_state->watches.emplace_back(m_state->directory, pattern, std::move(onEvent));
}

} // namespace cachestorm
