#pragma once

#include <memory>

namespace cachestorm {

/// A member that silences its owner's callbacks once the owner is gone, as timers cannot be
/// cancelled.
class Lifetime {
public:
    Lifetime() = default;
    Lifetime(const Lifetime&) = delete;
    Lifetime& operator=(const Lifetime&) = delete;

    template <typename Callback> [[nodiscard]] auto guard(Callback callback) const {
        return [alive = std::weak_ptr(m_token), callback = std::move(callback)]() mutable {
            if (!alive.expired()) {
                callback();
            }
        };
    }

private:
    std::shared_ptr<bool> m_token = std::make_shared<bool>();
};

} // namespace cachestorm
