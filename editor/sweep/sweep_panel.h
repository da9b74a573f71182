#pragma once

#include "editor/sweep/sweep_form.h"
#include "editor/sweep/trial_results.h"

class QPushButton;

namespace orrery {

/// The form of a sweep, its Run button, and what came of it.
class SweepPanel : public QWidget {
    Q_OBJECT
public:
    /// `sceneFile` is empty until the scene is saved.
    SweepPanel(SweepSession& session, std::function<QString()> sceneFile);

    SweepForm& form() { return *form_; }

private:
    QBoxLayout* newButtons();
    void run();
    void copyCommandLine();
    void refuse(const Error& error);
    void showStatus(const QString& text, const char* tone);
    void refresh();
    QString summary() const;

    SweepSession& session_;
    std::function<QString()> sceneFile_;
    SweepForm* form_;
    QPushButton* run_;
    QPushButton* apply_;
    QToolButton* ghosts_;
    QToolButton* copyTable_;
    QLabel* status_;
    TrialResults* results_;
    QLabel* advice_;
};

} // namespace orrery
