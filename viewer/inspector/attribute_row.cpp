#include "viewer/inspector/attribute_row.h"

#include "engine/scene/attributes/body.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/shape.h"
#include "viewer/icons.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/widgets.h"
#include "viewer/workspace.h"

#include <QEvent>
#include <QGridLayout>

namespace orrery {
namespace {

constexpr int buttonWidth = 16;

QToolButton* narrowButton(const QString& name) {
    QToolButton* button = iconButton("dot", {});
    button->setObjectName(name);
    button->setProperty("tight", true);
    button->setFixedSize(buttonWidth, 20);
    button->setIconSize({14, 14});
    return button;
}

QString tipFor(const AttributeInfo& attribute) {
    const std::string unit = attribute.unit.empty() ? "" : fmt::format(" ({})", attribute.unit);
    std::string empty;
    if (attribute.inherited.ends_with("'s"))
        empty = fmt::format("\nEmpty the field for the {}.", attribute.inherited);
    else if (!attribute.inherited.empty())
        empty = fmt::format("\nEmpty the field to unset it. It then reads \"{}\".", attribute.inherited);
    else if (attribute.fallback == Value(infinity))
        empty = "\nEmpty the field, or type never, for never.";
    return plainTip(toQt(fmt::format("{}{}\n{}{}", attribute.name, unit, attribute.help, empty)).remove('`'));
}

/// A mesh cannot do without one of its lists.
bool canBeReset(const AttributeInfo& attribute) {
    if (attribute.type == ValueType::IntegerRows)
        return &attribute != &attr::skinBones;
    return !attribute.isBulk() || attribute.type == ValueType::Image || &attribute == &attr::shapeColors ||
           &attribute == &attr::bodyInertia;
}

} // namespace

void AttributeRow::build() {
    dot_ = narrowButton("reset");
    label_ = plainLabel(toQt(attribute_.label));
    field_ = Field::create(attribute_, workspace_);
    key_ = narrowButton("key");
    simulated_ = new ElidedLabel("simulated");
    refusal_ = plainLabel({}, "error");
    setToolTip(tipFor(attribute_));
    label_->setFixedWidth(labelWidth - buttonWidth);
    simulated_->setObjectName("simulated");
    simulated_->setFixedHeight(16);
    refusal_->setObjectName("refusal");
    refusal_->setWordWrap(true);

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(1);
    grid->addWidget(dot_, 0, 0);
    grid->addWidget(label_, 0, 1);
    grid->addWidget(field_, 0, 2);
    grid->addWidget(key_, 0, 3);
    grid->addWidget(simulated_, 1, 2, 1, 2);
    grid->addWidget(refusal_, 2, 1, 1, 3);
    grid->setColumnStretch(2, 1);
    simulated_->hide();
    refusal_->hide();

    connect(dot_, &QToolButton::clicked, this, &AttributeRow::resetRequested);
    connect(key_, &QToolButton::clicked, this, &AttributeRow::keyToggled);
    connect(field_, &Field::refused, this, &AttributeRow::showRefusal);
    connect(field_, &Field::layersRequested, this, &AttributeRow::layersRequested);
    connect(field_, &Field::edited, this, [this](const FieldEdit& edit) {
        const auto checked = edit.change ? attribute_.validate(edit.change(shown_)) : shown_;
        showRefusal(checked ? QString() : toSentence(checked.error().message));
        if (checked)
            emit edited(edit);
    });
    showMarks();
}

void AttributeRow::display(const RowState& state) {
    if (!isBuilt())
        build();
    shown_ = state.values.front();
    field_->display(state.values, workspace_.scene());
    simulated_->setVisible(!state.simulated.empty());
    simulated_->setText(toQt(state.simulated));
    if (state.source != source_ || state.keys != keys_) {
        source_ = state.source;
        keys_ = state.keys;
        showMarks();
    }
}

void AttributeRow::showRefusal(const QString& reason) {
    if (!isBuilt())
        return;
    refusal_->setText(reason);
    refusal_->setVisible(!reason.isEmpty());
}

void AttributeRow::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange && isBuilt())
        showMarks();
}

void AttributeRow::showMarks() {
    using enum RowState::Keys;
    const std::array colors{QColor(), theme().text, theme().keyed, theme().simulated};
    constexpr std::array meanings{"", "Authored. Click to reset it", "Keyed. Click to remove its keys and reset it",
                                  "Simulated: the fields say where it starts. Click to reset it"};
    const auto index = static_cast<std::size_t>(source_);
    const bool canReset = source_ != Source::Default && canBeReset(attribute_);
    dot_->setEnabled(canReset);
    dot_->setIcon(canReset ? icon("dot", colors[index]) : QIcon());
    dot_->setToolTip(canReset ? QString(meanings[index]) + '.' : QString());
    setTone(*label_, std::array{"dim", "", "keyed", "simulated"}[index]);
    field_->setKeyed(source_ == Source::Keyed);

    key_->setEnabled(keys_ != NotAllowed);
    key_->setIcon(keys_ == NotAllowed ? QIcon()
                                      : icon(keys_ == AtPlayhead ? "key_filled" : "key",
                                             keys_ == None ? theme().dimText : theme().keyed));
    key_->setToolTip(
        keys_ == NotAllowed ? "" : QString(keys_ == AtPlayhead ? "Remove the" : "Add a") + " key at the playhead");
}

} // namespace orrery
