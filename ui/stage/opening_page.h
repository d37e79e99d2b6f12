#pragma once

#include "ui/session/session.h"
#include "ui/stage/frame_view.h"

namespace cachestorm {

/// The first thing that a newcomer sees: the opening storm, explained in a few lines.
class OpeningPage : public FrameView {
    Q_OBJECT

public:
    explicit OpeningPage(Session& session);

    /// Loads the opening storm. False if the user keeps unsaved edits.
    static bool load(Session& session);

Q_SIGNALS:
    void firstLessonWanted();
    void labWanted();

protected:
    [[nodiscard]] double scaleFor(QSizeF room) const override;
    Frame buildFrame(Typesetters& type, QSizeF room) override;
    void activate(const StageControl& control) override;

private:
    double drawStorm(FrameBuilder& frame, const QRectF& area) const;

    Session& m_session;
};

} // namespace cachestorm
