#include "viewer/layer_widgets.h"

#include "engine/scene/attributes/body.h"
#include "engine/scene/layer_settings.h"
#include "viewer/qt_text.h"
#include "viewer/workspace.h"

#include <QKeyEvent>
#include <QMenu>

#include <bit>

namespace orrery {
namespace {

/// Stays open when an entry is chosen, so that several can be ticked.
class TickMenu final : public QMenu {
public:
    using QMenu::QMenu;

protected:
    void mouseReleaseEvent(QMouseEvent* event) override {
        if (actionAt(event->pos()) != activeAction() || !triggerInPlace())
            QMenu::mouseReleaseEvent(event);
    }
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Space || !triggerInPlace())
            QMenu::keyPressEvent(event);
    }

private:
    bool triggerInPlace() {
        QAction* action = activeAction();
        if (!action || action->menu())
            return false;
        action->trigger();
        return true;
    }
};

} // namespace

QString layerTitle(const Settings& settings, int layer) {
    const std::string name = layerName(settings, layer);
    return name.empty() ? QString("Layer %1").arg(layer) : toQt(name);
}

QString maskTitle(const Settings& settings, LayerMask mask) {
    const bool listsMissing = std::popcount(mask.bits) > layerCount / 2;
    QStringList listed;
    for (int layer = 0; layer < layerCount; ++layer)
        if (mask.contains(layer) != listsMissing)
            listed += layerTitle(settings, layer);
    if (listed.isEmpty())
        return listsMissing ? "All layers" : "No layers";
    return (listsMissing ? "All but " : "") + listed.join(", ");
}

std::array<std::size_t, layerCount> bodiesOnLayers(const Workspace& workspace) {
    std::array<std::size_t, layerCount> counts{};
    for (std::size_t index = 0; index < workspace.occurrences().size(); ++index)
        if (const Node& node = *workspace.occurrences()[index].node; node.collides())
            ++counts[static_cast<std::size_t>(node.get(attr::colliderLayer))];
    return counts;
}

LayerMask layersInUse(const Workspace& workspace) {
    const Settings& settings = workspace.scene().settings();
    const auto counts = bodiesOnLayers(workspace);
    LayerMask used{1};
    for (int layer = 0; layer < layerCount; ++layer)
        if (counts[static_cast<std::size_t>(layer)] > 0 || !layerName(settings, layer).empty())
            used.bits |= 1U << layer;
    for (const std::int64_t layer : layerMatrixOf(settings).ignoredPairs())
        used.bits |= 1U << layer;
    return used;
}

LayerMaskButton::LayerMaskButton(Workspace& workspace) : workspace_(workspace) {
    setMenu(new TickMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &LayerMaskButton::listLayers);
    connect(&workspace, &Workspace::sceneChanged, this, &LayerMaskButton::showTitle);
    showTitle();
}

void LayerMaskButton::setMask(LayerMask mask) {
    if (mask == mask_ && !isMixed_)
        return;
    mask_ = mask;
    isMixed_ = false;
    showTitle();
    for (QAction* action : menu()->findChildren<QAction*>())
        if (action->isCheckable())
            action->setChecked(mask.contains(action->data().toInt()));
}

void LayerMaskButton::showMixed() {
    isMixed_ = true;
    showTitle();
}

void LayerMaskButton::listLayers() {
    qDeleteAll(menu()->findChildren<QMenu*>());
    menu()->clear();
    menu()->addAction("All", this, [this] { choose({}); });
    menu()->addAction("None", this, [this] { choose({0}); });
    menu()->addSeparator();
    auto* unused = new TickMenu("Unused Layers", menu());
    const LayerMask used = layersInUse(workspace_);
    for (int layer = 0; layer < layerCount; ++layer) {
        QMenu* list = used.contains(layer) ? menu() : unused;
        QAction* action = list->addAction(layerTitle(workspace_.scene().settings(), layer).replace('&', "&&"), this,
                                          [this, layer] { choose({mask_.bits ^ 1U << layer}, {1U << layer}); });
        action->setData(layer);
        action->setCheckable(true);
        action->setChecked(mask_.contains(layer));
    }
    if (!unused->isEmpty())
        menu()->addMenu(unused);
}

void LayerMaskButton::choose(LayerMask mask, LayerMask decided) {
    setMask(mask);
    emit maskChosen(mask.bits, decided.bits);
}

void LayerMaskButton::showTitle() {
    const QString title = isMixed_ ? "mixed" : maskTitle(workspace_.scene().settings(), mask_);
    setTitle(title);
    setToolTip(plainTip(isMixed_ ? "The layers that can be hit" : "Can hit: " + title));
}

} // namespace orrery
