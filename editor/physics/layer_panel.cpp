#include "editor/physics/layer_panel.h"

#include "editor/physics/layer_grid.h"
#include "engine/authoring/physics/physics_edits.h"
#include "viewer/layer_widgets.h"
#include "viewer/widgets.h"

#include <QBoxLayout>
#include <QCheckBox>

namespace orrery {

LayerPanel::LayerPanel(Document& document)
    : workspace_(document.workspace()), grid_(new LayerGrid), showsAll_(new QCheckBox("All 32")) {
    showsAll_->setObjectName("all layers");
    showsAll_->setToolTip("Also list the layers that have no name and no bodies");
    showsAll_->setFocusPolicy(Qt::TabFocus);
    setFocusProxy(grid_);
    QLabel* caption = plainLabel({}, "dim");
    caption->setObjectName("caption");
    caption->setWordWrap(true);
    caption->setFixedHeight(3 * fontMetrics().lineSpacing() + 4);
    const auto describe = [caption](const QString& text) {
        caption->setText(
            text.isEmpty()
                ? "Ticked layers collide. Click a box or a name to change it, or use the arrow keys and Enter."
                : text);
    };
    describe({});

    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(8, 2, 8, 2);
    footer->setSpacing(6);
    footer->addWidget(caption, 1);
    footer->addWidget(showsAll_);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->setSpacing(0);
    column->addWidget(grid_, 1);
    column->addLayout(footer);

    connect(grid_, &LayerGrid::described, this, describe);
    connect(grid_, &LayerGrid::renamed, &document, [&document](int layer, const QString& name) {
        document.apply("Rename Layer", renameLayer(document.scene(), layer, name.toStdString()));
    });
    connect(grid_, &LayerGrid::toggled, &document, [&document](int first, int second, bool collide) {
        document.apply(collide ? "Let Layers Collide" : "Let Layers Pass Through",
                       setLayersCollide(document.scene(), first, second, collide));
    });
    connect(showsAll_, &QCheckBox::toggled, this, &LayerPanel::refresh);
    connect(&workspace_, &Workspace::sceneChanged, this, &LayerPanel::refresh);
}

void LayerPanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void LayerPanel::refresh() {
    if (!isVisible())
        return;
    const LayerMask listed = showsAll_->isChecked() ? LayerMask() : layersInUse(workspace_);
    LayerGrid::Content content{.settings = workspace_.scene().settings(), .bodies = bodiesOnLayers(workspace_)};
    for (int layer = 0; layer < layerCount; ++layer) {
        if (listed.contains(layer))
            content.layers.push_back(layer);
        else if (!content.spare)
            content.spare = layer;
    }
    grid_->display(std::move(content));
}

} // namespace orrery
