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

} // namespace cachestorm
