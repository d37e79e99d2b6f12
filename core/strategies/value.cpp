#include "core/strategies/value.h"

#include <fmt/compile.h>
#include <nlohmann/json.hpp>

namespace cachestorm {

std::string encodeValue(KeyId key, const Cached& value) {
    if (value.state == Cached::State::NoRow) {
        return "null";
    }
    std::string json = fmt::format(
        FMT_COMPILE(
            R"({{"id":{0},"name":"Product {0}","summary":"The item that everybody wants today","version":{1})"),
        raw(key), value.version);
    if (value.expireAt != 0) {
        json += fmt::format(FMT_COMPILE(R"(,"expireAt":{})"), value.expireAt);
    }
    if (value.loadMs != 0) {
        json += fmt::format(FMT_COMPILE(R"(,"loadMs":{})"), value.loadMs);
    }
    return json + '}';
}

Cached ValueDecoder::parse(const std::string& bytes) {
    try {
        const auto json = nlohmann::json::parse(bytes);
        if (json.is_null()) {
            return {Cached::State::NoRow};
        }
        return {Cached::State::Row, json.at("version").get<std::uint32_t>(),
                json.value("expireAt", std::int64_t{0}), json.value("loadMs", 0.0)};
    } catch (const nlohmann::json::exception&) {
        return {Cached::State::Miss};
    }
}

} // namespace cachestorm
