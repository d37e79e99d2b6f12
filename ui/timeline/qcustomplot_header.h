#pragma once

// QCustomPlot's header is large and uses Qt's `foreach`, so only the plot includes it, from here.
#include <qcustomplot.h>
