#pragma once

#include "editor/document.h"

#include <QWidget>

class QCheckBox;

namespace orrery {

class LayerGrid;

/// Names the layers, and sets which of them collide.
class LayerPanel : public QWidget {
    Q_OBJECT
public:
    explicit LayerPanel(Document& document);

    QSize sizeHint() const override { return {280, 250}; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Workspace& workspace_;
    LayerGrid* grid_;
    QCheckBox* showsAll_;
};

} // namespace orrery
