#include "ui/lessons/revision_sheet.h"

#include "ui/export/html.h"
#include "ui/session/preferences.h"
#include "ui/text/files.h"
#include "ui/theme/theme.h"
#include "ui/widgets/save_dialog.h"

#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>
#include <QRegularExpression>
#include <QTextDocument>

#include <utility>

namespace cachestorm {
namespace {

/// For the PDF, since QTextDocument does not understand the page's own stylesheet.
constexpr const char* printedSheetStyle = R"(
h2 { color: #0072B2; margin-top: 22px; margin-bottom: 4px; }
h3 { font-size: 11pt; margin-top: 14px; margin-bottom: 2px; }
p { margin-top: 3px; margin-bottom: 3px; }
.muted { color: #59626C; }
.warning { color: #855A00; }
.verdict { font-weight: 600; }
)";

Html sheetParagraph(const Html& text, const char* style = "") {
    return text.isEmpty() ? text : Html::element("p", text, {{"class", style}});
}

Html sheetLessons(const std::vector<Shelf>& shelves, const LearnerProgress& progress) {
    Html html;
    for (const Shelf& shelf : shelves) {
        for (const auto& lesson : shelf.lessons) {
            const Figures figures = progress.figuresOfLesson(lesson->id);
            if (figures.isEmpty()) {
                continue;
            }
            html += Html::element("h3", lesson->title.text());
            html += sheetParagraph(lesson->situation.text(), "muted");
            html += sheetParagraph(withFigures(lesson->verdict.text(), figures), "verdict");
            if (progress.ofLesson(lesson->id) == Standing::Missed) {
                html += sheetParagraph(Message::tr("You predicted something else."), "warning");
            }
            html += sheetParagraph(lesson->why.text());
            html += sheetParagraph(lesson->production.text());
        }
    }
    if (html.isEmpty()) {
        html =
            sheetParagraph(Message::tr("Run a lesson, and its figures will appear here."), "muted");
    }
    return Html::element("h2", Message::tr("What you measured")) + html;
}

Html sheetQuestion(const InterviewQuestion& question) {
    Html html = Html::element("h3", question.ask.text()) + sheetParagraph(question.answer.text());
    if (!question.wrong.empty()) {
        html += sheetParagraph(
            Message::tr("A common wrong answer: %1").arg(question.wrong.text().toStdString()),
            "warning");
    }
    return html + sheetParagraph(Html::element("b", question.followUp.text()) +
                                     QString(' ' + question.followUpAnswer.text()),
                                 "muted");
}

Html sheetQuestions(const LearnerProgress& progress) {
    Html missed;
    Html others;
    Bilingual topic;
    for (const InterviewQuestion& question : interviewQuestions()) {
        if (progress.ofQuestion(question.id) == Standing::Missed) {
            missed += sheetQuestion(question);
            continue;
        }
        if (std::exchange(topic, question.topic) != question.topic) {
            others += Html::element("h2", topic.text());
        }
        others += sheetQuestion(question);
    }
    return missed.isEmpty()
               ? others
               : Html::element("h2", Message::tr("Questions that you missed")) + missed + others;
}

QByteArray sheetAsPdf(QString html) {
    QBuffer bytes;
    bytes.open(QIODevice::WriteOnly);
    QPdfWriter writer(&bytes);
    writer.setPageSize(QPageSize(QPageSize::A4));
    QFont font = Theme::light().font();
    font.setPointSize(10);
    QTextDocument document;
    document.setDefaultFont(font);
    document.setDefaultStyleSheet(printedSheetStyle);
    document.setHtml(html.remove(QRegularExpression("<style>[^<]*</style>")));
    document.print(&writer);
    return bytes.data();
}

} // namespace

QString revisionSheet(const std::vector<Shelf>& shelves, const LearnerProgress& progress) {
    const QString title = toQString(Message::tr("Cache stampedes: a revision sheet"));
    return QString::fromUtf8(Html::page(title, Html::element("h1", title) +
                                                   sheetLessons(shelves, progress) +
                                                   sheetQuestions(progress)));
}

void saveRevisionSheet(const QString& html, const QString& path) {
    const QString suffix = QFileInfo(path).suffix().toLower();
    if (suffix != "html" && suffix != "pdf") {
        throw badInput(Message::tr("The name of a revision sheet must end in .html or .pdf, and "
                                   "%1 does not.")
                           .arg(path.toStdString()));
    }
    writeWholeFile(path, suffix == "pdf" ? sheetAsPdf(html) : html.toUtf8());
}

void offerRevisionSheet(Course& course, QWidget* parent) {
    const QString path = askWhereToSave(parent, toQString(Message::tr("Export a revision sheet")),
                                        {{"PDF", "pdf"}, {"HTML", "html"}},
                                        lastUsedFolder().filePath("revision-sheet"));
    if (path.isEmpty()) {
        return;
    }
    Session& session = course.session();
    if (session.attempt(
            [&] { saveRevisionSheet(revisionSheet(course.shelves(), course.progress()), path); })) {
        Q_EMIT session.noticed(
            toQString(Message::tr("Saved %1").arg(QFileInfo(path).fileName().toStdString())));
    }
}

} // namespace cachestorm
