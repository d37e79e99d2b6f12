#include "ui/panels/settings_panel.h"

#include "ui/panels/entry_list.h"
#include "ui/panels/setting_row.h"
#include "ui/panels/variant_chooser.h"
#include "ui/text/language.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>
#include <QScrollBar>

namespace cachestorm {

SettingsPanel::SettingsPanel(Session& session)
    : m_session(session), m_variants(new VariantChooser(session)), m_search(new QLineEdit),
      m_scroll(new QScrollArea), m_nothingFound(plainLabel(tr("No setting matches."), Role::Muted)),
      m_toggle(quietButton({}, Role::Link)), m_entries(new EntryList(session)) {
    m_search->setObjectName("settingSearch");
    m_search->setPlaceholderText(tr("Search the settings"));
    m_search->setClearButtonEnabled(true);
    m_toggle->setObjectName("allSettings");
    m_scroll->setWidget(makeForm());
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::NoFocus);
    m_scroll->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

    auto* head = new QVBoxLayout;
    head->setContentsMargins(12, 8, 12, 0);
    head->setSpacing(8);
    head->addWidget(m_variants);
    head->addWidget(m_search);
    auto* restartNote = new ElidedLabel(Role::Muted);
    restartNote->setText(tr("↻ restarts the storm"));
    auto* foot = new QHBoxLayout;
    foot->setContentsMargins(10, 0, 12, 4);
    foot->addWidget(m_toggle);
    foot->addStretch();
    foot->addWidget(restartNote);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(4);
    layout->addLayout(head);
    layout->addWidget(m_scroll, 1);
    layout->addLayout(foot);

    connect(m_toggle, &QPushButton::clicked, this, [this] { setListingAll(!m_listingAll); });
    connect(m_search, &QLineEdit::textChanged, this, &SettingsPanel::refresh);
    connect(m_variants, &VariantChooser::chosenChanged, this, &SettingsPanel::dropTyping);
    connect(&session.document(), &ScenarioDocument::changed, this, &SettingsPanel::refresh);
    connect(&session.view(), &ViewState::settingsChanged, this, [this] { setListingAll(false); });
    setListingAll(false);
}

QWidget* SettingsPanel::makeForm() {
    const auto apply = [this](const Setting& setting, const Value& value) {
        m_session.setValue(setting, value, m_variants->chosen());
    };
    for (const Setting& setting : settingTable()) {
        const QString title = toQString(setting.group).toUpper();
        auto group = std::ranges::find(m_groups, title,
                                       [](const Group& made) { return made.title->text(); });
        if (group == m_groups.end()) {
            group = m_groups.insert(group, {plainLabel(title, Role::Section), {}});
        }
        group->rows.push_back(new SettingRow(setting, apply));
        connect(group->rows.back(), &SettingRow::left, this, &SettingsPanel::left);
    }

    auto* form = new QWidget;
    auto* layout = new QVBoxLayout(form);
    layout->setContentsMargins(12, 0, 12, 8);
    layout->setSpacing(4);
    for (const Group& group : m_groups) {
        group.title->setContentsMargins(0, 8, 0, 0);
        layout->addWidget(group.title);
        for (SettingRow* row : group.rows) {
            layout->addWidget(row);
        }
    }
    layout->addWidget(m_nothingFound);
    layout->addWidget(m_entries);
    layout->addStretch();
    return form;
}

void SettingsPanel::search(const QString& text) {
    setListingAll(true);
    m_search->setText(text);
}

bool SettingsPanel::event(QEvent* event) {
    const bool key = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    if (!key || static_cast<QKeyEvent*>(event)->key() != Qt::Key_Escape || !m_search->hasFocus()) {
        return QWidget::event(event);
    }
    if (event->type() == QEvent::KeyPress) {
        setListingAll(false);
    }
    event->accept();
    return true;
}

void SettingsPanel::setListingAll(bool all) {
    if (!all && m_search->hasFocus()) {
        Q_EMIT left();
    }
    m_listingAll = all;
    m_toggle->setText(all ? tr("Fewer settings") : tr("All settings…"));
    m_search->setVisible(all);
    m_search->clear();
    if (all) {
        m_search->setFocus();
    }
    m_scroll->verticalScrollBar()->setValue(0);
    refresh();
}

void SettingsPanel::refresh() {
    const std::span<const Variant> all = m_session.document().variants();
    const std::optional<std::size_t> chosen = m_variants->chosen();
    bool anyListed = false;
    for (const Group& group : m_groups) {
        bool groupListed = false;
        for (SettingRow* row : group.rows) {
            row->showValues(chosen ? all.subspan(*chosen, 1) : all);
            const bool listed = m_listingAll ? row->matches(m_search->text()) : isFeatured(*row);
            row->setExplained(m_listingAll);
            row->setVisible(listed);
            groupListed |= listed;
        }
        group.title->setVisible(groupListed);
        anyListed |= groupListed;
    }
    m_nothingFound->setVisible(!anyListed);
    m_entries->showEntries(chosen);
    m_entries->setVisible(m_search->text().isEmpty() &&
                          (m_listingAll || m_session.view().settings().empty()));
}

void SettingsPanel::confirmTyping() {
    for (SettingRow* row : findChildren<SettingRow*>()) {
        row->confirmTyping();
    }
}

void SettingsPanel::dropTyping() {
    for (SettingRow* row : findChildren<SettingRow*>()) {
        row->dropTyping();
    }
    refresh();
}

bool SettingsPanel::isFeatured(const SettingRow& row) const {
    const Setting& setting = row.setting();
    if (const auto& wanted = m_session.view().settings(); !wanted.empty()) {
        return std::ranges::count(wanted, setting.name) > 0;
    }
    const Scenario& scenario = m_session.document().scenario();
    const auto sets = [&](const Layer& layer) { return layer.settings.contains(setting.name); };
    const bool chosen = sets(scenario.shared) || std::ranges::any_of(scenario.variants, sets);
    return (chosen && setting.perVariant) || (setting.common && row.matters());
}

} // namespace cachestorm
