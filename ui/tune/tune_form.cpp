#include "ui/tune/tune_form.h"

#include "core/text/words.h"
#include "ui/text/language.h"
#include "ui/widgets/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace cachestorm {
namespace {

/// Hands the field's text to `read`. If that throws, the field is marked and named in the message.
template <typename Read> auto readTuneField(QLineEdit* field, const Read& read) {
    try {
        return within(Message::verbatim(field->accessibleName().toStdString()),
                      [&] { return read(field->text().toStdString()); });
    } catch (const Error&) {
        setRole(field, Role::Error);
        field->setFocus();
        throw;
    }
}

auto givesSetting(const char* name) {
    return [name](TuneQuestion& question, const std::string& text) {
        question.given.settings[name] = settingNamed(name).parse(text);
    };
}

/// The two percentiles arrive one after the other, and the first stands alone until then.
void givesQueryP99(TuneQuestion& question, const std::string& text) {
    Value& value = question.given.settings["database.query_time"];
    const Spread spread{Spread::Shape::LogNormal, std::get<Spread>(value).low, parseDuration(text)};
    value = spread.low == spread.high ? Spread::fixed(spread.low) : spread;
    settingNamed("database.query_time").check(value);
}

} // namespace

TuneForm::TuneForm(QVariantMap& entries) : m_entries(entries), m_grid(new QGridLayout(this)) {
    m_grid->setContentsMargins(16, 0, 16, 8);
    m_grid->setVerticalSpacing(4);
    m_grid->setColumnStretch(0, 1);
    addSystem();
    addLimits();
    addConditions();
    addVaried();
    m_grid->setRowStretch(m_grid->rowCount(), 1);
}

TuneQuestion TuneForm::question() {
    TuneQuestion question;
    for (const Reader& read : m_readers) {
        read(question);
    }
    return question;
}

void TuneForm::addSystem() {
    addSection(tr("Your system"));
    for (const char* name : {"traffic.rate", "app.nodes"}) {
        const Setting& setting = settingNamed(name);
        addText(name, toQString(setting.label),
                QString::fromStdString(formatValue(setting.get({}))), toQString(setting.help),
                givesSetting(name));
    }
    addText("query.p50", tr("Query time, p50"), "100 ms", tr("Half of the queries take less."),
            [](TuneQuestion& question, const std::string& text) {
                question.given.settings["database.query_time"] = Spread::fixed(parseDuration(text));
            });
    addText("query.p99", tr("Query time, p99"), "400 ms",
            tr("99 in 100 queries take less. Every setting is also tried with queries this slow."),
            givesQueryP99);
    addLockKind();
    const Setting& watchdog = settingNamed("lock.watchdog");
    addTick("lock.watchdog", toQString(watchdog.label), true, toQString(watchdog.help),
            [](TuneQuestion& question, bool on) { question.given.settings["lock.watchdog"] = on; });
}

void TuneForm::addLimits() {
    addSection(tr("Limits"));
    const auto addMost = [this](Metric metric, bool ticked, const QString& initial) {
        const MetricInfo& info = infoOf(metric);
        addOptionalText(
            info.name.c_str(), toQString(info.label), ticked, initial, toQString(info.help),
            [metric](TuneQuestion& question, const std::string& text) {
                // A bare 2 could be meant as seconds, or as percent.
                const MetricUnit unit = infoOf(metric).unit;
                if (unit == MetricUnit::Milliseconds) {
                    parseDuration(text);
                } else if (unit == MetricUnit::Ratio && !trimmed(text).ends_with('%')) {
                    throw badInput(Message::tr("Give a percentage, as in 1%."));
                }
                question.given.expectations.push_back(Expectation::parse(metric, "<= " + text));
            });
    };
    addMost(Metric::WorstP99Ms, true, "2 s");
    addMost(Metric::DbPeak, false, "2");
    addMost(Metric::ErrorRatio, false, "1%");
    addTick("lock_overlap_ms", tr("Never two holders at once"), true,
            toQString(infoOf(Metric::LockOverlapMs).help), [](TuneQuestion& question, bool on) {
                if (on) {
                    question.given.expectations.push_back({.metric = Metric::LockOverlapMs});
                }
            });
}

void TuneForm::addConditions() {
    addSection(tr("They must also hold when"));
    addOptionalText("slow", tr("Queries slow down to"), false, "1 s",
                    tr("Every query takes this long."),
                    [](TuneQuestion& question, const std::string& text) {
                        question.slowQuery = parseDuration(text);
                    });
    addOptionalText("pause", tr("The holder pauses for"), true, "300 ms",
                    tr("Its node stands still with the watchdog, as in a garbage collection."),
                    [](TuneQuestion& question, const std::string& text) {
                        question.holderPause = parseDuration(text);
                    });
    addTick("crash", tr("The holder crashes"), true,
            tr("Its node dies just after it gets the lock."),
            [](TuneQuestion& question, bool on) { question.holderCrashes = on; });
}

void TuneForm::addVaried() {
    addSection(tr("Settings to vary"));
    addRange("lock.lease", true, "1 s", "100 ms", "3 s");
    addRange("lock.wait", true, "3 s", "300 ms", "4 s");
    addRange("lock.retry", false, "50 ms", "5 ms", "500 ms");
    addRange("app.threads", false, "200", "10", "1000");
    addRange("database.pool", false, "10", "1", "50");
    addText("budget", tr("Search for at most"), "60 s", tr("More time gives sharper edges."),
            [](TuneQuestion& question, const std::string& text) {
                question.budget = parseDuration(text);
            });
}

void TuneForm::addSection(const QString& title) {
    QLabel* label = plainLabel(title, Role::Section);
    label->setContentsMargins(0, 12, 0, 0);
    m_grid->addWidget(label, m_grid->rowCount(), 0, 1, 2);
}

QLineEdit* TuneForm::makeField(const QString& name, const QString& label, const QString& initial) {
    auto* field = new QLineEdit(m_entries.value(name, initial).toString());
    field->setObjectName(name);
    field->setAccessibleName(label);
    field->setAlignment(Qt::AlignRight);
    field->setMaxLength(40);
    connect(field, &QLineEdit::textChanged, this, [this, field, name](const QString& text) {
        m_entries[name] = text;
        setRole(field, Role::Plain);
    });
    connect(field, &QLineEdit::returnPressed, this, &TuneForm::submitted);
    return field;
}

QCheckBox* TuneForm::makeTick(const QString& name, const QString& label, bool initial) {
    auto* tick = new QCheckBox(label);
    tick->setObjectName(name + ".ticked");
    tick->setChecked(m_entries.value(tick->objectName(), initial).toBool());
    connect(tick, &QCheckBox::toggled, this,
            [this, tick](bool on) { m_entries[tick->objectName()] = on; });
    return tick;
}

void TuneForm::addRow(QWidget* label, QWidget* editor, const QString& help) {
    const int row = m_grid->rowCount();
    label->setToolTip(plainToolTip(help));
    m_grid->addWidget(label, row, 0, 1, editor == nullptr ? 2 : 1);
    if (editor != nullptr) {
        editor->setToolTip(label->toolTip());
        editor->setFixedWidth(fontMetrics().horizontalAdvance('0') * 19);
        m_grid->addWidget(editor, row, 1);
    }
}

void TuneForm::addText(const char* name, const QString& label, const QString& initial,
                       const QString& help, const TextReader& read) {
    QLineEdit* field = makeField(name, label, initial);
    addRow(new QLabel(label), field, help);
    m_readers.emplace_back([field, read](TuneQuestion& question) {
        readTuneField(field, [&](const std::string& text) { read(question, text); });
    });
}

void TuneForm::addOptionalText(const char* name, const QString& label, bool ticked,
                               const QString& initial, const QString& help,
                               const TextReader& read) {
    QCheckBox* tick = makeTick(name, label, ticked);
    QLineEdit* field = makeField(name, label, initial);
    field->setEnabled(tick->isChecked());
    connect(tick, &QCheckBox::toggled, field, &QWidget::setEnabled);
    addRow(tick, field, help);
    m_readers.emplace_back([tick, field, read](TuneQuestion& question) {
        if (tick->isChecked()) {
            readTuneField(field, [&](const std::string& text) { read(question, text); });
        }
    });
}

void TuneForm::addTick(const char* name, const QString& label, bool ticked, const QString& help,
                       const std::function<void(TuneQuestion&, bool)>& read) {
    QCheckBox* tick = makeTick(name, label, ticked);
    addRow(tick, nullptr, help);
    m_readers.emplace_back(
        [tick, read](TuneQuestion& question) { read(question, tick->isChecked()); });
}

void TuneForm::addLockKind() {
    const Setting& setting = settingNamed("lock.kind");
    auto* kinds = new QComboBox;
    kinds->setObjectName("lock.kind");
    kinds->setAccessibleName(toQString(setting.group));
    for (const Choice& choice : setting.choices) {
        kinds->addItem(toQString(choice.label), QString::fromStdString(choice.name));
    }
    kinds->setCurrentIndex(kinds->findData(m_entries.value("lock.kind", "redisson")));
    connect(kinds, &QComboBox::currentIndexChanged, this,
            [this, kinds] { m_entries["lock.kind"] = kinds->currentData(); });
    addRow(new QLabel(kinds->accessibleName()), kinds, toQString(setting.help));
    m_readers.emplace_back([kinds](TuneQuestion& question) {
        question.given.settings["lock.kind"] = kinds->currentData().toString().toStdString();
    });
}

/// Ticked it shows the two ends of a range, and otherwise the one value that every run gets.
void TuneForm::addRange(const char* name, bool ticked, const QString& fixed, const QString& low,
                        const QString& high) {
    const Setting* setting = &settingNamed(name);
    const QString label = toQString(setting->label);
    QCheckBox* tick = makeTick(name, label, ticked);
    QLineEdit* value = makeField(name, label, fixed);
    QLineEdit* from = makeField(QString(name) + ".low", tr("%1, from").arg(label), low);
    QLineEdit* to = makeField(QString(name) + ".high", tr("%1, to").arg(label), high);
    auto* editor = new QWidget;
    auto* row = new QHBoxLayout(editor);
    row->setContentsMargins({});
    row->setSpacing(4);
    for (QWidget* part : std::initializer_list<QWidget*>{value, from, new QLabel("–"), to}) {
        row->addWidget(part);
        const auto showFor = [part, value](bool varied) {
            part->setVisible(varied != (part == value));
        };
        showFor(tick->isChecked());
        connect(tick, &QCheckBox::toggled, part, showFor);
    }
    addRow(tick, editor, toQString(setting->help));
    m_readers.emplace_back([=](TuneQuestion& question) {
        const auto parse = [&](const std::string& text) { return setting->parse(text); };
        if (!tick->isChecked()) {
            // A default is nobody's choice, and stating it would export it.
            if (const Value given = readTuneField(value, parse); given != setting->get({})) {
                question.given.settings[name] = given;
            }
            return;
        }
        const Value least = readTuneField(from, parse);
        question.axes.push_back(readTuneField(
            to, [&](const std::string& text) { return rangeAxis(*setting, least, parse(text)); }));
    });
}

} // namespace cachestorm
