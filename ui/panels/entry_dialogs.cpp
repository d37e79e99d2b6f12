#include "ui/panels/entry_dialogs.h"

#include "core/scenario/event_table.h"
#include "core/scenario/limits.h"
#include "core/scenario/setting_table.h"
#include "ui/text/caption.h"
#include "ui/text/language.h"
#include "ui/widgets/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>

#include <algorithm>

namespace cachestorm {
namespace {

constexpr int metricChoices = metricCount;

QString labelOfKind(EventKind kind) {
    const std::map<EventKind, QString> general{
        {EventKind::Burst, EventDialog::tr("A burst of requests")},
        {EventKind::Set, EventDialog::tr("Change a setting")},
        {EventKind::Evict, EventDialog::tr("Evict a key")},
        {EventKind::Drop, EventDialog::tr("Lose a message")},
        {EventKind::Skew, EventDialog::tr("Put a clock wrong")}};
    return general.contains(kind) ? general.at(kind) : toQString(describe(Event{.kind = kind}));
}

QString typedForm(const Value& value) {
    return QString::fromStdString(formatValue(value));
}

/// A changed entry keeps its place in the file.
template <typename Entry>
void moveEntry(std::vector<Entry>& from, std::optional<std::size_t> index, std::vector<Entry>& to,
               Entry entry) {
    if (index && &from == &to) {
        to.at(*index) = std::move(entry);
        return;
    }
    if (index) {
        from.erase(from.begin() + static_cast<std::ptrdiff_t>(*index));
    }
    to.push_back(std::move(entry));
}

} // namespace

Layer& layerAt(Scenario& scenario, std::optional<std::size_t> variant) {
    return variant ? scenario.variants.at(*variant) : scenario.shared;
}

QString summaryOf(const Event& event) {
    QStringList parts{Caption::duration(event.at), toQString(describe(event))};
    if (event.step) {
        parts << EventDialog::tr("at the step %1").arg(QString::fromStdString(nameOf(*event.step)));
    }
    if (event.node != NodeId::None) {
        parts << Caption::node(event.node);
    }
    if (event.length) {
        parts << Caption::tr("for %1").arg(Caption::duration(*event.length));
    }
    return parts.join(" · ");
}

QString summaryOf(const Expectation& expectation) {
    const QString text = QString::fromStdString(expectation.text());
    if (expectation.finding) {
        return (expectation.low > 0 ? ExpectationDialog::tr("%1 is found")
                                    : ExpectationDialog::tr("%1 is not found"))
            .arg(text);
    }
    const QString limit = text.startsWith('<') || text.startsWith('>') ? text : "= " + text;
    return toQString(infoOf(expectation.metric).label) + ' ' +
           QString(limit).replace(' ', QChar::Nbsp);
}

EntryDialog::EntryDialog(Session& session, EntryPlace place, QWidget* parent)
    : QDialog(parent), m_session(session), m_place(place), m_form(new QFormLayout(this)),
      m_variant(new QComboBox), m_help(plainLabel({}, Role::Muted)) {
    setMinimumWidth(Theme::current().px(500));
    m_help->setObjectName("help");
    m_help->setMinimumHeight(3 * fontMetrics().lineSpacing());
    m_variant->setObjectName("variant");
    m_variant->addItem(tr("Every variant"));
    const ScenarioDocument& document = session.document();
    for (std::size_t i = 0; i < document.scenario().variants.size(); ++i) {
        m_variant->addItem(Caption::name(document.variants()[i].name));
    }
    m_variant->setCurrentIndex(place.variant ? static_cast<int>(*place.variant) + 1 : 0);
    m_form->addRow(tr("In"), m_variant);
    m_form->setRowVisible(m_variant, m_variant->count() > 1);
}

void EntryDialog::finishForm() {
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    m_form->addRow(m_help);
    m_form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &EntryDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &EntryDialog::reject);
}

void EntryDialog::showHelp(const Message& help) {
    m_help->setText(toQString(help));
    setRole(m_help, Role::Muted);
}

void EntryDialog::accept() {
    try {
        Scenario edited = m_session.document().scenario();
        const int chosen = m_variant->currentIndex();
        write(layerAt(edited, m_place.variant),
              layerAt(edited, chosen > 0 ? std::optional<std::size_t>(chosen - 1) : std::nullopt));
        if (edited != m_session.document().scenario()) {
            m_session.document().edit(std::move(edited));
            m_session.restartIfLive();
        }
        QDialog::accept();
    } catch (const Error& error) {
        m_help->setText(toQString(error.message()));
        setRole(m_help, Role::Error);
    }
}

EventDialog::EventDialog(Session& session, EntryPlace place, QWidget* parent)
    : EntryDialog(session, place, parent), m_kind(new QComboBox), m_at(new QLineEdit),
      m_step(new QComboBox), m_node(new QSpinBox), m_count(new QSpinBox), m_setting(new QComboBox),
      m_to(new QLineEdit), m_all(new QCheckBox(tr("Every key, not only the hot one"))),
      m_evicted(new QComboBox), m_dropped(new QComboBox), m_over(new QLineEdit),
      m_length(new QLineEdit) {
    setWindowTitle(tr("Event"));
    for (const EventInfo& info : eventTable()) {
        m_kind->addItem(labelOfKind(info.kind), raw(info.kind));
    }
    m_kind->setMaxVisibleItems(m_kind->count());
    m_step->addItem(tr("None: it happens at that time"));
    for (const TriggerInfo& trigger : triggerTable()) {
        m_step->addItem(toQString(trigger.help), raw(trigger.step));
    }
    m_step->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    for (const Setting& setting : settingTable()) {
        if (setting.live) {
            m_setting->addItem(toQString(setting.label), QString::fromStdString(setting.name));
        }
    }
    for (const Evicted what : allOf<Evicted>) {
        m_evicted->addItem(toQString(describe(Event{.kind = EventKind::Evict, .what = what})),
                           raw(what));
    }
    for (const Dropped what : allOf<Dropped>) {
        m_dropped->addItem(toQString(describe(Event{.kind = EventKind::Drop, .dropped = what})),
                           raw(what));
    }
    m_over->setPlaceholderText(tr("At once"));
    m_node->setRange(0, std::numeric_limits<std::uint16_t>::max());
    m_node->setSpecialValueText(tr("The holder's"));
    m_count->setRange(1, static_cast<int>(limits::burst));
    m_length->setPlaceholderText(tr("To the end of the run"));
    const auto addRow = [this](const QString& label, QWidget* field, const char* key) {
        field->setObjectName(key);
        m_form->addRow(label, field);
    };
    addRow(tr("What"), m_kind, "do");
    addRow(tr("At"), m_at, "at");
    addRow(tr("Then wait for a step"), m_step, "step");
    addRow(tr("Node"), m_node, "node");
    addRow(tr("How many"), m_count, "count");
    addRow(tr("Setting"), m_setting, "key");
    addRow(tr("To"), m_to, "to");
    addRow({}, m_all, "all");
    addRow({}, m_evicted, "what");
    addRow({}, m_dropped, "what");
    addRow(tr("Gradually, over"), m_over, "over");
    addRow(tr("For"), m_length, "for");
    finishForm();

    Scenario scenario = session.document().scenario();
    m_original = place.index ? layerAt(scenario, place.variant).events.at(*place.index)
                             : Event{.kind = EventKind::Expire, .at = std::chrono::seconds(1)};
    showValues(m_original);
    connect(m_kind, &QComboBox::currentIndexChanged, this, &EventDialog::showFields);
}

void EventDialog::showValues(const Event& event) {
    m_kind->setCurrentIndex(m_kind->findData(raw(event.kind)));
    m_at->setText(typedForm(event.at));
    m_step->setCurrentIndex(event.step ? m_step->findData(raw(*event.step)) : 0);
    m_node->setValue(raw(event.node));
    m_count->setValue(static_cast<int>(event.count));
    m_setting->setCurrentIndex(std::max(m_setting->findData(QString::fromStdString(event.key)), 0));
    m_to->setText(infoOf(event.kind).takes("to") ? typedForm(event.to) : QString());
    m_all->setChecked(event.all);
    m_evicted->setCurrentIndex(m_evicted->findData(raw(event.what)));
    m_dropped->setCurrentIndex(m_dropped->findData(raw(event.dropped)));
    m_over->setText(event.over > Duration::zero() ? typedForm(event.over) : QString());
    m_length->setText(event.length ? typedForm(*event.length) : QString());
    showFields();
}

void EventDialog::showFields() {
    const EventInfo& info = infoOf(static_cast<EventKind>(m_kind->currentData().toInt()));
    for (QWidget* field : std::initializer_list<QWidget*>{m_node, m_count, m_setting, m_to, m_all,
                                                          m_over, m_length}) {
        m_form->setRowVisible(field, info.takes(field->objectName().toStdString()));
    }
    m_form->setRowVisible(m_evicted, info.kind == EventKind::Evict);
    m_form->setRowVisible(m_dropped, info.kind == EventKind::Drop);
    showHelp(info.help);
}

Event EventDialog::typedEvent() const {
    const auto kind = static_cast<EventKind>(m_kind->currentData().toInt());
    const EventInfo& info = infoOf(kind);
    Event event = kind == m_original.kind ? m_original : Event{.kind = kind};
    event.at = parseDuration(m_at->text().toStdString());
    event.step = m_step->currentIndex() > 0
                     ? std::optional(static_cast<Step>(m_step->currentData().toInt()))
                     : std::nullopt;
    event.node = info.takes("node") ? static_cast<NodeId>(m_node->value()) : NodeId::None;
    event.count = info.takes("count") ? m_count->value() : event.count;
    event.all = info.takes("all") && m_all->isChecked();
    if (kind == EventKind::Evict) {
        event.what = static_cast<Evicted>(m_evicted->currentData().toInt());
    } else if (kind == EventKind::Drop) {
        event.dropped = static_cast<Dropped>(m_dropped->currentData().toInt());
    }
    const std::string over = m_over->text().trimmed().toStdString();
    event.over = info.takes("over") && !over.empty() ? parseDuration(over) : Duration::zero();
    if (info.takes("key")) {
        event.key = m_setting->currentData().toString().toStdString();
        event.to = settingNamed(event.key).parse(m_to->text().toStdString());
    } else if (info.takes("to")) {
        event.to = parseDuration(m_to->text().toStdString());
    }
    const std::string length = m_length->text().trimmed().toStdString();
    event.length =
        info.takes("for") && !length.empty() ? std::optional(parseDuration(length)) : std::nullopt;
    // What a file could not hold is refused here too.
    return parseEvent(toToml(event));
}

void EventDialog::write(Layer& from, Layer& to) const {
    moveEntry(from.events, m_place.index, to.events, typedEvent());
}

ExpectationDialog::ExpectationDialog(Session& session, EntryPlace place, QWidget* parent)
    : EntryDialog(session, place, parent), m_subject(new QComboBox), m_limit(new QLineEdit),
      m_found(new QComboBox) {
    setWindowTitle(tr("Expectation"));
    for (const MetricInfo& info : metricTable()) {
        m_subject->addItem(toQString(info.label), raw(info.metric));
    }
    for (const FindingKind kind : allOf<FindingKind>) {
        m_subject->addItem(toQString(Message::tr("Finding %1").arg(nameOf(kind))),
                           metricChoices + raw(kind));
    }
    m_found->addItems({tr("Absent"), tr("Present")});
    m_subject->setObjectName("subject");
    m_limit->setObjectName("limit");
    m_limit->setPlaceholderText(tr("Such as 0, < 20 or 1..3"));
    m_form->addRow(tr("What"), m_subject);
    m_form->addRow(tr("Must be"), m_limit);
    m_form->addRow(tr("Must be"), m_found);
    finishForm();

    Expectation shown{.metric = Metric::DbQueries};
    if (place.index) {
        Scenario scenario = session.document().scenario();
        shown = layerAt(scenario, place.variant).expectations.at(*place.index);
        m_limit->setText(shown.finding ? QString() : QString::fromStdString(shown.text()));
        m_found->setCurrentIndex(shown.low > 0 ? 1 : 0);
    }
    m_subject->setCurrentIndex(m_subject->findData(
        shown.finding ? metricChoices + raw(*shown.finding) : raw(shown.metric)));
    showFields();
    connect(m_subject, &QComboBox::currentIndexChanged, this, &ExpectationDialog::showFields);
    m_limit->setFocus();
}

std::optional<FindingKind> ExpectationDialog::chosenFinding() const {
    const int kind = m_subject->currentData().toInt() - metricChoices;
    return kind < 0 ? std::nullopt : std::optional(static_cast<FindingKind>(kind));
}

void ExpectationDialog::showFields() {
    const bool ofFinding = chosenFinding().has_value();
    m_form->setRowVisible(m_limit, !ofFinding);
    m_form->setRowVisible(m_found, ofFinding);
    showHelp(ofFinding ? Message()
                       : infoOf(static_cast<Metric>(m_subject->currentData().toInt())).help);
}

void ExpectationDialog::write(Layer& from, Layer& to) const {
    const auto found = static_cast<double>(m_found->currentIndex());
    const Expectation typed =
        chosenFinding() ? Expectation{.low = found, .high = found, .finding = chosenFinding()}
                        : Expectation::parse(static_cast<Metric>(m_subject->currentData().toInt()),
                                             m_limit->text().toStdString());
    moveEntry(from.expectations, m_place.index, to.expectations, typed);
    const auto same = [&](const Expectation& other) { return typed.hasSameSubject(other); };
    if (std::ranges::count_if(to.expectations, same) > 1) {
        throw badInput(Message::tr("There is already an expectation of this here. Edit that one."));
    }
}

} // namespace cachestorm
