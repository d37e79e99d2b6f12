#pragma once

#include <memory>

namespace cachestorm {

/// A member that disables its owner's callbacks once the owner is destroyed. It is needed because
/// timers cannot be cancelled.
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
