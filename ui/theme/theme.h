#pragma once

#include <QColor>
#include <QFont>

class QWidget;

namespace cachestorm {

/// The one table of colours and type behind the palette, the stylesheet and the plots.
struct Theme {
    QColor plot;   ///< Behind data, and inside inputs.
    QColor panel;  ///< Behind controls.
    QColor raised; ///< Hovered and selected rows, tooltips, cards.
    QColor border;
    QColor grid;
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;

    // Marks. Each hue has one meaning.
    QColor hit;
    QColor database;
    QColor lock;
    QColor waiting;
    QColor stale;
    QColor believed;  ///< A lock that its holder believes in, and Redis does not hold.
    QColor violation; ///< Harm. It is legible as text too.
    QColor notFound;
    QColor degraded;
    QColor failed;

    // The same meanings where they are text, which needs more contrast than a mark.
    QColor goodText;
    QColor warningText;
    QColor errorText;
    QColor staleText;

    double scale = 1; ///< Of type and spacing.
    bool isDark = true;

    static Theme dark();
    static Theme light();
    /// Light with large type, for a projector.
    static Theme presenter();
    /// The one last applied; dark before that.
    static const Theme& current();

    /// A length at this theme's scale.
    [[nodiscard]] int px(double length) const;

    [[nodiscard]] QFont font() const;
    [[nodiscard]] QFont smallFont() const;
    [[nodiscard]] QFont boldFont() const;
    [[nodiscard]] QFont headingFont() const;
    [[nodiscard]] QFont monoFont() const;

    bool operator==(const Theme&) const = default;
};

/// Restyles the application. Every widget then gets a QEvent::StyleChange.
void applyTheme(const Theme& theme);

/// What a standard widget is for, which decides its look.
enum class Role {
    Plain,
    Accent,        ///< The one main button.
    Link,          ///< A button that reads as text.
    Muted,         ///< A label of less weight.
    Heading,       ///< A title.
    Section,       ///< A small title over a group of controls.
    Good,          ///< A label.
    Warning,       ///< A label.
    Error,         ///< A label, or an input whose value is refused.
    Mono,          ///< Code and commands.
    Card,          ///< A QFrame raised from its panel.
    InfoBanner,    ///< A QFrame or QLabel.
    WarningBanner, ///< A QFrame or QLabel.
    ErrorBanner,   ///< A QFrame or QLabel.
};

/// Takes effect at once, also on a widget that is already shown.
void setRole(QWidget* widget, Role role);

/// `share` of the way from one colour to the other.
QColor blend(const QColor& from, const QColor& to, double share);

/// A hit in a node's own cache: a paler kind of hit.
inline QColor localHitColour(const Theme& theme) {
    return blend(theme.hit, theme.plot, 0.5);
}

} // namespace cachestorm
