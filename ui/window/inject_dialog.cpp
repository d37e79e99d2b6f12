#include "ui/window/inject_dialog.h"

#include "core/scenario/limits.h"
#include "ui/text/language.h"
#include "ui/widgets/controls.h"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QSpinBox>

namespace cachestorm {

InjectDialog::InjectDialog(std::shared_ptr<const Run> run, QWidget* parent)
    : QDialog(parent), m_run(std::move(run)), m_form(new QFormLayout(this)), m_what(new QComboBox),
      m_variant(new QComboBox), m_step(new QComboBox), m_node(new QSpinBox), m_count(new QSpinBox),
      m_amount(new QLineEdit), m_length(new QLineEdit), m_help(plainLabel({}, Role::Muted)) {
    setWindowTitle(tr("Inject"));
    setMinimumWidth(480);
    for (const ManualEvent& injection : m_injections) {
        m_what->addItem(injection.label);
    }
    m_what->setObjectName("what");
    m_what->setMaxVisibleItems(m_what->count());
    m_variant->setObjectName("variant");
    m_variant->addItem(tr("Every variant that it suits"));
    for (const Analysis& variant : m_run->variants()) {
        m_variant->addItem(QString::fromStdString(variant.variant().name));
    }
    listSteps();
    m_node->setSpecialValueText(tr("The holder's"));
    m_length->setObjectName("length");
    m_length->setPlaceholderText(tr("To the end of the run"));
    m_help->setMinimumHeight(2 * fontMetrics().lineSpacing());

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Inject"), QDialogButtonBox::AcceptRole);
    m_form->addRow(tr("What"), m_what);
    m_form->addRow(tr("In"), m_variant);
    m_form->addRow(tr("When"), m_step);
    m_form->addRow(tr("Node"), m_node);
    m_form->addRow(tr("How many"), m_count);
    m_form->addRow(tr("To"), m_amount);
    m_form->addRow(tr("For"), m_length);
    m_form->addRow(m_help);
    m_form->addRow(buttons);

    connect(buttons, &QDialogButtonBox::accepted, this, &InjectDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &InjectDialog::reject);
    connect(m_what, &QComboBox::currentIndexChanged, this, &InjectDialog::suggest);
    connect(m_step, &QComboBox::currentIndexChanged, this,
            [this](int index) { m_node->setEnabled(index == 0); });
    suggest();
}

void InjectDialog::listSteps() {
    m_step->setObjectName("step");
    m_step->addItem(tr("Now"));
    for (const auto& [step, text] : {
             std::pair{Step::Missed, tr("When a request misses the cache")},
             {Step::LockSet, tr("Between the lock's SETNX and EXPIRE")},
             {Step::Locked, tr("When a request gets the lock")},
             {Step::Counted, tr("Between the limiter's INCR and EXPIRE")},
             {Step::Loaded, tr("When a request has loaded the row")},
             {Step::Filled, tr("When a request has filled the cache")},
             {Step::UnlockChecked, tr("Between the unlock's GET and DEL")},
             {Step::Unlocked, tr("When a request has unlocked")},
         }) {
        m_step->addItem(text, static_cast<int>(step));
    }
}

Event InjectDialog::suggestion() const {
    return m_injections.at(static_cast<std::size_t>(m_what->currentIndex()))
        .sizedFor(latestSettings(*m_run, chosenVariant()));
}

void InjectDialog::suggest() {
    const Event suggested = suggestion();
    const EventKind action = suggested.kind;
    m_node->setMaximum(
        static_cast<int>(std::ranges::max(latestSettings(*m_run), {}, [](const Settings& settings) {
                             return settings.app.nodes;
                         }).app.nodes));
    m_count->setRange(1, action == EventKind::KillRedis ? redlockServers
                                                        : static_cast<int>(limits::burst));
    m_count->setValue(static_cast<int>(suggested.count));
    m_amount->setText(QString::fromStdString(formatValue(suggested.to)));
    m_length->setText(suggested.length ? QString::fromStdString(formatValue(*suggested.length))
                                       : QString());
    m_form->setRowVisible(m_node, hitsNode(action));
    m_form->setRowVisible(m_count, action == EventKind::Burst || action == EventKind::KillRedis);
    m_form->setRowVisible(m_amount, action == EventKind::Set || action == EventKind::Skew);
    m_form->setRowVisible(m_length, suggested.length.has_value());
    m_help->setText(m_injections.at(static_cast<std::size_t>(m_what->currentIndex())).help);
    setRole(m_help, Role::Muted);
}

Event InjectDialog::chosenEvent() const {
    Event chosen = suggestion();
    chosen.count = m_count->value();
    if (m_step->currentIndex() > 0) {
        chosen.step = static_cast<Step>(m_step->currentData().toInt());
    } else if (hitsNode(chosen.kind)) {
        chosen.node = static_cast<NodeId>(m_node->value());
    }
    if (chosen.kind == EventKind::Set) {
        chosen.to = settingNamed(chosen.key).parse(m_amount->text().toStdString());
    } else if (chosen.kind == EventKind::Skew) {
        chosen.to = parseDuration(m_amount->text().toStdString());
    }
    chosen.length.reset();
    if (const QString length = m_length->text().trimmed(); !length.isEmpty()) {
        chosen.length = parseDuration(length.toStdString());
    }
    // The length that is offered suits a node, but a writer that dies stays dead.
    if (!lasts(chosen)) {
        chosen.length.reset();
    }
    return chosen;
}

std::optional<std::size_t> InjectDialog::chosenVariant() const {
    const int index = m_variant->currentIndex();
    return index > 0 ? std::optional<std::size_t>(index - 1) : std::nullopt;
}

void InjectDialog::accept() {
    try {
        static_cast<void>(chosenEvent());
        QDialog::accept();
    } catch (const Error& error) {
        m_help->setText(toQString(error.message()));
        setRole(m_help, Role::Error);
    }
}

} // namespace cachestorm
