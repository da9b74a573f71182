#include "editor/terrain/brush_bar.h"

#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QEvent>
#include <QSlider>

namespace orrery {
namespace {

constexpr int margin = 8;

QToolButton* modeButton(Brush& brush, bool adds) {
    const QString verb = adds ? "Add" : "Remove";
    QToolButton* button =
        iconButton(adds ? "brush_add" : "brush_remove", verb + " voxels\nHolding Ctrl or Shift does the opposite");
    button->setObjectName(verb + " voxels");
    button->setText(verb);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setCheckable(true);
    button->setAutoExclusive(true);
    QObject::connect(button, &QToolButton::clicked, &brush, [&brush, adds] { brush.setAdds(adds); });
    return button;
}

QString describeRadius(int radius) {
    return radius == 0 ? "One voxel" : QString("Radius %1").arg(radius);
}

} // namespace

BrushBar::BrushBar(Brush& brush, QWidget* parent) : QFrame(parent) {
    setObjectName("notice"); // For the look of the other cards over the viewport.
    setAttribute(Qt::WA_NoMousePropagation);
    parent->installEventFilter(this);
    hide();

    QToolButton* add = modeButton(brush, true);
    QToolButton* remove = modeButton(brush, false);
    auto* slider = new QSlider(Qt::Horizontal);
    slider->setObjectName("Brush radius");
    slider->setToolTip("The brush's radius, in voxels  (- and +)");
    slider->setRange(0, Brush::largestRadius);
    slider->setPageStep(2);
    slider->setFixedWidth(90);
    slider->setFocusPolicy(Qt::NoFocus);
    connect(slider, &QSlider::valueChanged, &brush, &Brush::setRadius);
    QLabel* radius = plainLabel(describeRadius(0));
    radius->setObjectName("Brush size");
    radius->setMinimumWidth(radius->sizeHint().width() + 2);

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(4, 3, 8, 3);
    row->setSpacing(2);
    row->addWidget(add);
    row->addWidget(remove);
    row->addSpacing(margin);
    row->addWidget(slider);
    row->addSpacing(margin);
    row->addWidget(radius);

    const auto follow = [=, &brush] {
        (brush.adds() ? add : remove)->setChecked(true);
        slider->setValue(brush.radius());
        radius->setText(describeRadius(brush.radius()));
    };
    connect(&brush, &Brush::changed, this, follow);
    follow();
}

bool BrushBar::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

void BrushBar::showEvent(QShowEvent* /*event*/) {
    place();
}

void BrushBar::place() {
    adjustSize();
    move(std::max(parentWidget()->width() - width(), 0) / 2, margin);
    raise();
}

} // namespace orrery
