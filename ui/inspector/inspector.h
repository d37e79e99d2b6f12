#pragma once

#include "core/analysis/run.h"
#include "ui/inspector/listing.h"
#include "ui/timeline/pick.h"

#include <QWidget>

class QLabel;
class QStackedLayout;

namespace cachestorm {

class ListingView;
class StepList;
class Waterfall;

/// The requests behind a click, the steps of one of them, and the same logic in Java.
class Inspector : public QWidget {
    Q_OBJECT

public:
    explicit Inspector(QWidget* parent = nullptr);

    /// `pick.variant` counts within `run`.
    void inspect(std::shared_ptr<const Run> run, const Pick& pick);
    /// The run grew: takes in the requests that have ended since. Cheap enough for every frame.
    void refresh();
    /// Shows how to inspect something, and lets go of the run.
    void clear();
    /// Moves to the step that the chosen request was in at that moment, with no signal.
    void setPlayhead(std::optional<Time> at);

Q_SIGNALS:
    /// The user chose a step, which began `at`.
    void rowChosen(cachestorm::Time at);

private:
    QWidget* makeNotice();
    QWidget* makePanes();
    void showNotice(const QString& title, const QString& advice);

    [[nodiscard]] const Analysis& analysis() const;
    void showRequests();
    void showTrace(std::size_t index);
    void showRow(std::optional<std::size_t> row);
    /// Turns a recording that cannot be read into a notice.
    void guarded(const std::function<void()>& read);

    std::shared_ptr<const Run> m_run;
    Pick m_pick;
    std::optional<Time> m_playhead;
    std::size_t m_tracesSeen = 0;
    std::vector<std::size_t> m_listed;
    std::optional<std::size_t> m_chosen;
    Trace m_trace;
    Listing m_listing;

    QStackedLayout* m_pages;
    QLabel* m_noticeTitle;
    QLabel* m_noticeAdvice;
    QLabel* m_requestsTitle;
    QLabel* m_stepsTitle;
    Waterfall* m_waterfall;
    StepList* m_steps;
    ListingView* m_code;
};

} // namespace cachestorm
