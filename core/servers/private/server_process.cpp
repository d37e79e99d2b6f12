#include "core/servers/private/server_process.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <deque>
#include <fstream>
#include <thread>

namespace cachestorm {
namespace {

constexpr Duration serverStartLimit = std::chrono::seconds(30);
constexpr Duration frozenAfter = std::chrono::seconds(1);
constexpr std::size_t quotedLogLines = 3;

} // namespace

void checkNotStopped(const std::stop_token& stop) {
    if (stop.stop_requested()) {
        throw serverError(Message::tr("Stopped before the servers were ready."));
    }
}

void awaitCondition(const std::function<bool()>& holds, const Message& timeout,
                    const std::stop_token& stop, Duration period) {
    const auto deadline = std::chrono::steady_clock::now() + serverStartLimit;
    while (!holds()) {
        checkNotStopped(stop);
        if (std::chrono::steady_clock::now() > deadline) {
            throw serverError(timeout);
        }
        std::this_thread::sleep_for(period);
    }
}

ServerProcess::ServerProcess(const Sandbox& sandbox, Process::Launch launch, std::string password)
    : m_sandbox(sandbox), m_launch(std::move(launch)), m_password(std::move(password)),
      m_name(m_launch.program.filename()) {}

void ServerProcess::start(const std::function<void()>& prepare) {
    const std::scoped_lock lock(m_mutex);
    try {
        if (prepare) {
            prepare();
        }
        m_process = m_sandbox.start(m_launch);
    } catch (const Error& error) {
        m_startFailure = error;
    }
}

void ServerProcess::kill() {
    const std::scoped_lock lock(m_mutex);
    m_process.reset();
}

void ServerProcess::awaitReady(const std::function<bool()>& answers, const std::stop_token& stop) {
    const auto isReady = [&] {
        if (std::unique_lock lock(m_mutex); m_process && m_process->ending()) {
            throw serverError(Message::tr("%1 could not start (%2). Check that it is the right "
                                          "program, and recent enough. Its log ends: %3")
                                  .arg(m_name)
                                  .arg(*m_process->ending())
                                  .arg(lastWords()));
        }
        if (auto error = trouble()) {
            throw std::move(*error);
        }
        return answers();
    };
    awaitCondition(isReady,
                   Message::tr("%1 started but never answered. Check that it is the right "
                               "program, and that the machine is not overloaded.")
                       .arg(m_name),
                   stop);
}

int ServerProcess::id() const {
    const std::scoped_lock lock(m_mutex);
    return m_process->id();
}

bool ServerProcess::wasKilled() const {
    const std::scoped_lock lock(m_mutex);
    return !m_process && !m_startFailure;
}

bool ServerProcess::isRunning() const {
    const std::scoped_lock lock(m_mutex);
    return m_process && !m_process->ending() && !m_process->isStopped();
}

std::optional<Error> ServerProcess::trouble() {
    const std::scoped_lock lock(m_mutex);
    if (!m_process) {
        return m_startFailure;
    }
    if (const auto ending = m_process->ending()) {
        return serverError(Message::tr("The private %1 ended unexpectedly (%2). Run again to get "
                                       "a new one; if memory ran out, use fewer keys. Its log "
                                       "ends: %3")
                               .arg(m_name)
                               .arg(*ending)
                               .arg(lastWords()));
    }
    const auto now = std::chrono::steady_clock::now();
    m_stoppedSince =
        m_process->isStopped() ? std::optional(m_stoppedSince.value_or(now)) : std::nullopt;
    if (m_stoppedSince && now - *m_stoppedSince >= frozenAfter) {
        return serverError(Message::tr("The private %1 is frozen: something outside CacheStorm "
                                       "stopped its process. Run again to get a new one.")
                               .arg(m_name));
    }
    return std::nullopt;
}

std::string ServerProcess::lastWords() const {
    std::ifstream log(m_sandbox.folder() / m_launch.output);
    std::deque<std::string> lines;
    for (std::string line; std::getline(log, line);) {
        // Redis warns about the machine's settings at every start. That must not be mistaken for
        // the cause.
        if (!line.empty() && line.find("# WARNING") == std::string::npos) {
            lines.push_back(boost::replace_all_copy(line, m_password, "***"));
        }
        if (lines.size() > quotedLogLines) {
            lines.pop_front();
        }
    }
    return fmt::format("\"{}\"", fmt::join(lines, "\n"));
}

} // namespace cachestorm
