#include "ui/panels/variant_chooser.h"

#include "ui/text/language.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QInputDialog>
#include <QMenu>
#include <QToolButton>

namespace cachestorm {

VariantChooser::VariantChooser(Session& session) : m_session(session), m_list(new QComboBox) {
    m_list->setObjectName("editedVariant");
    m_list->setAccessibleName(tr("Whose settings are edited"));
    m_list->setToolTip(m_list->accessibleName());
    m_list->setFocusPolicy(Qt::TabFocus);
    m_list->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    auto* menu = new QMenu(this);
    auto* button = new QToolButton;
    button->setObjectName("variants");
    button->setText(tr("Variants"));
    button->setFocusPolicy(Qt::TabFocus);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(menu);

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(8);
    layout->addWidget(m_list, 1);
    layout->addWidget(button);

    connect(menu, &QMenu::aboutToShow, this, [this, menu] { fillMenu(*menu); });
    connect(m_list, &QComboBox::activated, this, &VariantChooser::chosenChanged);
    connect(&session.document(), &ScenarioDocument::changed, this, &VariantChooser::listVariants);
    connect(&session, &Session::loaded, this, [this] { choose({}); });
    listVariants();
}

std::optional<std::size_t> VariantChooser::chosen() const {
    const int index = m_list->currentIndex();
    return index > 0 ? std::optional<std::size_t>(index - 1) : std::nullopt;
}

void VariantChooser::listVariants() {
    const int current = m_list->currentIndex();
    m_list->clear();
    m_list->addItem(tr("All variants"));
    for (const Variant& variant : m_session.document().variants()) {
        m_list->addItem(QString::fromStdString(variant.name));
    }
    m_list->setCurrentIndex(current > 0 && current < m_list->count() ? current : 0);
}

void VariantChooser::choose(std::optional<std::size_t> variant) {
    m_list->setCurrentIndex(variant ? static_cast<int>(*variant) + 1 : 0);
    Q_EMIT chosenChanged();
}

void VariantChooser::fillMenu(QMenu& menu) {
    const std::vector<Variant>& variants = m_session.document().variants();
    const bool room = variants.size() < ScenarioDocument::mostVariants;
    menu.clear();
    menu.addAction(tr("Add a variant"), this, [this] { add({}); })->setEnabled(room);
    for (std::size_t i = 0; i < variants.size(); ++i) {
        const QString name = withoutMnemonic(QString::fromStdString(variants[i].name));
        menu.addSeparator();
        menu.addAction(tr("Copy “%1”").arg(name), this, [this, i] { add(i); })->setEnabled(room);
        menu.addAction(tr("Rename “%1”…").arg(name), this, [this, i] { rename(i); });
        menu.addAction(tr("Remove “%1”").arg(name), this, [this, i] { remove(i); })
            ->setEnabled(variants.size() > 1);
    }
}

void VariantChooser::add(std::optional<std::size_t> original) {
    if (m_session.attempt([&] { m_session.document().addVariant(original); })) {
        choose(m_session.document().variants().size() - 1);
        m_session.restartIfLive();
    }
}

void VariantChooser::rename(std::size_t variant) {
    QInputDialog dialog(this);
    dialog.setWindowTitle(tr("Rename the variant"));
    dialog.setLabelText(tr("Its name from the next run on:"));
    dialog.findChild<QLabel*>()->setTextFormat(Qt::PlainText);
    dialog.setTextValue(QString::fromStdString(m_session.document().variants().at(variant).name));
    while (dialog.exec() == QDialog::Accepted) {
        try {
            m_session.document().renameVariant(variant, dialog.textValue());
            return;
        } catch (const Error& error) {
            dialog.setLabelText(toQString(error.message()));
        }
    }
}

void VariantChooser::remove(std::size_t variant) {
    if (m_session.attempt([&] { m_session.document().removeVariant(variant); })) {
        choose({});
        m_session.restartIfLive();
    }
}

} // namespace cachestorm
