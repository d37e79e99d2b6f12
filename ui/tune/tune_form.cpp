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

/// A default is nobody's choice, and stating it would export it.
void give(TuneQuestion& question, const Setting& setting, const Value& value) {
    if (value == setting.get({})) {
        question.given.settings.erase(setting.name);
    } else {
        question.given.settings[setting.name] = value;
    }
}

/// These have fields of their own, or are not the system's.
bool isOffered(const Setting& setting) {
    constexpr std::array others{"duration", "seed", "clock", "cache.start", "database.query_time"};
    return std::ranges::count(others, setting.name) == 0;
}

QString textOf(const Value& value) {
    return QString::fromStdString(formatValue(value));
}

/// The usual range, widened to hold twice the setting's own value.
std::pair<QString, QString> rangeAround(const Setting& setting, const Settings& settings) {
    const double own = amountOf(setting.get(settings)).value_or(0);
    const double high = std::min(std::max(setting.usual.high, 2 * own), setting.allowed.high);
    return {
        textOf(setting.valueAt(setting.usual.low > 0 || own == 0 ? setting.usual.low : own / 10)),
        textOf(setting.valueAt(high))};
}

/// The two percentiles arrive one after the other, and the first stands alone until then.
void givesQueryP99(TuneQuestion& question, const std::string& text) {
    Value& value = question.given.settings["database.query_time"];
    const Spread spread{Spread::Shape::LogNormal, std::get<Spread>(value).low, parseDuration(text)};
    value = spread.low == spread.high ? Spread::fixed(spread.low) : spread;
    settingNamed("database.query_time").check(value);
}

} // namespace

TuneForm::TuneForm(const Settings& settings, QVariantMap& entries)
    : m_settings(settings), m_entries(entries), m_grid(new QGridLayout) {
    // With no latency at all, waiters would pass a lock along faster than any network lets them.
    if (m_settings.app.redisLatency.isZero()) {
        m_settings.app.redisLatency = Spread::fixed(std::chrono::microseconds(500));
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addLayout(m_grid);
    m_grid->setContentsMargins(16, 0, 16, 8);
    m_grid->setVerticalSpacing(4);
    m_grid->setColumnStretch(0, 1);
    addSystem();
    addLimits();
    addConditions();
    addGoal();
    addVaried();
    addOtherSettings();
    column->addStretch();
}

TuneQuestion TuneForm::question() {
    TuneQuestion question{.given = layerOf(m_settings)};
    for (const Reader& read : m_readers) {
        read(question);
    }
    return question;
}

void TuneForm::addSystem() {
    addSection(tr("Your system"));
    for (const char* name : {"traffic.rate", "traffic.keys", "app.nodes", "app.redis_latency"}) {
        const Setting& setting = settingNamed(name);
        addText(name, toQString(setting.label), textOf(setting.get(m_settings)),
                toQString(setting.help),
                [&setting](TuneQuestion& question, const std::string& text) {
                    give(question, setting, setting.parse(text));
                });
    }
    const auto queryTimeAt = [this](double share) {
        return textOf(Duration(std::chrono::round<std::chrono::milliseconds>(
            m_settings.database.queryTime.quantile(share))));
    };
    addText("query.p50", tr("Query time, p50"), queryTimeAt(0.5),
            tr("Half of the queries take less."),
            [](TuneQuestion& question, const std::string& text) {
                question.given.settings["database.query_time"] = Spread::fixed(parseDuration(text));
            });
    addText("query.p99", tr("Query time, p99"), queryTimeAt(0.99),
            tr("99 in 100 queries take less. Every setting is also tried with queries this slow."),
            givesQueryP99);
    addChoice(settingNamed("strategy"));
    addChoice(settingNamed("lock.kind"));
    const Setting& watchdog = settingNamed("lock.watchdog");
    addTick("lock.watchdog", toQString(watchdog.label), m_settings.lock.watchdog,
            toQString(watchdog.help),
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

void TuneForm::addGoal() {
    addSection(tr("The search"));
    QComboBox* goal = makeBox("minimize", tr("Recommend"));
    goal->addItem(tr("The safest point"));
    for (const Metric metric : {Metric::WorstP99Ms, Metric::P99Ms, Metric::DbQueries,
                                Metric::ErrorRatio, Metric::StaleWindowMs, Metric::RedisCommands}) {
        goal->addItem(tr("Least: %1").arg(toQString(infoOf(metric).label)),
                      QString::fromStdString(infoOf(metric).name));
    }
    goal->setCurrentIndex(std::max(goal->findData(m_entries.value("minimize")), 0));
    addRow(new QLabel(goal->accessibleName()), goal,
           tr("The safest point lies furthest from any miss. Otherwise the safe point with the "
              "least of a metric is taken."));
    m_readers.emplace_back([goal](TuneQuestion& question) {
        if (goal->currentIndex() > 0) {
            question.minimize = metricNamed(goal->currentData().toString().toStdString());
        }
    });
    addText("budget", tr("Search for at most"), "60 s", tr("More time gives sharper edges."),
            [](TuneQuestion& question, const std::string& text) {
                question.budget = parseDuration(text);
            });
}

void TuneForm::addVaried() {
    addSection(tr("Settings to vary"));
    for (const char* name : {"lock.lease", "lock.wait"}) {
        const Setting& setting = settingNamed(name);
        addSetting(setting, setting.matters(m_settings));
    }
    for (const QString& name : m_entries.value("added").toStringList()) {
        addSetting(settingNamed(name.toStdString()), true);
    }
}

void TuneForm::addOtherSettings() {
    auto* others = new QComboBox;
    others->setObjectName("others");
    others->setAccessibleName(tr("Add another setting…"));
    others->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    others->setMaxVisibleItems(24);
    others->addItem(others->accessibleName());
    for (const Setting& setting : settingTable()) {
        if (const QString name = QString::fromStdString(setting.name);
            isOffered(setting) && findChild<QLineEdit*>(name + ".fixed") == nullptr) {
            others->addItem(toQString(setting.group) + " · " + toQString(setting.label), name);
        }
    }
    auto* row = new QHBoxLayout;
    row->setContentsMargins(16, 0, 16, 8);
    row->addWidget(others);
    static_cast<QBoxLayout*>(layout())->addLayout(row);
    connect(others, &QComboBox::activated, this, [this, others](int index) {
        if (index == 0) {
            return;
        }
        const QString name = others->itemData(index).toString();
        m_entries["added"] = m_entries.value("added").toStringList() << name;
        addSetting(settingNamed(name.toStdString()), true);
        others->removeItem(index);
        others->setCurrentIndex(0);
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
    field->setMaxLength(120);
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

QComboBox* TuneForm::makeBox(const QString& name, const QString& label) {
    auto* box = new QComboBox;
    box->setObjectName(name);
    box->setAccessibleName(label);
    connect(box, &QComboBox::activated, this,
            [this, box, name] { m_entries[name] = box->currentData(); });
    return box;
}

void TuneForm::addChoice(const Setting& setting) {
    const QString name = QString::fromStdString(setting.name);
    QComboBox* box = makeBox(name, toQString(name.contains('.') ? setting.group : setting.label));
    for (const Choice& choice : setting.choices) {
        box->addItem(toQString(choice.label), QString::fromStdString(choice.name));
    }
    box->setCurrentIndex(box->findData(m_entries.value(name, textOf(setting.get(m_settings)))));
    addRow(new QLabel(box->accessibleName()), box, toQString(setting.help));
    m_readers.emplace_back([box, &setting](TuneQuestion& question) {
        give(question, setting, box->currentData().toString().toStdString());
    });
}

/// Ticked it shows the ends of a range or a list of choices, and otherwise the one value that every
/// run gets.
void TuneForm::addSetting(const Setting& setting, bool varied) {
    const QString name = QString::fromStdString(setting.name);
    const QString label = toQString(setting.label);
    const bool listed = setting.type == SettingType::Choice || setting.type == SettingType::Flag;
    QCheckBox* tick = makeTick(name + ".varied", label, varied);
    QLineEdit* value = makeField(name + ".fixed", label, textOf(setting.get(m_settings)));
    QList<QWidget*> range;
    if (listed) {
        range << makeField(name + ".list", label,
                           setting.choices.empty()
                               ? "false, true"
                               : QString::fromStdString(joined(namesIn(setting.choices))));
    } else {
        const auto [low, high] = rangeAround(setting, m_settings);
        range << makeField(name + ".low", tr("%1, from").arg(label), low) << new QLabel("–")
              << makeField(name + ".high", tr("%1, to").arg(label), high);
    }
    auto* editor = new QWidget;
    auto* row = new QHBoxLayout(editor);
    row->setContentsMargins({});
    row->setSpacing(4);
    for (QWidget* part : QList<QWidget*>{value} + range) {
        row->addWidget(part);
        const auto showFor = [part, value](bool on) { part->setVisible(on != (part == value)); };
        showFor(tick->isChecked());
        connect(tick, &QCheckBox::toggled, part, showFor);
    }
    addRow(tick, editor, toQString(setting.help));
    m_readers.emplace_back([=, &setting](TuneQuestion& question) {
        const auto parse = [&](const std::string& text) { return setting.parse(text); };
        auto* first = static_cast<QLineEdit*>(range.front());
        if (!tick->isChecked()) {
            give(question, setting, readTuneField(value, parse));
        } else if (listed) {
            question.axes.push_back(readTuneField(first, [&](const std::string& text) {
                return parseRangeAxis(setting.name + '=' + text);
            }));
        } else {
            const Value least = readTuneField(first, parse);
            question.axes.push_back(
                readTuneField(static_cast<QLineEdit*>(range.back()), [&](const std::string& text) {
                    return rangeAxis(setting, least, parse(text));
                }));
        }
    });
}

} // namespace cachestorm
