#include "core/wire/key_learner.h"

#include "core/text/words.h"

#include <algorithm>
#include <tuple>

namespace cachestorm {
namespace {

constexpr std::size_t mostFamilies = 256;
constexpr std::size_t mostReadNames = 100'000;
constexpr std::size_t mostExpectedIds = 16;
constexpr std::hash<std::string_view> hashOfName;

bool isDigit(char character) {
    return character >= '0' && character <= '9';
}

bool isInWord(char character) {
    return isDigit(character) || (character >= 'a' && character <= 'z') ||
           (character >= 'A' && character <= 'Z');
}

/// The last place where `id` stands in `name` and is not part of a longer number.
std::string_view placeOf(std::string_view id, std::string_view name) {
    std::string_view found;
    for (std::size_t at = name.find(id); at != std::string_view::npos; at = name.find(id, at + 1)) {
        const std::size_t end = at + id.size();
        const bool endsWord = end == name.size() || !isInWord(name[end]);
        const bool startsWord = at == 0 || !isInWord(name[at - 1]);
        if (endsWord && (startsWord || (found.empty() && !isDigit(name[at - 1])))) {
            found = name.substr(at, id.size());
        }
    }
    return found;
}

/// A UUID, or else the last number, the last word with a digit, or what follows the last colon.
std::string_view likelyId(std::string_view name) {
    constexpr std::size_t uuidLength = 36;
    std::string_view number;
    std::string_view mixed;
    for (std::size_t start = 0, end = 0; start < name.size(); start = ++end) {
        if (const std::string_view uuid = name.substr(start, uuidLength);
            uuid.size() == uuidLength && uuid[8] == '-' && uuid[13] == '-' && uuid[23] == '-') {
            return uuid;
        }
        while (end < name.size() && isInWord(name[end])) {
            ++end;
        }
        const std::string_view word = name.substr(start, end - start);
        const auto firstDigit =
            static_cast<std::size_t>(std::ranges::find_if(word, isDigit) - word.begin());
        if (firstDigit < word.size()) {
            const bool endsInNumber = std::ranges::all_of(word.substr(firstDigit), isDigit);
            (firstDigit == 0 && endsInNumber ? number : mixed) =
                endsInNumber ? word.substr(firstDigit) : word;
        }
    }
    if (!number.empty() || !mixed.empty()) {
        return number.empty() ? mixed : number;
    }
    const std::size_t colon = name.rfind(':');
    return colon == std::string_view::npos ? "" : name.substr(colon + 1);
}

bool isCalledLock(std::string_view name) {
    const std::string lower = folded(name);
    const std::size_t lock = lower.find("lock");
    const bool inOtherWord =
        lock != std::string::npos && lock > 0 && (lower[lock - 1] == 'b' || lower[lock - 1] == 'c');
    return (lock != std::string::npos && !inOtherWord) || lower.find("mutex") != std::string::npos;
}

} // namespace

void KeyLearner::expectId(std::string id) {
    if (!id.empty() && std::ranges::count(m_expectedIds, id) == 0) {
        m_expectedIds.push_back(std::move(id));
        if (m_expectedIds.size() > mostExpectedIds) {
            m_expectedIds.pop_front();
        }
    }
}

std::string_view KeyLearner::idIn(std::string_view name) const {
    name = plainName(name);
    for (const std::string& id : m_expectedIds) {
        if (const std::string_view place = placeOf(id, name); !place.empty()) {
            return place;
        }
    }
    return likelyId(name);
}

void KeyLearner::take(const Executed& command, std::span<const Effect> effects) {
    if (m_readNames.size() > mostReadNames ||
        m_readIds.size() + m_lockedIds.size() > mostReadNames) {
        m_lockedIds.clear();
        m_readNames.clear();
        m_readIds.clear();
    }
    for (std::size_t i = 0; i < effects.size(); ++i) {
        const Effect& effect = effects[i];
        if (effect.kind == Effect::Kind::Read && !command.isScript()) {
            if (m_readNames.insert(hashOfName(effect.name)).second) {
                m_readIds.insert(hashOfName(idIn(effect.name)));
            }
        } else if (effect.writes() || effect.kind == Effect::Kind::Delete) {
            // A script makes its own condition, by looking first.
            const bool looked =
                i > 0 && effects[i - 1].reads() && effects[i - 1].name == effect.name;
            noteChange(effect, effect.isClaim() || (looked && effect.writes()));
        }
    }
}

void KeyLearner::noteChange(const Effect& effect, bool claims) {
    const bool wasRead = m_readNames.erase(hashOfName(effect.name)) > 0;
    const bool deletes = effect.kind == Effect::Kind::Delete;
    // Each of Redisson's unlocks leaves a note of its own, under a new name.
    if ((!wasRead && !claims && !deletes) || effect.name.starts_with("redisson_unlock_latch")) {
        return;
    }
    const std::string_view id = idIn(effect.name);
    KeyPattern pattern(effect.name, id);
    std::string text = pattern.nameFor("{id}");
    auto found = m_families.find(text);
    if (found == m_families.end()) {
        if (deletes || m_families.size() >= mostFamilies) {
            return;
        }
        found = m_families
                    .emplace(std::move(text), Family{.pattern = std::move(pattern),
                                                     .firstName = std::string(effect.name),
                                                     .calledLock = isCalledLock(effect.name)})
                    .first;
    }
    Family& family = found->second;
    const auto kindOf = [&] {
        return std::tuple(family.mayBeCache(), family.mayBeLock(), family.manyNames,
                          family.filledUnderLock);
    };
    const auto before = kindOf();
    family.manyNames = family.manyNames || effect.name != family.firstName;
    family.released = family.released || deletes;
    family.fills += wasRead && !deletes ? 1 : 0;
    family.plainlyWritten = family.plainlyWritten || (!claims && !deletes);
    family.filledUnderLock = family.filledUnderLock || (wasRead && !claims && !deletes &&
                                                        m_lockedIds.contains(hashOfName(id)));
    family.claims += claims ? 1 : 0;
    if (claims) {
        m_lockedIds.insert(hashOfName(id));
    } else if (deletes && family.claims > 0) {
        m_lockedIds.erase(hashOfName(id));
    }
    family.claimsOfReadIds += claims && !wasRead && m_readIds.contains(hashOfName(id)) ? 1 : 0;
    if (constexpr std::uint64_t period = 64; ++m_changes % period == 0 || kindOf() != before) {
        choose();
    }
}

void KeyLearner::choose() {
    const auto best = [this](auto rankOf) -> const Family* {
        const auto found = std::ranges::max_element(
            m_families, {}, [&](const auto& entry) { return rankOf(entry.second); });
        return found != m_families.end() && std::get<0>(rankOf(found->second)) ? &found->second
                                                                               : nullptr;
    };
    const auto isExpected = [this](const Family& family) {
        return std::ranges::count(m_expectedIds,
                                  family.pattern.idIn(family.firstName).value_or("")) > 0;
    };
    m_best = m_fixed;
    if (m_best.cache.empty()) {
        const Family* cache = best([&](const Family& family) {
            return std::tuple(family.mayBeCache() && !m_fixed.lock.idIn(family.firstName),
                              isExpected(family), family.filledUnderLock, family.plainlyWritten,
                              family.fills);
        });
        m_best.cache = cache == nullptr ? KeyPattern() : cache->pattern;
    }
    if (m_best.lock.empty()) {
        const Family* lock = best([&](const Family& family) {
            const bool isCache = family.fills > 0 && m_best.cache.idIn(family.firstName);
            return std::tuple(family.mayBeLock() && !isCache, family.claimsOfReadIds > 0,
                              family.calledLock, family.claims);
        });
        if (lock != nullptr) {
            const std::string_view id = lock->pattern.idIn(lock->firstName).value_or("");
            const bool perKey =
                lock->manyNames || lock->claimsOfReadIds > 0 || std::ranges::any_of(id, isDigit);
            m_best.lock = perKey ? lock->pattern : KeyPattern(lock->firstName, "");
        }
    }
}

void KeyLearner::fix() {
    if (m_fixed.cache != m_best.cache || m_fixed.lock != m_best.lock) {
        choose();
        m_fixed = m_best;
    }
}

std::vector<std::string> KeyLearner::others() const {
    std::vector<std::string> texts;
    for (const auto& [text, family] : m_families) {
        const bool followed =
            m_best.cache.idIn(family.firstName) || m_best.lock.idIn(family.firstName);
        if (!followed && (family.mayBeCache() || family.mayBeLock())) {
            texts.push_back(family.pattern.text());
        }
    }
    return texts;
}

} // namespace cachestorm
