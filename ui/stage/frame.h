#pragma once

#include "ui/drawing/draw_list.h"

#include <deque>

namespace cachestorm {

enum class StageAction : std::uint8_t {
    ShowLessons,
    ShowLab,
    ShowMenu,
    ShowConsole,
    SwitchLanguage,
    LeaveSlides,
    ShowPart,
    ShowVariant,
    ShowStep,
    SwitchPicture,
    SwitchCode,
    Back,
    Forward,
    PlayOrPause,
    Choose,
    TypeGuess,
    Grade, ///< The place where an exported page says whether the guess was right.
    Run,
    ShowRehearsal,
    TryChange,
    TryProduction,
    TypeSetting,
    SwitchSetting,
    NextLesson,
};

/// A part of a frame that takes a click or typed text.
struct StageControl {
    QString name; ///< Unique in its frame, and the same in every language.
    QString label;
    StageAction action{};
    std::size_t index = 0; ///< Of the part, variant, step, choice or setting.
    QRectF box;
    QString typed; ///< What a field holds.
    QString hint;  ///< What an empty field shows.
    bool bright = false;

    [[nodiscard]] bool isField() const {
        return action == StageAction::TypeGuess || action == StageAction::TypeSetting;
    }
};

/// One screen, laid out: what the window, the slides and the exported files all show.
struct Frame {
    QSizeF size; ///< Taller than the room that it was given if its contents need that.
    std::deque<DrawList> layers;
    std::vector<StageControl> controls;

    void paint(QPainter& painter) const;
    /// Its words, in the order drawn.
    [[nodiscard]] QString text() const;
};

} // namespace cachestorm
