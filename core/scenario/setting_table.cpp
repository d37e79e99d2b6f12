#include "core/scenario/setting_table.h"

#include "core/scenario/setting_rows.h"

namespace cachestorm {

void SettingRows::group(Message label, Condition matters) {
    m_group = std::move(label);
    m_groupMatters = matters;
}

Setting& SettingRows::begin(const char* name, const Message& label, const Message& help) {
    return m_rows.emplace_back(Setting{
        .name = name, .group = m_group, .label = label, .help = help, .matters = m_groupMatters});
}

SettingRows& SettingRows::allowed(double low, double high) {
    m_rows.back().allowed = {low, high};
    return usual(low, high);
}

SettingRows& SettingRows::usual(double low, double high) {
    m_rows.back().usual = {low, high};
    return *this;
}

SettingRows& SettingRows::choices(std::vector<Choice> all) {
    m_rows.back().choices = std::move(all);
    m_bindChoices(m_rows.back());
    return *this;
}

SettingRows& SettingRows::live() {
    m_rows.back().live = true;
    return *this;
}

SettingRows& SettingRows::common() {
    m_rows.back().common = true;
    return *this;
}

SettingRows& SettingRows::sharedOnly() {
    m_rows.back().perVariant = false;
    return *this;
}

SettingRows& SettingRows::when(Condition matters) {
    m_rows.back().matters = [inGroup = m_groupMatters, matters](const Settings& settings) {
        return inGroup(settings) && matters(settings);
    };
    return *this;
}

std::span<const Setting> settingTable() {
    static const std::vector<Setting> table = [] {
        SettingRows rows;
        addSystemSettings(rows);
        addDefenceSettings(rows);
        return rows.take();
    }();
    return table;
}

const Setting& settingNamed(std::string_view name) {
    static const std::vector<std::string> names = namesIn(settingTable());
    return settingTable()[indexOfName(name, names, Message::tr("There is no setting \"%1\"."))];
}

} // namespace cachestorm
