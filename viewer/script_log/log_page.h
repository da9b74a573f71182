#pragma once

#include "viewer/analysis/row_list.h"
#include "viewer/probe/cures.h"
#include "viewer/script_log/log_focus.h"
#include "viewer/script_log/log_model.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace orrery {

class ReportView;

/// The scripts' log, and beside it the row in focus explained. Both follow the playhead.
class LogPage : public QWidget {
    Q_OBJECT
public:
    /// The first actions get buttons above the filters, and the others below.
    LogPage(LogFocus& focus, std::initializer_list<QAction*> ofList, std::initializer_list<QAction*> ofRow);
    ~LogPage() override;

    const LogModel& model() const { return model_; }
    QSize sizeHint() const override { return {400, 172}; }

signals:
    void cureChosen(const orrery::Cure& cure);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* controls(std::initializer_list<QAction*> ofList, std::initializer_list<QAction*> ofRow);
    LogFilter chosenFilter() const;
    void list();
    void describe();
    /// Shows the Tag column if one of these rows has a tag.
    void noticeTags(int first, int last);
    void followPlayhead();
    void markFocus();
    bool restsAtFocus() const;
    void explainFocus();

    Workspace& workspace_;
    LogFocus& focus_;
    LogModel model_;
    LogFilter listed_;
    QString scope_; // Whose entries are listed, in words. Empty for all.
    RowList* rows_;
    QComboBox* kinds_;
    QCheckBox* ofSelection_;
    QCheckBox* onlyChanges_;
    QLabel* summary_;
    ReportView* report_;
    bool explainsMoment_ = false; // The report has what the moment at the playhead adds.
};

} // namespace orrery
