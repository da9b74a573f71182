#pragma once

#include "viewer/hierarchy/hierarchy_view.h"

class QLineEdit;

namespace orrery {

class HierarchyPanel : public QWidget {
    Q_OBJECT
public:
    explicit HierarchyPanel(Workspace& workspace);
    ~HierarchyPanel() override;

    HierarchyModel& model() { return model_; }
    HierarchyView& view() { return *view_; }
    void startSearch();
    QSize sizeHint() const override { return {230, 400}; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    HierarchyModel model_;
    std::unique_ptr<HierarchyView> view_;
    QLineEdit* search_;
};

} // namespace orrery
