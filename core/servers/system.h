#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace cachestorm {

inline constexpr const char* loopbackHost = "127.0.0.1";

/// Unguessable, in lower-case hexadecimal.
std::string randomHex(std::size_t digits);

/// The absolute path of the first of these that can be run. A name without a slash is looked for
/// on PATH, and then in `alsoIn`.
std::optional<std::filesystem::path> findProgram(const std::vector<std::string>& names,
                                                 const std::vector<std::string>& alsoIn = {});

bool isTerminal(std::FILE* stream);

/// Sets the handler of SIGINT, SIGTERM and, except under nohup, SIGHUP. From then on, writing to a
/// pipe that nobody reads fails instead of ending the program, as the reader may get the signal
/// too.
void handleRequestsToEnd(void (*handler)(int));

/// Pools and pub/sub can need more than the usual 1,024.
void raiseOpenFileLimit();

/// A free loopback port, kept bound but not listening. Our server can still listen on it, but the
/// system gives it to nobody else, either before the server starts or after it has been killed.
class ReservedPort {
public:
    /// Throws Error.
    ReservedPort();
    ~ReservedPort();
    ReservedPort(const ReservedPort&) = delete;
    ReservedPort& operator=(const ReservedPort&) = delete;

    [[nodiscard]] std::uint16_t number() const { return m_number; }

private:
    int m_socket;
    std::uint16_t m_number = 0;
};

/// Waits for some bytes, and returns how many came: zero at the end of the input.
std::size_t readStandardInput(std::span<char> buffer);

} // namespace cachestorm
