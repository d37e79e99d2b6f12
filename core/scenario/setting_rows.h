#pragma once

#include "core/scenario/limits.h"
#include "core/scenario/setting_table.h"
#include "core/text/words.h"

#include <cassert>

namespace cachestorm {

/// Writes the table of settings: `add` begins a row, and the other methods finish it.
class SettingRows {
public:
    using Condition = bool (*)(const Settings&);

    /// The rows that follow are in this group, and matter only under this condition.
    void group(Message label, Condition matters = always);

    /// An enum's row needs `choices`, with the enum's names in their order.
    template <typename Section, typename Member>
    SettingRows& add(const char* name, Member Section::* member, const Message& label,
                     const Message& help) {
        Setting& row = begin(name, label, help);
        if constexpr (std::is_enum_v<Member>) {
            row.type = SettingType::Choice;
            m_bindChoices = [member](Setting& choice) {
                const auto names = namesIn(choice.choices);
                assert(names == namesOf<Member>());
                choice.get = [=](const Settings& all) -> Value {
                    return names.at(static_cast<std::size_t>(sectionOf<Section>(all).*member));
                };
                choice.set = [=](Settings& all, const Value& value) {
                    sectionOf<Section>(all).*member =
                        static_cast<Member>(indexOfName(std::get<std::string>(value), names,
                                                        Message::tr("\"%1\" is not a choice.")));
                };
            };
        } else {
            row.type = static_cast<SettingType>(Value(Member{}).index());
            row.get = [=](const Settings& all) -> Value { return sectionOf<Section>(all).*member; };
            row.set = [=](Settings& all, const Value& value) {
                sectionOf<Section>(all).*member = std::get<Member>(value);
            };
        }
        return *this;
    }

    SettingRows& allowed(double low, double high);
    /// A duration of at least this many seconds.
    SettingRows& from(double low) { return allowed(low, toSeconds(limits::timeSpan)); }
    SettingRows& usual(double low, double high);
    SettingRows& choices(std::vector<Choice> all);
    /// From a table of traits.
    template <typename Traits> SettingRows& choicesFrom(std::span<const Traits> table) {
        std::vector<Choice> all;
        for (const Traits& row : table) {
            all.push_back({nameOf(row.kind), row.label});
        }
        return choices(std::move(all));
    }
    SettingRows& live();
    SettingRows& common();
    SettingRows& sharedOnly();
    SettingRows& when(Condition matters);

    std::vector<Setting> take() { return std::move(m_rows); }

private:
    static bool always(const Settings& /*settings*/) { return true; }

    template <typename Section, typename All> static auto& sectionOf(All& all) {
        using Wanted = std::conditional_t<std::is_const_v<All>, const Section, Section>;
        return std::get<Wanted&>(std::tie(all, all.traffic, all.app, all.database, all.cache,
                                          all.lock, all.limiter, all.breaker, all.redis));
    }

    Setting& begin(const char* name, const Message& label, const Message& help);

    std::vector<Setting> m_rows;
    Message m_group;
    Condition m_groupMatters = always;
    std::function<void(Setting&)> m_bindChoices;
};

/// The run, its traffic, the application and the database.
void addSystemSettings(SettingRows& rows);
/// The cache, the lock, the limiter, the breaker and Redis.
void addDefenceSettings(SettingRows& rows);

} // namespace cachestorm
