#include "ui/theme/theme.h"

#include "ui/text/files.h"

#include <QApplication>
#include <QPalette>
#include <QRegularExpression>
#include <QStyle>
#include <QWidget>

#include <array>

namespace cachestorm {
namespace {

Theme& appliedTheme() {
    static Theme theme = Theme::dark();
    return theme;
}

QFont themeFont(const char* family, int pixels, QFont::Weight weight) {
    QFont font;
    font.setFamilies({family, "Noto Sans CJK SC"});
    font.setPixelSize(pixels);
    font.setWeight(weight);
    return font;
}

QPalette paletteOf(const Theme& theme) {
    QPalette palette(theme.raised, theme.panel);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText,
                            QPalette::ToolTipText, QPalette::HighlightedText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, blend(theme.muted, theme.panel, 0.35));
    }
    palette.setColor(QPalette::Base, theme.plot);
    palette.setColor(QPalette::AlternateBase, theme.panel);
    palette.setColor(QPalette::ToolTipBase, theme.raised);
    palette.setColor(QPalette::Highlight, blend(theme.panel, theme.accent, 0.25));
    palette.setColor(QPalette::PlaceholderText, theme.muted);
    palette.setColor(QPalette::Link, theme.accent);
    palette.setColor(QPalette::LinkVisited, theme.accent);
    palette.setColor(QPalette::Mid, theme.border);
    return palette;
}

/// Fills in the template's `@colour` and `@12px`.
QString styleSheetOf(const Theme& theme) {
    const QHash<QString, QColor> colours{
        {"plot", theme.plot},
        {"panel", theme.panel},
        {"raised", theme.raised},
        {"border", theme.border},
        {"text", theme.text},
        {"muted", theme.muted},
        {"disabled", blend(theme.muted, theme.panel, 0.35)},
        {"accent", theme.accent},
        {"accentHover", blend(theme.accent, theme.text, 0.2)},
        {"onAccent", theme.onAccent},
        {"good", theme.goodText},
        {"warning", theme.warningText},
        {"error", theme.errorText},
        {"infoTint", blend(theme.panel, theme.accent, 0.16)},
        {"warningTint", blend(theme.panel, theme.waiting, 0.16)},
        {"errorTint", blend(theme.panel, theme.failed, 0.16)},
    };
    const QString source = QString::fromUtf8(readWholeFile(":/theme/widgets.qss"))
                               .replace("@shade", theme.isDark ? "dark" : "light");

    QString sheet;
    qsizetype copied = 0;
    for (const auto& match : QRegularExpression("@(?:(\\d+)px|(\\w+))").globalMatch(source)) {
        sheet += source.mid(copied, match.capturedStart() - copied);
        sheet += match.hasCaptured(1) ? QString("%1px").arg(theme.px(match.captured(1).toInt()))
                                      : colours.value(match.captured(2)).name();
        copied = match.capturedEnd();
    }
    return sheet + source.mid(copied);
}

} // namespace

Theme Theme::dark() {
    return {.plot = 0x16191D,
            .panel = 0x1F2329,
            .raised = 0x2D333B,
            .border = 0x3A414B,
            .grid = 0x262B32,
            .text = 0xE6E8EB,
            .muted = 0x9AA3AD,
            .accent = 0x56B4E9,
            .onAccent = 0x10151A,
            .hit = 0x56B4E9,
            .database = 0xD55E00,
            .lock = 0x009E73,
            .waiting = 0xE69F00,
            .stale = 0xCC79A7,
            .believed = 0xF0E442,
            .violation = 0xFF6B6B,
            .notFound = 0x3B6FB6,
            .degraded = 0xC9CED6,
            .failed = 0xE5304F,
            .goodText = 0x3CC79E,
            .warningText = 0xE69F00,
            .errorText = 0xFF7B88,
            .staleText = 0xD98DB7};
}

Theme Theme::light() {
    return {.plot = 0xFFFFFF,
            .panel = 0xF3F4F6,
            .raised = 0xE2E6EB,
            .border = 0xC5CBD3,
            .grid = 0xE6E9ED,
            .text = 0x1B1F24,
            .muted = 0x59626C,
            .accent = 0x0072B2,
            .onAccent = 0xFFFFFF,
            .hit = 0x0072B2,
            .database = 0xD55E00,
            .lock = 0x009E73,
            .waiting = 0xE69F00,
            .stale = 0xCC79A7,
            .believed = 0x5C5200,
            .violation = 0xC62828,
            .notFound = 0x56B4E9,
            .degraded = 0x454C55,
            .failed = 0xA80F2D,
            .goodText = 0x00714F,
            .warningText = 0x855A00,
            .errorText = 0xB3132F,
            .staleText = 0x9C3F73,
            .isDark = false};
}

Theme Theme::presenter() {
    Theme theme = light();
    theme.muted = 0x424A53;
    theme.grid = 0xD9DDE3;
    theme.scale = 1.25;
    return theme;
}

const Theme& Theme::current() {
    return appliedTheme();
}

int Theme::px(double length) const {
    return qRound(length * scale);
}

QFont Theme::font() const {
    return themeFont("Inter", px(13), QFont::Normal);
}

QFont Theme::smallFont() const {
    return themeFont("Inter", px(11), QFont::Normal);
}

QFont Theme::boldFont() const {
    return themeFont("Inter", px(13), QFont::DemiBold);
}

QFont Theme::headingFont() const {
    return themeFont("Inter", px(17), QFont::DemiBold);
}

QFont Theme::monoFont() const {
    QFont font = themeFont("DejaVu Sans Mono", px(12), QFont::Normal);
    font.setStyleHint(QFont::Monospace);
    return font;
}

void applyTheme(const Theme& theme) {
    appliedTheme() = theme;
    if (qApp->styleSheet().isEmpty()) {
        QApplication::setStyle("Fusion");
    }
    QApplication::setPalette(paletteOf(theme));
    QApplication::setFont(theme.font());
    qApp->setStyleSheet(styleSheetOf(theme));
}

void setRole(QWidget* widget, Role role) {
    static constexpr std::array names{
        "plain",   "accent", "link", "muted", "heading",    "section",       "good",
        "warning", "error",  "mono", "card",  "infoBanner", "warningBanner", "errorBanner"};
    widget->setProperty("role", names.at(static_cast<std::size_t>(role)));
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->update();
    }
}

QColor blend(const QColor& from, const QColor& to, double share) {
    const auto mix = [share](int a, int b) { return qRound(a + ((b - a) * share)); };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

} // namespace cachestorm
