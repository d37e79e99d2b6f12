#include "ui/console/console.h"

#include "core/redis/session.h"
#include "core/text/words.h"
#include "ui/text/language.h"

#include <ranges>
#include <utility>

extern "C" {
#include <hiredis/sds.h>
}

namespace cachestorm {
namespace {

constexpr std::size_t mostShownElements = 100;
constexpr qsizetype mostShownLetters = 8000;

/// After these the server no longer gives one reply to each command in the usual protocol.
void checkConsoleCanFollow(const std::string& command) {
    static const QStringList unfit{"subscribe", "psubscribe", "ssubscribe",
                                   "hello",     "reset",      "auth"};
    if (unfit.contains(QString::fromStdString(folded(command)))) {
        throw badInput(Message::tr("%1 would change the console's own connection, so it is not "
                                   "available here.")
                           .arg(excerpt(command)));
    }
}

/// The server that now has the key, under Sentinel or in a cluster.
Endpoint consoleServerFor(const RedisAddress& address, std::string_view key) {
    if (address.mode == RedisAddress::Mode::Single) {
        return address.endpoints.front();
    }
    Loop loop;
    const ClientFactory factory(loop, {.address = address});
    if (!loop.runUntil([&] { return factory.ready(); }, RedisSession::usualLimit)) {
        throw serverError(factory.failure().value_or(Message::tr("Redis does not answer.")));
    }
    return factory.members().at(raw(factory.primaryOf(key))).endpoint;
}

} // namespace

std::vector<std::string> consoleWords(const QString& line) {
    int count = 0;
    sds* words = sdssplitargs(line.toUtf8().constData(), &count);
    if (words == nullptr) {
        throw badInput(Message::tr("A quote is not closed, or is not followed by a space."));
    }
    std::vector<std::string> copied;
    for (sds word : std::span(words, static_cast<std::size_t>(count))) {
        copied.emplace_back(word, sdslen(word));
    }
    sdsfreesplitres(words, count);
    return copied;
}

QString consoleText(const Reply& reply) {
    QString text = QString::fromStdString(reply.text.substr(0, mostShownLetters * 4));
    if (reply.kind == Reply::Kind::Array) {
        QStringList lines;
        for (const Reply& element : reply.elements | std::views::take(mostShownElements)) {
            const QString number = QString("%1) ").arg(lines.size() + 1);
            lines.append(number +
                         consoleText(element).replace('\n', '\n' + QString(number.size(), ' ')));
        }
        if (reply.elements.size() > mostShownElements) {
            lines.append("…");
        }
        text = lines.isEmpty() ? "(empty array)" : lines.join('\n');
    } else if (reply.kind == Reply::Kind::Text) {
        text = '"' + text + '"';
    } else if (reply.kind == Reply::Kind::Integer) {
        text = QString("(integer) %1").arg(reply.integer);
    } else if (reply.isNil()) {
        text = "(nil)";
    } else if (reply.failed()) {
        text.prepend("(error) ");
    }
    return text.size() > mostShownLetters ? text.left(mostShownLetters) + "…" : text;
}

/// Keeps one connection for as long as the server stays the same, as MULTI and WATCH need.
class Console::Link {
public:
    Reply call(ServerProvider& servers, std::size_t variant,
               const std::vector<std::string>& words) {
        const RedisAddress address = servers.consoleAddress(variant);
        const bool isScript = folded(words.front()).starts_with("eval");
        const std::size_t keyAt = std::min<std::size_t>(isScript ? 3 : 1, words.size() - 1);
        const Endpoint server = consoleServerFor(address, words[keyAt]);
        if (!m_redis || server != m_server || address.password != m_password) {
            m_redis = std::make_unique<RedisSession>(address, server);
            m_server = server;
            m_password = address.password;
        }
        const std::vector<std::string_view> views(words.begin(), words.end());
        Reply reply = m_redis->call(Command::fromWords(views));
        if (reply.kind == Reply::Kind::TimedOut) {
            m_redis.reset();
            throw serverError(
                Message::tr("Redis did not answer in time, so the console gave up. "
                            "If a script never ends, start a run: that replaces the server."));
        }
        if (reply.kind == Reply::Kind::Unreachable) {
            throw serverError(std::exchange(m_redis, nullptr)->failure());
        }
        return reply;
    }

private:
    std::unique_ptr<RedisSession> m_redis;
    Endpoint m_server;
    std::string m_password;
};

Console& Console::of(Session& session) {
    auto* console = session.findChild<Console*>();
    return console != nullptr ? *console : *new Console(session);
}

Console::Console(Session& session)
    : QObject(&session), m_session(session), m_link(std::make_unique<Link>()) {
    m_worker.setMaxThreadCount(1);
}

Console::~Console() {
    m_worker.waitForDone();
}

void Console::send(const QString& line, std::size_t variant) {
    if (m_busy || line.trimmed().isEmpty()) {
        return;
    }
    m_history.removeAll(line);
    m_history.append(line);
    m_busy = true;
    print({Line::Kind::Command, line});
    m_worker.start([this, line, variant, servers = m_session.servers()] {
        Line answer;
        const std::optional<Error> fault = failureOf([&] {
            const std::vector<std::string> words = consoleWords(line.trimmed());
            checkConsoleCanFollow(words.at(0));
            const Reply reply = m_link->call(*servers, variant, words);
            answer = {reply.failed() ? Line::Kind::Failure : Line::Kind::Reply, consoleText(reply)};
        });
        QMetaObject::invokeMethod(this, [this, answer, fault] {
            m_busy = false;
            print(fault ? Line{Line::Kind::Failure, toQString(fault->message())} : answer);
        });
    });
}

void Console::print(Line line) {
    if (m_lines.size() == mostLines) {
        m_lines.pop_front();
    }
    m_lines.push_back(std::move(line));
    Q_EMIT printed(m_lines.back());
}

} // namespace cachestorm
