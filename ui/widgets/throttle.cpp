#include "ui/widgets/throttle.h"

namespace cachestorm {

Throttle::Throttle(QObject* owner, std::function<void()> update) : QTimer(owner) {
    setSingleShot(true);
    setInterval(std::chrono::milliseconds(200));
    connect(this, &QTimer::timeout, owner, std::move(update));
}

void Throttle::request() {
    if (!isActive()) {
        start();
    }
}

} // namespace cachestorm
