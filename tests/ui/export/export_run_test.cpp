#include "ui/export/export_run.h"

#include "tests/support/file_contents.h"
#include "tests/support/history_builder.h"
#include "tests/support/temporary_folder.h"
#include "ui/export/html.h"

#include <gmock/gmock.h>

#include <QRegularExpression>
#include <QXmlStreamReader>

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;
using testing::Not;

class ExportedRun : public testing::Test {
protected:
    ExportedRun() {
        HistoryBuilder history;
        history.served(0ms, 200ms, 3);
        for (int request = 1; request <= 3; ++request) {
            history.query({request * 1ms, 200ms}, request);
        }
        storm.append(0, history.until(2s));
        storm.append(1, {.until = 2s});
        storm.setInfo({.interrupted = true,
                       .serverInfos = {{"Redis <b>7", "SQLite"}, {"Redis <b>7", "SQLite"}}});
    }

    std::string exported(const char* name) {
        const auto file = folder.path() / name;
        exportRun(storm, QString::fromStdString(file));
        return contentsOf(file);
    }

    TemporaryFolder folder;
    cachestorm::Run storm{parseScenario(R"(
        name = '"></title><img src=x>'
        traffic.rate = 10
        [[variant]]
        name = "<script>alert(1)</script>"
        strategy = "none"
        expect.db_queries = 1
        [[variant]]
        name = "=1+1 互斥"
    )",
                                        "test")};
};

TEST_F(ExportedRun, TheReportTellsTheWholeRun) {
    const std::string html = exported("report.HTML");

    for (const char* words : {"Expectations missed: 1 of 1", "was interrupted", "✗ expected 1",
                              "3 queries where one would do", "1 + rate × load time",
                              "traffic.rate", "Close-up", "What is real", "@media"}) {
        EXPECT_THAT(html, HasSubstr(words));
    }
}

TEST_F(ExportedRun, UsersTextStaysTextAndNothingIsLoaded) {
    const std::string html = exported("report.html");

    EXPECT_THAT(html, HasSubstr("&lt;script&gt;alert(1)&lt;/script&gt;"));
    for (const char* markup : {"<script", "<img src=x", "<b>", "http:", "https:"}) {
        EXPECT_THAT(html, Not(HasSubstr(markup)));
    }
    int figures = 0;
    for (const auto& match :
         QRegularExpression("base64,([^\"]+)").globalMatch(QString::fromStdString(html))) {
        QXmlStreamReader svg(QByteArray::fromBase64(match.captured(1).toLatin1()));
        while (!svg.atEnd()) {
            EXPECT_FALSE(svg.readNext() == QXmlStreamReader::StartElement &&
                         svg.name() == u"script");
        }
        EXPECT_FALSE(svg.hasError());
        ++figures;
    }
    EXPECT_EQ(figures, 4);
}

TEST(HtmlPage, HoldsNoControlCharacter) {
    const QString text = "a\x01z";
    const QString page = Html::page(text, Html::element("p", text, {{"title", text}}));
    EXPECT_EQ(page.count("a\uFFFDz"), 3);
}

TEST_F(ExportedRun, TheSuffixPicksTheFormat) {
    EXPECT_THAT(exported("a.csv"), AllOf(testing::StartsWith("\xEF\xBB\xBFvariant,"),
                                         HasSubstr("\"'=1+1 互斥\",0,100,")));
    EXPECT_THAT(exported("a.png"), testing::StartsWith("\x89PNG"));
    EXPECT_THAT(exported("a.svg"), HasSubstr("<svg"));
    EXPECT_THAT(exported("a.pdf"), testing::StartsWith("%PDF"));
    EXPECT_THROW(exported("a.docx"), Error);
    EXPECT_THROW(exported("absent/a.html"), Error);
}

} // namespace
} // namespace cachestorm
