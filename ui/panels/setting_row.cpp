#include "ui/panels/setting_row.h"

#include "ui/text/language.h"
#include "ui/widgets/controls.h"

#include <QAbstractItemView>
#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QKeyEvent>
#include <QLineEdit>
#include <QSlider>

namespace cachestorm {
namespace {

bool readsBackAs(const Setting& setting, const std::string& text, const Value& value) {
    try {
        return setting.parse(text) == value;
    } catch (const Error&) {
        return false;
    }
}

} // namespace

SettingRow::SettingRow(const Setting& setting, Apply apply)
    : m_setting(setting), m_apply(std::move(apply)), m_scale(setting),
      m_value(setting.get(Settings{})),
      m_label(plainLabel(toQString(setting.label) + (setting.live ? "" : "\u00a0↻"))),
      m_differsNote(plainLabel(tr("differs by variant"), Role::Warning)),
      m_help(plainLabel(toQString(setting.help), Role::Muted)),
      m_refusal(plainLabel({}, Role::Error)) {
    setObjectName(QString::fromStdString(setting.name));
    m_label->setToolTip(plainToolTip(toQString(setting.help) + "\n" + objectName()));
    m_differsNote->setWordWrap(false);
    m_refusal->setObjectName("refusal");
    m_refusal->setContentsMargins(0, 2, 0, 4);
    m_help->setContentsMargins(0, 2, 0, 8);

    QWidget* editor = makeEditor();
    editor->setAccessibleName(toQString(setting.label));
    editor->installEventFilter(this);
    auto* line = new QHBoxLayout;
    line->setSpacing(8);
    line->addWidget(m_label, 1);
    line->addWidget(m_differsNote);
    line->addWidget(editor);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(line);
    if (m_scale.stops() > 0) {
        makeSlider();
        layout->addWidget(m_slider);
    }
    layout->addWidget(m_refusal);
    layout->addWidget(m_help);
    m_refusal->hide();
}

QWidget* SettingRow::makeEditor() {
    if (m_setting.type == SettingType::Flag) {
        m_flag = new QCheckBox;
        m_flag->setFocusPolicy(Qt::TabFocus);
        connect(m_flag, &QCheckBox::clicked, this,
                [this] { submit([this] { return m_differs || !std::get<bool>(m_value); }); });
        return m_flag;
    }
    if (m_setting.type == SettingType::Choice) {
        m_choices = new QComboBox;
        m_choices->setFocusPolicy(Qt::TabFocus);
        m_choices->setPlaceholderText(m_differsNote->text());
        for (const Choice& choice : m_setting.choices) {
            m_choices->addItem(toQString(choice.label));
        }

        connect(m_choices, &QComboBox::activated, this, [this](int index) {
            submit([&] { return m_setting.choices.at(static_cast<std::size_t>(index)).name; });
        });
        return m_choices;
    }
    m_field = new QLineEdit;
    m_field->setAlignment(Qt::AlignRight);
    connect(m_field, &QLineEdit::editingFinished, this, &SettingRow::confirmTyping);
    return m_field;
}

void SettingRow::makeSlider() {
    m_slider = new QSlider(Qt::Horizontal);
    m_slider->setRange(0, m_scale.stops() - 1);
    m_slider->setPageStep(3);
    m_slider->setFocusPolicy(Qt::TabFocus);
    m_slider->setAccessibleName(toQString(m_setting.label));
    // One that restarts the storm does so once, when it is let go.
    m_slider->setTracking(m_setting.live);
    m_slider->installEventFilter(this);
    connect(m_slider, &QSlider::sliderMoved, this,
            [this](int stop) { m_field->setText(textOf(m_scale.valueAt(stop, m_value))); });
    connect(m_slider, &QSlider::valueChanged, this, [this](int stop) {
        m_field->setModified(false);
        submit([&] { return m_scale.valueAt(stop, m_value); });
    });
}

bool SettingRow::matches(const QString& search) const {
    const QString words = QStringList{objectName(), toQString(m_setting.group), m_label->text(),
                                      toQString(m_setting.help)}
                              .join(' ');
    return std::ranges::all_of(search.split(' ', Qt::SkipEmptyParts), [&](const QString& word) {
        return words.contains(word, Qt::CaseInsensitive);
    });
}

void SettingRow::showValues(std::span<const Variant> variants) {
    m_value = m_setting.get(variants.front().settings);
    m_differs = false;
    const bool mattered = std::exchange(m_matters, false);
    QStringList values;
    for (const Variant& variant : variants) {
        const Value value = m_setting.get(variant.settings);
        m_differs |= value != m_value;
        m_matters |= m_setting.matters(variant.settings);
        values << tr("%1: %2").arg(QString::fromStdString(variant.name), textOf(value));
    }
    if (m_matters != mattered) {
        setRole(m_label, m_matters ? Role::Plain : Role::Muted);
        const QString help = toQString(m_setting.help);
        m_help->setText(m_matters ? help
                                  : help + "\n" + tr("With the other settings it has no effect."));
    }
    setToolTip(m_differs ? plainToolTip(values.join('\n')) : QString());
    showValue();
}

void SettingRow::setExplained(bool explained) {
    m_help->setVisible(explained);
}

void SettingRow::confirmTyping() {
    if (m_field != nullptr && m_field->isModified()) {
        submit([this] { return m_setting.parse(m_field->text().toStdString()); });
    }
}

void SettingRow::dropTyping() {
    if (m_field != nullptr) {
        m_field->setModified(false);
    }
    showRefusal({});
    showValue();
}

bool SettingRow::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Wheel) {
        // The wheel scrolls the panel; it must not change what passes under the pointer.
        event->ignore();
        return true;
    }
    if (watched != m_field ||
        (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)) {
        return false;
    }
    const int key = static_cast<QKeyEvent*>(event)->key();
    if (key != Qt::Key_Escape && key != Qt::Key_Return && key != Qt::Key_Enter) {
        return false;
    }
    event->accept();
    if (event->type() == QEvent::KeyPress) {
        if (key == Qt::Key_Escape) {
            dropTyping();
        } else {
            confirmTyping();
        }
        if (m_refusal->isHidden()) {
            Q_EMIT left();
        }
    }
    return true;
}

void SettingRow::submit(const std::function<Value()>& value) {
    try {
        if (const Value wanted = value(); m_differs || wanted != m_value) {
            m_apply(m_setting, wanted);
        }
        dropTyping();
    } catch (const Error& error) {
        showRefusal(toQString(error.message()));
        showValue();
    }
}

void SettingRow::showValue() {
    m_differsNote->setVisible(m_differs && m_flag != nullptr);
    if (m_flag != nullptr) {
        const Qt::CheckState agreed = std::get<bool>(m_value) ? Qt::Checked : Qt::Unchecked;
        m_flag->setCheckState(m_differs ? Qt::PartiallyChecked : agreed);
    } else if (m_choices != nullptr) {
        m_choices->setCurrentIndex(m_differs ? -1 : m_choices->findText(textOf(m_value)));
    } else if (!m_field->isModified()) {
        m_field->setPlaceholderText(m_differs ? m_differsNote->text() : QString());
        m_field->setText(m_differs ? QString() : textOf(m_value));
    }
    fitEditor();
    if (m_slider != nullptr && !m_slider->isSliderDown()) {
        const QSignalBlocker quiet(m_slider);
        m_slider->setValue(m_scale.nearestStop(m_value));
    }
}

void SettingRow::fitEditor() {
    const Theme& theme = Theme::current();
    const auto widthFor = [&](const QString& text, int frame, int least) {
        const int needed =
            QFontMetrics(theme.font()).horizontalAdvance(m_differs ? m_differsNote->text() : text) +
            theme.px(frame);
        return std::clamp(needed, theme.px(least), theme.px(180));
    };
    if (m_choices != nullptr) {
        m_choices->setFixedWidth(widthFor(m_choices->currentText(), 40, 140));
        m_choices->view()->setMinimumWidth(theme.px(200));
    } else if (m_field != nullptr) {
        m_field->setFixedWidth(widthFor(m_field->text(), 24, 76));
    }
}

void SettingRow::changeEvent(QEvent* event) {
    if (event->type() == QEvent::StyleChange) {
        fitEditor();
    }
}

void SettingRow::showRefusal(const QString& reason) {
    if (m_field != nullptr && reason != m_refusal->text()) {
        setRole(m_field, reason.isEmpty() ? Role::Plain : Role::Error);
    }
    m_refusal->setText(reason);
    m_refusal->setVisible(!reason.isEmpty());
}

QString SettingRow::textOf(const Value& value) const {
    const Message shown = m_setting.display(value);
    // A field must hold the value exactly, and the form for people may have rounded it.
    const bool exact = m_field == nullptr || readsBackAs(m_setting, shown.english(), value);
    return exact ? toQString(shown) : QString::fromStdString(formatValue(value));
}

} // namespace cachestorm
