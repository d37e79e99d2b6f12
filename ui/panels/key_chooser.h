#pragma once

#include "ui/session/session.h"

#include <QComboBox>

namespace cachestorm {

/// Which key the lock tracks follow. It hides itself unless the run has many.
class KeyChooser : public QComboBox {
    Q_OBJECT

public:
    explicit KeyChooser(Session& session);

    /// The order changes as a run grows, so it is made when the list opens.
    void showPopup() override;

private:
    void refresh();

    Session& m_session;
};

} // namespace cachestorm
