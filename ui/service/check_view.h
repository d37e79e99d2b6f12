#pragma once

#include "ui/service/service_state.h"
#include "ui/widgets/rebuilt_page.h"

namespace cachestorm {

/// What a check has found so far: the keys that the program uses, and each probe's verdict.
class CheckView : public RebuiltPage {
    Q_OBJECT

public:
    explicit CheckView(Session& session);

private:
    void rebuild();
    void addReport(TextColumn& column, const ServiceCheck::Status& status);
    QWidget* cardOf(const ProbeResult& result);
    void exportReport();

    Session& m_session;
    ServiceState& m_state;
};

} // namespace cachestorm
