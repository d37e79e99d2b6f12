#include "tests/ui/lessons/sample_lesson.h"
#include "ui/lessons/shelf.h"
#include "ui/stage/export_slides.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>
#include <gmock/gmock.h>

namespace cachestorm {
namespace {

RecordedLesson recorded(const QString& folder) {
    ServerProvider servers;
    return recordLesson(std::make_shared<const Lesson>(loadLesson(folder)), 1, servers,
                        [] { return true; })
        .value();
}

void expectFitForAProjector(const Frame& frame, QSizeF screen, Typesetters& type) {
    SCOPED_TRACE(frame.text().toStdString());
    EXPECT_EQ(frame.size, screen);
    EXPECT_EQ(std::ranges::count_if(frame.controls, &StageControl::bright), 1);
    for (const DrawList& layer : frame.layers) {
        for (const DrawList::Text& text : layer.texts()) {
            EXPECT_TRUE(QRectF({}, screen).contains(text.box.adjusted(0, 0, -1, 0)))
                << text.text.toStdString();
            EXPECT_GE(text.box.height(), type.zoomed(1).height(Type::Small))
                << text.text.toStdString();
        }
    }
}

TEST(LessonFrames, EveryQuestionFitsASlideInLargeType) {
    const Shelf shelf = Shelf::load(Shelf::builtIn);
    const QSizeF screen(1920, 1080);
    Theme theme = Theme::presenter();
    theme.scale = stageScale(screen, Medium::Slides);
    ASSERT_GE(theme.smallFont().pixelSize(), 20);
    Typesetters type(theme);
    for (const Language language : {Language::Chinese, Language::English}) {
        setLanguage(language);
        for (const auto& lesson : shelf.lessons) {
            for (const LessonPart part : {LessonPart::SetUp, LessonPart::Predict}) {
                expectFitForAProjector(
                    lessonFrame({.lesson = lesson.get(), .medium = Medium::Slides}, {.part = part},
                                type, screen),
                    screen, type);
            }
        }
    }
}

TEST(LessonFrames, TheUnlockLessonShowsTheWrongDeleteAndItsLine) {
    const RecordedLesson lesson = recorded(":/lessons/10-lua-unlock");
    const Walkthrough walkthrough = Walkthrough::of(*lesson.lesson, *lesson.run);
    const QSizeF screen(1024, 768);
    Typesetters type(Theme::light());
    QString watched;
    std::optional<StagePosition> position = StagePosition{.picture = lesson.lesson->picture};
    for (; position; position = walkthrough.neighbour(*position, 1)) {
        const Frame frame = lessonFrame({.lesson = lesson.lesson.get(),
                                         .medium = Medium::Slides,
                                         .run = lesson.run.get(),
                                         .verdict = &lesson.verdict,
                                         .walkthrough = &walkthrough},
                                        *position, type, screen);
        expectFitForAProjector(frame, screen, type);
        if (const std::optional<StagePosition> next = walkthrough.neighbour(*position, 1)) {
            EXPECT_EQ(walkthrough.neighbour(*next, -1), position);
        }
        if (position->part == LessonPart::Watch && position->variant == 0 &&
            position->step == walkthrough.sequences[0].keyStep) {
            watched = frame.text();
        }
    }
    EXPECT_THAT(watched.toStdString(), testing::HasSubstr("1 GET, then DEL Wrong unlocks"));
    EXPECT_THAT(watched.toStdString(), testing::HasSubstr("DEL lock"));
    EXPECT_THAT(watched.toStdString(), testing::HasSubstr("delete"));
}

TEST(ExportedSlides, ThePageLoadsNothingAndHoldsEverySlideForAPhoneToo) {
    TemporaryFolder shelf;
    const std::vector lessons{recorded(SampleLesson().writeTo(shelf, "sample"))};
    const QString page = QString::fromUtf8(slidesAsHtml(lessons));
    EXPECT_TRUE(page.contains("default-src 'none'"));
    EXPECT_FALSE(page.contains("<b>") || page.contains("http:") || page.contains("https:"));

    const QString packed = QRegularExpression("data-lesson=\"([^\"]+)").match(page).captured(1);
    const QJsonObject lesson =
        QJsonDocument::fromJson(
            qUncompress(QByteArray(4, '\0') + QByteArray::fromBase64(packed.toLatin1())))
            .object();
    const QJsonArray slides = lesson["slides"].toArray();
    ASSERT_GT(slides.size(), 6);
    QString words;
    for (const QJsonValue slide : slides) {
        const QJsonValue phone = slide["phone"];
        EXPECT_EQ(phone["width"].toInt(), 390);
        EXPECT_TRUE(phone["text"].toString().contains("Recorded"));
        EXPECT_FALSE(phone["svg"].toString().contains("<b>"));
        for (const QJsonValue control : phone["controls"].toArray()) {
            EXPECT_LT(control["target"].toInt(), slides.size());
            EXPECT_LE(control["box"][0].toInt() + control["box"][2].toInt(), 390);
        }
        words += phone["text"].toString();
    }
    if (lessons.front().verdict.settled()) {
        EXPECT_EQ(lesson["rightGuesses"].toArray(), (QJsonArray{1, 1}));
    }
    EXPECT_THAT(words.toStdString(), testing::HasSubstr("There were 8 queries."));
    EXPECT_GT(slidesAsPdf(lessons).count("/Type /Page\n"), 6);
}

TEST(LessonFrames, OptionalKeysAreCheckedWhereTheyStand) {
    TemporaryFolder shelf;
    const auto faultOf = [&](const QString& line) {
        SampleLesson sample;
        sample.text.prepend(line + '\n');
        const auto failure = failureOf([&] { loadLesson(sample.writeTo(shelf, "sample")); });
        return failure ? failure->message().english() : std::string();
    };
    EXPECT_EQ(faultOf("compare = ['waited', 'max_ms']\npicture = 'sequence'"), "");
    EXPECT_THAT(faultOf("compare = ['waited', 'served', 'failed']"),
                testing::HasSubstr("lesson.toml:1"));
    EXPECT_THAT(faultOf("picture = 'sequense'"), testing::HasSubstr("sequence"));
    shelf.write("sample/production.toml", "duration = '1m'");
    EXPECT_THAT(faultOf(""), testing::HasSubstr("as many variants"));
}

} // namespace
} // namespace cachestorm
