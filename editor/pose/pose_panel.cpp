#include "editor/pose/pose_panel.h"

#include "editor/pose/joint_list.h"
#include "engine/authoring/posing/base.h"
#include "engine/authoring/posing/poses.h"
#include "engine/core/text.h"
#include "viewer/action_buttons.h"
#include "viewer/qt_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QEvent>

namespace orrery {

PosePanel::PosePanel(PoseEditing& editing, MechanismChoice& choice, const Commands& commands)
    : editing_(editing), choice_(choice), title_(new ElidedLabel("heading")), freeBase_(new QCheckBox("Free base")),
      list_(new JointList(editing, choice)), caption_(plainLabel({}, "dim")), controls_(newControls(commands)),
      emptyState_(newEmptyState(commands)) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(controls_);
    column->addWidget(emptyState_);
    controls_->hide();

    connect(freeBase_, &QCheckBox::clicked, this, [this] {
        editing_.toggleBase();
        refresh(); // If that was refused.
    });
    connect(&choice.workspace(), &Workspace::momentChanged, this, &PosePanel::refresh);
    connect(&choice, &MechanismChoice::changed, this, &PosePanel::refresh);
    connect(&editing, &PoseEditing::previewChanged, this, &PosePanel::refresh);
    connect(commands.action("animation.auto_key"), &QAction::triggered, this, &PosePanel::refresh);
}

void PosePanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void PosePanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange)
        refresh();
}

QWidget* PosePanel::newControls(const Commands& commands) {
    title_->setObjectName("title");
    freeBase_->setObjectName("free base");
    freeBase_->setFocusPolicy(Qt::TabFocus);
    caption_->setObjectName("caption");
    caption_->setWordWrap(true);
    caption_->setAlignment(Qt::AlignTop);
    caption_->setContentsMargins(10, 4, 8, 0);
    caption_->setFixedHeight(2 * fontMetrics().lineSpacing() + 8);

    auto* header = new QHBoxLayout;
    header->setContentsMargins(10, 6, 8, 6);
    header->setSpacing(8);
    header->addWidget(title_, 1);
    header->addWidget(freeBase_);
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(4, 0, 4, 6);
    footer->addWidget(actionLink(*commands.action("pose.key")));
    footer->addWidget(actionLink(*commands.action("pose.reset")));
    footer->addStretch();
    footer->addWidget(actionLink(*commands.action("file.import_trajectory")));

    auto* controls = new QWidget;
    auto* column = new QVBoxLayout(controls);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addLayout(header);
    column->addWidget(list_, 1);
    column->addWidget(caption_);
    column->addLayout(footer);
    return controls;
}

QWidget* PosePanel::newEmptyState(const Commands& commands) {
    QLabel* advice =
        plainLabel("There is nothing to pose yet.\n\nImport a robot from URDF or MJCF, or select two bodies "
                   "and choose Add ▸ Joint ▸ Hinge. Each hinge, wheel and slider gets a slider here.",
                   "dim");
    advice->setObjectName("advice");
    advice->setWordWrap(true);
    advice->setMinimumWidth(1); // Or it would widen the panel.
    advice->setAlignment(Qt::AlignCenter);
    auto* state = new QWidget;
    auto* column = new QVBoxLayout(state);
    column->setContentsMargins(20, 8, 20, 8);
    column->addStretch(2);
    column->addWidget(advice);
    column->addWidget(actionLink(*commands.action("file.import_model")), 0, Qt::AlignHCenter);
    column->addStretch(3);
    return state;
}

void PosePanel::refresh() {
    if (!isVisible())
        return;
    const Mechanism* mechanism = choice_.current();
    emptyState_->setVisible(!mechanism);
    controls_->setVisible(mechanism != nullptr);
    list_->refresh();
    if (!mechanism)
        return;
    const Status hasBase = checkHasBase(*mechanism);
    title_->setFullText(toQt(mechanism->name()));
    freeBase_->setChecked(isBaseFree(*mechanism));
    freeBase_->setEnabled(hasBase.has_value());
    freeBase_->setToolTip(plainTip(hasBase ? "Let physics move the whole of it, instead of holding its base in place"
                                           : toSentence(hasBase.error().message)));
    caption_->setText(describeEdits(*mechanism));
}

QString PosePanel::describeEdits(const Mechanism& mechanism) const {
    if (mechanism.axes.empty())
        return "None of its joints is a hinge, a wheel, a slider or a spring, so it has no sliders.";
    if (editing_.time() > 0)
        return toQt(fmt::format("Changes key servo targets at {} s.", formatNumber(editing_.time(), 2)));
    return posingMakesKeys(mechanism, editing_.document().keying())
               ? "Changes set how it starts, and key servo targets at the start."
               : "Changes set how it starts. Move the playhead on to key a motion.";
}

} // namespace orrery
