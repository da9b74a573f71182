#pragma once

#include "editor/terrain/brush.h"

#include <QFrame>

namespace orrery {

/// Shows and sets a brush's mode and radius, along the top of its parent.
class BrushBar : public QFrame {
public:
    BrushBar(Brush& brush, QWidget* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void place();
};

} // namespace orrery
