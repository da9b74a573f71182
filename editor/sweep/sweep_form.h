#pragma once

#include "editor/sweep/form_rows.h"
#include "viewer/workspace.h"

class QBoxLayout;
class QMenu;
class QScrollArea;
class QTabBar;

namespace orrery {

/// What to vary and to measure, and how to choose the trials.
class SweepForm : public QWidget {
    Q_OBJECT
public:
    enum class Mode : std::uint8_t { Grid, Random, Goal };

    explicit SweepForm(Workspace& workspace);

    void setMode(Mode mode);
    Result<SweepRequest> request() const;

signals:
    /// Return was pressed in a field.
    void submitted();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Mode mode() const;
    QWidget* newRows();
    QBoxLayout* newSettings();
    void offerVariations(QMenu& menu);
    void offerMeasures(QMenu& menu);
    void addRow(QBoxLayout& list, QWidget* row);
    void showMode();

    Workspace& workspace_;
    QTabBar* modes_;
    QScrollArea* scroller_;
    QBoxLayout* variations_;
    QBoxLayout* measures_;
    NumberEdit* time_;
    NumberEdit* count_;
    NumberEdit* seed_;
    NumberEdit* target_;
    NumberEdit* tolerance_;
    std::vector<std::pair<QWidget*, Mode>> partsOfModes_;
};

} // namespace orrery
