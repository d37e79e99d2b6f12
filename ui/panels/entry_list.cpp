#include "ui/panels/entry_list.h"

#include "ui/text/caption.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QPushButton>

namespace cachestorm {

EntryList::EntryList(Session& session) : m_session(session) {
    (new QVBoxLayout(this))->setContentsMargins({});
}

void EntryList::showEntries(std::optional<std::size_t> variant) {
    Scenario scenario = m_session.document().scenario();
    // Dragging a slider changes no entry, and must not make the rows anew.
    scenario.shared.settings.clear();
    for (Layer& layer : scenario.variants) {
        layer.settings.clear();
    }
    if (scenario.variants.empty()) {
        variant.reset();
    }
    if (m_shown == scenario && m_variant == variant) {
        return;
    }
    m_shown = std::move(scenario);
    m_variant = variant;
    if (m_rows != nullptr) {
        // One of its buttons may be what led here.
        m_rows->hide();
        m_rows->deleteLater();
    }
    m_rows = new QWidget;
    auto* rows = new QVBoxLayout(m_rows);
    rows->setContentsMargins({});
    rows->setSpacing(2);
    addSection<EventDialog>(tr("EVENTS"), tr("Add an event…"), &Layer::events);
    addSection<ExpectationDialog>(tr("EXPECTATIONS"), tr("Add an expectation…"),
                                  &Layer::expectations);
    layout()->addWidget(m_rows);
}

template <typename Dialog, typename Entry>
void EntryList::addSection(const QString& title, const QString& adding,
                           std::vector<Entry> Layer::* entries) {
    // A scenario may have thousands, which the text editor shows better.
    constexpr std::size_t mostRows = 40;
    QLabel* heading = plainLabel(title, Role::Section);
    heading->setContentsMargins(0, 8, 0, 0);
    m_rows->layout()->addWidget(heading);
    const auto open = [this](EntryPlace place) { Dialog(m_session, place, window()).exec(); };
    std::vector<std::optional<std::size_t>> layers{std::nullopt};
    for (std::size_t i = 0; i < m_shown->variants.size(); ++i) {
        if (m_variant.value_or(i) == i) {
            layers.emplace_back(i);
        }
    }
    std::size_t count = 0;
    for (const auto variant : layers) {
        const std::vector<Entry>& listed = layerAt(*m_shown, variant).*entries;
        for (std::size_t i = 0; i < listed.size(); ++i) {
            if (++count > mostRows) {
                continue;
            }
            const QString text = summaryOf(listed[i]);
            const auto remove = [this, variant, entries, i] {
                Scenario edited = m_session.document().scenario();
                std::vector<Entry>& own = layerAt(edited, variant).*entries;
                own.erase(own.begin() + static_cast<std::ptrdiff_t>(i));
                m_session.document().edit(std::move(edited));
                m_session.restartIfLive();
            };
            addRow(
                variant ? tr("%1: %2").arg(
                              Caption::name(m_session.document().variants()[*variant].name), text)
                        : text,
                [=] { open({variant, i}); }, remove);
        }
    }
    if (count > mostRows) {
        m_rows->layout()->addWidget(
            plainLabel(tr("The scenario’s text has %1 more.").arg(count - mostRows), Role::Muted));
    }
    QPushButton* add = quietButton(adding, Role::Link);
    connect(add, &QPushButton::clicked, this, [this, open] { open({m_variant, {}}); });
    m_rows->layout()->addWidget(add);
    m_rows->layout()->setAlignment(add, Qt::AlignLeft);
}

void EntryList::addRow(const QString& text, const std::function<void()>& change,
                       const std::function<void()>& remove) {
    auto* row = new QWidget;
    auto* line = new QHBoxLayout(row);
    line->setContentsMargins({});
    line->setSpacing(4);
    QLabel* label = plainLabel(text);
    label->setMinimumWidth(1);
    line->addWidget(label, 1);
    const auto addButton = [&](const QString& name, const QString& spoken,
                               const std::function<void()>& act) {
        QPushButton* button = quietButton(name, Role::Link);
        button->setAccessibleName(spoken.arg(text));
        connect(button, &QPushButton::clicked, this, act);
        line->addWidget(button);
    };
    addButton(tr("Edit"), tr("Edit %1"), change);
    addButton("×", tr("Remove %1"), remove);
    m_rows->layout()->addWidget(row);
}

} // namespace cachestorm
