#include "ui/export/export_run.h"

#include "ui/export/html_report.h"
#include "ui/text/files.h"

#include <QFileInfo>

#include <algorithm>

namespace cachestorm {

QByteArray csvFileOf(const std::string& csv) {
    // Excel needs the byte order mark to read a Chinese name; scripts are better off without.
    const bool ascii = std::ranges::all_of(csv, [](unsigned char byte) { return byte < 0x80; });
    return QByteArray::fromStdString(ascii ? csv : "\xEF\xBB\xBF" + csv);
}

void exportRun(const Run& run, const QString& path, const FigureOptions& figure) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix == "html" || suffix == "htm") {
        writeWholeFile(path, htmlReport(run));
    } else if (suffix == "csv") {
        writeWholeFile(path, csvFileOf(toCsv(run)));
    } else if (suffix == "png") {
        writeWholeFile(path, figureOf(run, figure).png(figure.pixelRatio));
    } else if (suffix == "svg") {
        writeWholeFile(path, figureOf(run, figure).svg());
    } else if (suffix == "pdf") {
        writeWholeFile(path, figureOf(run, figure).pdf());
    } else {
        throw badInput(Message::tr("The name of an export must end in .html, .csv, .png, .svg or "
                                   ".pdf, and %1 does not.")
                           .arg(path.toStdString()));
    }
}

} // namespace cachestorm
