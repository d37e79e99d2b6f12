#include "ui/export/export_run.h"

#include "tests/support/temporary_folder.h"
#include "tests/ui/timeline/sample_run.h"
#include "ui/text/files.h"

#include <gmock/gmock.h>

#include <QDir>
#include <QPainter>
#include <QRegularExpression>
#include <QSvgRenderer>
#include <QXmlStreamReader>

namespace cachestorm {
namespace {

TEST(Figure, EachFormatIsChosenByItsSuffix) {
    const TemporaryFolder folder;
    const QString stem = QString::fromStdString(folder.path().string()) + "/缓存击穿.";
    const auto run = sampleRun();
    for (const char* suffix : {"PNG", "svg", "pdf"}) {
        exportRun(*run, stem + suffix);
    }
    EXPECT_EQ(QImage(stem + "PNG").size(), QSize(1920, 1080));
    EXPECT_FALSE(readWholeFile(stem + "svg").contains("<image"));
    const QByteArray pdf = readWholeFile(stem + "pdf");
    EXPECT_TRUE(pdf.startsWith("%PDF"));
    EXPECT_TRUE(pdf.contains("/FontFile"));
    EXPECT_FALSE(pdf.contains("/Subtype /Image"));
}

TEST(Figure, TheSvgShowsWhatTheImageDoes) {
    const auto run = sampleRun();
    const FigureOptions options{.pixelRatio = 1};
    const QImage image = figureOf(*run, options).image(options.pixelRatio);
    QImage drawn(image.size(), image.format());
    QPainter painter(&drawn);
    QSvgRenderer(figureOf(*run, options).svg()).render(&painter);
    for (const QColor& colour :
         {options.theme.hit, options.theme.waiting, options.theme.database}) {
        const int expected = pixelsIn(image, image.rect(), colour);
        EXPECT_GT(expected, 500);
        EXPECT_NEAR(pixelsIn(drawn, drawn.rect(), colour), expected, expected / 10.0);
    }
}

TEST(Figure, NamesStayTextInTheSvg) {
    const std::string name = "<script>alert(1)</script>";
    Scenario scenario;
    scenario.shared.name = name + " & co";
    scenario.variants.push_back({.name = name});
    QXmlStreamReader reader(figureOf(cachestorm::Run(scenario)).svg());
    std::vector<std::string> texts;
    while (!reader.atEnd()) {
        reader.readNext();
        EXPECT_NE(reader.name().toString(), "script");
        texts.push_back(reader.text().toString().toStdString());
    }
    EXPECT_FALSE(reader.hasError());
    EXPECT_THAT(texts, testing::IsSupersetOf({name, name + " & co"}));
}

TEST(Figure, ControlCharactersLeaveTheSvgValid) {
    for (const char16_t character : {u'\0', u'\x01', u'\x0b', u'\x1b', u'\x7f', u'\xffff'}) {
        const std::string name = QString("a%1b").arg(QChar(character)).toStdString();
        Scenario scenario;
        scenario.shared.name = name;
        scenario.variants.push_back({.name = name});
        QXmlStreamReader reader(figureOf(cachestorm::Run(scenario)).svg());
        QStringList texts;
        while (!reader.atEnd()) {
            reader.readNext();
            texts << reader.text().toString();
        }
        EXPECT_FALSE(reader.hasError()) << int{character};
        EXPECT_FALSE(texts.filter(QRegularExpression("^a.?b$")).isEmpty()) << int{character};
    }
}

TEST(Figure, ARefusedPathLeavesNothingBehind) {
    const TemporaryFolder folder;
    const QDir directory(folder.path());
    const auto run = sampleRun();
    EXPECT_THROW(exportRun(*run, directory.filePath("figure.gif")), Error);
    EXPECT_THROW(exportRun(*run, directory.filePath("missing/figure.png")), Error);
    EXPECT_TRUE(directory.isEmpty());
}

} // namespace
} // namespace cachestorm
