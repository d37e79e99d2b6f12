#pragma once

#include "core/tuning/axis.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QProgressBar;
class QPushButton;
class QScrollArea;

namespace cachestorm {

class Session;
class StudyView;
class TuneForm;
class Tuner;

struct Study;

/// Finds safe settings with no file to edit: a form, the chart as it fills in, and the answer.
class TunePage : public QWidget {
    Q_OBJECT

public:
    explicit TunePage(Session& session);

protected:
    void showEvent(QShowEvent* event) override;

private:
    /// Starts the form afresh if the open scenario, or the chosen variant, is another than before.
    void fillForm(bool always);
    QWidget* makeSidePanel();
    QLayout* makeChoices();
    QWidget* makeAnswer();

    void startOrStop();
    void openAsStorm(const GridPoint& point);
    void exportResults();
    /// Shows what `action` throws, beside the form.
    void attempt(const std::function<void()>& action);

    void offerChoicesFor(const Study& study);
    void showChart();
    void showStudy();
    void showProgress();

    Session& m_session;
    Tuner& m_tuner;
    QComboBox* m_variant = nullptr;
    QScrollArea* m_formArea = nullptr;
    TuneForm* m_form = nullptr;
    StudyView* m_view;
    QPushButton* m_search = nullptr;
    QLabel* m_problem = nullptr;
    QWidget* m_choices = nullptr;
    QComboBox* m_metric = nullptr;
    QComboBox* m_axes = nullptr;
    QPushButton* m_watch = nullptr;
    QPushButton* m_export = nullptr;
    QWidget* m_answer = nullptr;
    QLabel* m_caption = nullptr;
    QProgressBar* m_bar = nullptr;
    QLabel* m_headline = nullptr;
    QLabel* m_details = nullptr;
};

} // namespace cachestorm
