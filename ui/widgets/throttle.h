#pragma once

#include <QTimer>

#include <functional>

namespace cachestorm {

/// Runs an update at the pace at which a person can read, however often it is asked for.
class Throttle : public QTimer {
public:
    Throttle(QObject* owner, std::function<void()> update);

    void request();
};

} // namespace cachestorm
