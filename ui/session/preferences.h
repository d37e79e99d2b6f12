#pragma once

// What the window remembers from one start to the next.

#include "ui/theme/theme.h"

#include <QDir>
#include <QStringList>

namespace cachestorm {

/// Scenarios and recordings that still exist, the latest first.
QStringList recentFiles();
void noteRecentFile(const QString& file);

/// Of the latest such file, or else the current one.
QDir lastUsedFolder();

Theme preferredTheme();
void setPreferredTheme(const Theme& theme);

/// Empty: the system's.
QString preferredLanguage();
void setPreferredLanguage(const QString& code);

/// In English or Chinese, whichever is not in use: the name of that language.
QString otherLanguageName();
/// Changes to it, and remembers that.
void switchLanguage();

/// Whether the window starts in the lab, and not with the opening page.
bool prefersLab();
void setPrefersLab(bool prefers);

} // namespace cachestorm
