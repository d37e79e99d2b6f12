#pragma once

// The compact form of recorded detail: whole numbers of varying length, in zstd frames.

#include "core/scenario/ids.h"
#include "core/text/message.h"
#include "core/text/units.h"

#include <limits>
#include <string_view>

namespace cachestorm {

/// Recorded data that cannot have been written by this program.
class Damaged : public std::exception {};

class ByteWriter {
public:
    void number(std::uint64_t value) {
        for (; value >= 0x80; value >>= 7) {
            m_bytes.push_back(static_cast<char>(value | 0x80));
        }
        m_bytes.push_back(static_cast<char>(value));
    }
    /// Zero stands for `never`, which keeps it short.
    void time(Time value) { number(value == never ? 0 : std::max(value, Time{}).count() + 1); }
    void text(std::string_view value) {
        number(value.size());
        m_bytes += value;
    }

    [[nodiscard]] const std::string& bytes() const { return m_bytes; }

private:
    std::string m_bytes;
};

/// No recorded moment lies further off; sums of a few such times cannot overflow.
inline constexpr Time latestTime = std::chrono::years(1000);

/// Every read throws Damaged rather than pass the end or give a value out of range.
class ByteReader {
public:
    explicit ByteReader(std::string_view bytes) : m_bytes(bytes) {}

    template <typename Number = std::uint64_t>
    Number number(std::uint64_t most = std::numeric_limits<Number>::max()) {
        std::uint64_t value = 0;
        for (int shift = 0; shift < 64 && !m_bytes.empty(); shift += 7) {
            const auto byte = static_cast<std::uint8_t>(m_bytes.front());
            m_bytes.remove_prefix(1);
            value |= std::uint64_t{byte & 0x7fU} << shift;
            if (byte < 0x80) {
                if (value > most) {
                    break;
                }
                return static_cast<Number>(value);
            }
        }
        throw Damaged();
    }
    Time time() {
        const auto value = number<Time::rep>(latestTime.count());
        return value == 0 ? never : Time(value - 1);
    }
    std::string_view text() {
        const std::size_t size = number();
        if (size > m_bytes.size()) {
            throw Damaged();
        }
        const std::string_view value = m_bytes.substr(0, size);
        m_bytes.remove_prefix(size);
        return value;
    }

    [[nodiscard]] bool atEnd() const { return m_bytes.empty(); }

private:
    std::string_view m_bytes;
};

/// The most that one frame may hold.
inline constexpr std::size_t largestFrame = std::size_t{16} << 20;

/// One frame, with a checksum.
std::string compress(std::string_view bytes);
/// Throws Damaged.
std::string decompress(std::string_view frame);

} // namespace cachestorm
