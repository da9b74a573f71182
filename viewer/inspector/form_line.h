#pragma once

#include <QComboBox>
#include <QWheelEvent>

#include <initializer_list>

/// Pieces for the parts of the inspector that the attribute table does not generate.
namespace orrery {

/// A label and controls that line up with an AttributeRow's. The first control takes the spare width.
QWidget* formLine(const QString& label, std::initializer_list<QWidget*> controls);

/// Scrolling the inspector must not change the values that pass under the cursor.
class SteadyComboBox final : public QComboBox {
public:
    SteadyComboBox();

protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace orrery
