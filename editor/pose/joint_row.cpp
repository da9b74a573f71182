#include "editor/pose/joint_row.h"

#include "editor/pose/joint_slider.h"
#include "engine/authoring/posing/poses.h"
#include "engine/core/text.h"
#include "viewer/icons.h"
#include "viewer/inspector/number_box.h"
#include "viewer/number_edit.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"

#include <QBoxLayout>
#include <QPainter>

namespace orrery {
namespace {

/// Without limits, or with some that are no use to a slider, as many half turns or metres as hold the value.
Range sliderRangeOf(const Mechanism::Axis& axis, double value) {
    const double stride = axis.slides ? 1 : 180;
    if (axis.limits.max - axis.limits.min <= (axis.slides ? 100 : 3600))
        return axis.limits;
    const double reach = stride * std::max(std::ceil(std::abs(value) / stride), 1.0);
    return {axis.clamped(-reach), axis.clamped(reach)};
}

QString whyNotPosable(const Mechanism& mechanism, const Mechanism::Axis& axis) {
    if (axis.leader != noIndex)
        return "It follows " + toQt(mechanism.jointOf(axis.leader).name);
    return axis.link == noIndex ? "It closes a loop, so the other joints decide where it is"
                                : "A spring has no servo, so it can be posed only at the start";
}

} // namespace

JointRow::JointRow(PoseEditing& editing, std::size_t axis, QWidget* parent)
    : QWidget(parent), editing_(editing), axis_(axis), name_(new ElidedLabel), number_(new NumberBox),
      unit_(plainLabel({}, "dim")), key_(iconButton("key", {})), least_(plainLabel({}, "dim")),
      slider_(new JointSlider), most_(plainLabel({}, "dim")) {
    number_->setObjectName("number");
    number_->setFixedWidth(fontMetrics().horizontalAdvance("-000.000") + 12);
    number_->setAlignment(Qt::AlignRight);
    unit_->setFixedWidth(fontMetrics().horizontalAdvance('m'));
    key_->setObjectName("key");
    key_->setProperty("tight", true);
    slider_->setObjectName("slider");
    most_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    for (QLabel* limit : {least_, most_})
        limit->setMinimumWidth(fontMetrics().horizontalAdvance("-000.0"));

    auto* upper = new QHBoxLayout;
    upper->setSpacing(4);
    upper->addWidget(name_, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{number_, unit_, key_})
        upper->addWidget(part);
    auto* lower = new QHBoxLayout;
    lower->setSpacing(2);
    for (QWidget* part : std::initializer_list<QWidget*>{least_, slider_, most_})
        lower->addWidget(part);
    auto* lines = new QVBoxLayout(this);
    lines->setContentsMargins(10, 4, 8, 4);
    lines->setSpacing(1);
    lines->addLayout(upper);
    lines->addLayout(lower);

    connect(slider_, &JointSlider::dragged, this, [this](double value) {
        beginDrag();
        editing_.dragAxis(axis_, value);
    });
    connect(number_, &NumberBox::dragged, this, [this](double pixels) {
        beginDrag();
        editing_.dragAxis(axis_, *draggedFrom_ + pixels * step_ / 2);
    });
    connect(slider_, &JointSlider::dragEnded, this, &JointRow::endDrag);
    connect(number_, &NumberBox::dragEnded, this, &JointRow::endDrag);
    connect(slider_, &JointSlider::stepped, this, [this](double value) { editing_.setAxis(axis_, value); });
    connect(number_, &NumberBox::typed, this, [this](const QString& text) {
        if (const auto value = readNumber(text, unit_->text()))
            editing_.setAxis(axis_, *value);
        else
            editing_.refuse(value.error());
    });
    connect(key_, &QToolButton::clicked, this, [this] { editing_.toggleKey(axis_); });
}

void JointRow::showJoint(const Mechanism& mechanism, double value, std::optional<double> actual, bool isSelected) {
    const Mechanism::Axis& axis = mechanism.axes[axis_];
    const QString name = toQt(mechanism.jointOf(axis_).name);
    const bool isPosable = axis.isPosableAt(editing_.time());
    const auto text = [&](double number, int decimals) {
        return toQt(formatNumber(number, decimals + (axis.slides ? 2 : 0)));
    };
    value_ = value;
    step_ = axis.slides ? 0.001 : 1;
    setObjectName(name);
    setToolTip(plainTip(isPosable ? name : name + '\n' + whyNotPosable(mechanism, axis)));
    name_->setFullText(name);
    unit_->setText(axis.slides ? "m" : "°");
    number_->showText(text(value, 2));
    slider_->showValue(value, sliderRangeOf(axis, value), step_, actual);
    least_->setText(axis.isLimited() ? text(slider_->range().min, 1) : "−∞");
    most_->setText(axis.isLimited() ? text(slider_->range().max, 1) : "∞");
    for (QWidget* control : std::initializer_list<QWidget*>{number_, slider_}) {
        control->setAccessibleName(name);
        control->setEnabled(isPosable);
    }
    setTone(*name_, isPosable ? "" : "dim");
    showKey(mechanism);
    if (std::exchange(isSelected_, isSelected) != isSelected)
        update();
}

void JointRow::paintEvent(QPaintEvent* /*event*/) {
    if (isSelected_)
        QPainter(this).fillRect(rect(), faded(theme().accent, 0.15));
}

void JointRow::showKey(const Mechanism& mechanism) {
    const Track* keys = targetKeysOf(mechanism, axis_);
    const bool isOnKey = keys && keys->keyAt(keys->folded(editing_.time()));
    key_->setEnabled(isOnKey || (mechanism.axes[axis_].isDrivable && number_->isEnabled()));
    key_->setIcon(icon(isOnKey ? "key_filled" : "key", keys ? theme().keyed : theme().dimText));
    key_->setToolTip(isOnKey ? "Remove the key at the playhead" : "Key its servo target at the playhead");
    setTone(*number_, keys ? "keyed" : "");
}

/// Once for each press, so that a drag that something else has ended stays ended.
void JointRow::beginDrag() {
    if (draggedFrom_)
        return;
    draggedFrom_ = value_;
    editing_.beginDrag();
}

void JointRow::endDrag(bool cancelled) {
    if (std::exchange(draggedFrom_, std::nullopt))
        cancelled ? editing_.cancelDrag() : editing_.endDrag();
}

} // namespace orrery
