#include "tests/ui/window_fixture.h"

#include "ui/panels/setting_row.h"
#include "ui/text/files.h"
#include "ui/window/banner.h"

namespace cachestorm {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

/// A scenario file that is open both in the window and in an editor.
class Edits : public Window {
protected:
    void SetUp() override {
        Window::SetUp();
        saveInEditor("cache.ttl = '2s'\n");
        ASSERT_TRUE(m_session->open(inFolder("storm.toml")));
    }

    void saveInEditor(const char* text) { m_folder.write("storm.toml", text); }
    std::string onDisk(const char* name = "storm.toml") {
        return readWholeFile(inFolder(name)).toStdString();
    }
    Duration ttl() { return m_session->document().variants()[0].settings.cache.ttl; }
    void typeTtl() { typeInto(find<SettingRow>("cache.ttl")->findChild<QLineEdit*>(), "7s"); }
    void enterTtl() {
        typeTtl();
        press(Qt::Key_Return);
    }
    void save() { press(Qt::Key_S, Qt::ControlModifier); }

    void clickButton(QWidget& dialog, const QString& text) {
        const auto buttons = dialog.findChildren<QPushButton*>();
        const auto found = std::ranges::find(buttons, text, &QPushButton::text);
        ASSERT_NE(found, buttons.end());
        click(*found);
    }
    void answerWith(const QString& text) {
        onDialog([=, this](QWidget& box) { clickButton(box, text); });
    }
};

TEST_F(Edits, AFileThatIsUnchangedInTheWindowFollowsTheEditor) {
    saveInEditor("cache.ttl = '3s'");
    EXPECT_TRUE(eventually([&] { return ttl() == 3s; }));
    writeWholeFile(inFolder("storm.toml"), "cache.ttl = '4s'");
    EXPECT_TRUE(eventually([&] { return ttl() == 4s; }));
    QFile::rename(inFolder("storm.toml"), inFolder("storm.toml~"));
    QCoreApplication::processEvents();
    saveInEditor("cache.ttl = '5s'");
    EXPECT_TRUE(eventually([&] { return ttl() == 5s; }));
    EXPECT_FALSE(m_window->isWindowModified());

    saveInEditor("cache.ttl = '6s'");
    save();
    EXPECT_EQ(ttl(), 6s);
    EXPECT_EQ(onDisk(), "cache.ttl = '6s'");
}

TEST_F(Edits, AnEditorsMistakeIsExplainedAndNotOverwritten) {
    saveInEditor("cache.tll = '3s'");
    EXPECT_TRUE(eventually([&] { return find<Banner>()->isVisible(); }));
    save();
    EXPECT_EQ(onDisk(), "cache.tll = '3s'");
    EXPECT_EQ(ttl(), 2s);
    saveInEditor("cache.ttl = '3s'");
    EXPECT_TRUE(eventually([&] { return !find<Banner>()->isVisible(); }));
}

TEST_F(Edits, WithChangesOnBothSidesTheUserChooses) {
    enterTtl();
    saveInEditor("cache.ttl = '3s'");
    answer(QMessageBox::Cancel);
    save();
    EXPECT_EQ(onDisk(), "cache.ttl = '3s'");
    EXPECT_EQ(ttl(), 7s);

    answerWith("Reload");
    save();
    EXPECT_EQ(ttl(), 3s);

    enterTtl();
    saveInEditor("cache.ttl = '4s'");
    answerWith("Overwrite");
    save();
    EXPECT_THAT(onDisk(), HasSubstr("7s"));
    EXPECT_FALSE(m_window->isWindowModified());
}

TEST_F(Edits, BothSidesChangesCanBeKept) {
    enterTtl();
    saveInEditor("cache.ttl = '3s'");
    onDialog([this](QWidget& box) {
        clickButton(box, "Save as…");
        chooseFile(inFolder("mine"));
    });
    save();
    EXPECT_EQ(onDisk(), "cache.ttl = '3s'");
    EXPECT_THAT(onDisk("mine.toml"), HasSubstr("7s"));
}

TEST_F(Edits, AValueThatIsTypedButNotEnteredCounts) {
    typeTtl();
    save();
    EXPECT_THAT(onDisk(), HasSubstr("7s"));

    typeInto(find<SettingRow>("cache.ttl")->findChild<QLineEdit*>(), "8s");
    answer(QMessageBox::Cancel);
    press(Qt::Key_Q, Qt::ControlModifier);
    EXPECT_TRUE(m_window->isVisible());
}

TEST_F(Edits, EscapeInTheTextEditorAsks) {
    const auto escape = [this](QWidget& dialog, QMessageBox::StandardButton button) {
        answer(button);
        QTest::keyClick(&dialog, Qt::Key_Escape);
    };
    const auto type = [this](QWidget& dialog) {
        typeInto(dialog.findChild<QPlainTextEdit*>(), "cache.ttl = '9s'");
    };
    onDialog([&](QWidget& dialog) {
        type(dialog);
        escape(dialog, QMessageBox::Cancel);
        EXPECT_TRUE(dialog.isVisible());
        escape(dialog, QMessageBox::Discard);
    });
    press(Qt::Key_E, Qt::ControlModifier);
    EXPECT_EQ(ttl(), 2s);

    onDialog([&](QWidget& dialog) {
        type(dialog);
        escape(dialog, QMessageBox::Apply);
    });
    press(Qt::Key_E, Qt::ControlModifier);
    EXPECT_EQ(ttl(), 9s);
}

TEST_F(Edits, TheWindowGoesOnWithTheScenarioAsPlayed) {
    runUntilData(busyScenario());
    press(Qt::Key_E);
    ASSERT_TRUE(eventually([&] { return m_session->armed().empty(); }));
    chooseFile(inFolder("played"));
    chooseInMenu("Save the scenario as played…");
    EXPECT_EQ(m_session->document().file(), inFolder("played.toml"));
    EXPECT_EQ(m_session->document().variants()[0].events.size(), 1U);
    EXPECT_FALSE(m_window->isWindowModified());
    ASSERT_TRUE(reaches(State::Finished));

    enterTtl();
    answer(QMessageBox::Cancel);
    chooseInMenu("Save the scenario as played…");
    EXPECT_EQ(ttl(), 7s);
}

} // namespace
} // namespace cachestorm
