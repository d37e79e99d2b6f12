#include "ui/window/launch.h"

#include "core/servers/system.h"
#include "ui/session/preferences.h"
#include "ui/window/main_window.h"
#include "ui/window/pages.h"

#include <QApplication>

#include <atomic>
#include <csignal>
#include <thread>

namespace cachestorm {
namespace {

/// Ends the event loop on a signal to end. A handler may not call Qt, and a timer would keep an
/// idle window awake, so a thread waits for the handler's word.
class QuitOnSignal {
public:
    QuitOnSignal() {
        received = 0;
        m_waiter = std::jthread([] {
            received.wait(0);
            if (received > 0) {
                QMetaObject::invokeMethod(qApp, [] { QApplication::exit(interruptedStatus); });
            }
        });
        handleRequestsToEnd(wake);
    }

    ~QuitOnSignal() {
        handleRequestsToEnd(SIG_DFL);
        wake(-1);
    }

private:
    static void wake(int number) {
        received = number;
        received.notify_one();
    }

    static constexpr int interruptedStatus = 130;
    static inline std::atomic<int> received;
    std::jthread m_waiter;
};

} // namespace

int runWindow(const LaunchOptions& options) {
    setLanguage(languageNamed(options.language.isEmpty() ? preferredLanguage() : options.language));
    const QuitOnSignal quitOnSignal;
    Session session(options.servers);
    const bool opening = options.source.isEmpty();
    const bool runs = session.open(opening ? "opening" : options.source) &&
                      session.state() == Session::State::Idle && (opening || options.start);
    // Private servers start while the widgets are built. The user's own may need a question first.
    const bool needsWindow =
        !options.servers.redisUrl.empty() || !options.servers.databaseUrl.empty();
    if (runs && !needsWindow) {
        session.start();
    }
    MainWindow window(session);
    if (opening && !prefersLab()) {
        showOpeningPage(window.workspace());
    }
    window.show();
    if (runs && needsWindow) {
        QMetaObject::invokeMethod(&session, &Session::start, Qt::QueuedConnection);
    }
    return QApplication::exec();
}

} // namespace cachestorm
