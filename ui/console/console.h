#pragma once

#include "ui/session/session.h"

#include <QThreadPool>

#include <deque>

namespace cachestorm {

/// Splits a line into words as redis-cli does. Throws Error for an unclosed quote.
std::vector<std::string> consoleWords(const QString& line);
/// As redis-cli prints it, cut short if it is very long.
QString consoleText(const Reply& reply);

/// Commands typed by hand. They go only to a private Redis, as a user whom the server itself
/// denies everything dangerous, and never hold up the window. It outlives the widgets.
class Console : public QObject {
    Q_OBJECT

public:
    struct Line {
        enum class Kind : std::uint8_t { Command, Reply, Failure };
        Kind kind{};
        QString text;
    };

    static constexpr std::size_t mostLines = 400;

    /// The session's own, made at the first call.
    static Console& of(Session& session);
    ~Console() override;

    [[nodiscard]] const std::deque<Line>& lines() const { return m_lines; }
    /// What was typed, the latest last.
    [[nodiscard]] const QStringList& history() const { return m_history; }
    [[nodiscard]] bool busy() const { return m_busy; }

    /// To the server of that variant. Ignored while busy.
    void send(const QString& line, std::size_t variant);

Q_SIGNALS:
    void printed(const cachestorm::Console::Line& line);

private:
    class Link;

    explicit Console(Session& session);
    void print(Line line);

    Session& m_session;
    std::deque<Line> m_lines;
    QStringList m_history;
    bool m_busy = false;
    /// Used by the worker alone.
    std::unique_ptr<Link> m_link;
    QThreadPool m_worker;
};

} // namespace cachestorm
