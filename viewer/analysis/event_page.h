#pragma once

#include "viewer/analysis/event_model.h"
#include "viewer/analysis/row_list.h"

class QCheckBox;
class QComboBox;
class QLabel;

namespace orrery {

class Viewport;

/// The events of the selection. The list follows the playhead, and choosing a row goes to its time and its bodies.
class EventPage : public QWidget {
    Q_OBJECT
public:
    /// The actions get buttons.
    EventPage(Viewport& viewport, std::initializer_list<QAction*> actions);
    ~EventPage() override;

    const EventModel& model() const { return model_; }
    QSize sizeHint() const override { return {400, 150}; }

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    QWidget* filters(std::initializer_list<QAction*> actions);
    void list();
    void describe();
    void followPlayhead();
    void choose(const QModelIndex& index);

    Viewport& viewport_;
    Workspace& workspace_;
    EventModel model_;
    RowList* rows_;
    QComboBox* types_;
    QCheckBox* ofSelection_;
    QLabel* summary_;
    QString scope_;           // Whose events are listed, in words. Empty for all.
    bool isChoosing_ = false; // The list does not change under the pointer when it selects something itself.
};

/// To where a contact of the selection next begins, or of any body if nothing is selected. False if there is none.
bool seekImpact(Viewport& viewport, bool forwards);

} // namespace orrery
