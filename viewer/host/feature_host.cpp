#include "viewer/host/feature_host.h"

#include <QDockWidget>
#include <QMainWindow>
#include <QMenuBar>

namespace orrery {

WindowMenus::WindowMenus(QMenuBar& bar)
    : file(*bar.addMenu("&File")), edit(*bar.addMenu("&Edit")), add(*bar.addMenu("&Add")),
      tools(*bar.addMenu("&Tools")), view(*bar.addMenu("&View")), animation(*bar.addMenu("A&nimation")),
      physics(*bar.addMenu("&Physics")), overlays(*new QMenu("O&verlays", &view)) {}

QDockWidget& newDock(const QString& title, QWidget* panel) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(title);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable |
                      QDockWidget::DockWidgetFloatable);
    dock->setWidget(panel);
    return *dock;
}

void bringForward(QDockWidget& dock) {
    dock.show();
    dock.raise();
}

QDockWidget& FeatureHost::addDock(const QString& id, const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    return addDock(id, newDock(title, panel), area);
}

QDockWidget& FeatureHost::addDock(const QString& id, QDockWidget& dock, Qt::DockWidgetArea area) {
    window.addDockWidget(area, &dock);
    commands.adopt({.id = id, .text = dock.windowTitle()}, *panelToggles.emplace_back(dock.toggleViewAction()));
    return dock;
}

QDockWidget& FeatureHost::addBesideInspector(const QString& id, const QString& title, QWidget* panel) {
    QDockWidget& dock = addDock(id, title, panel, Qt::RightDockWidgetArea);
    window.tabifyDockWidget(&inspectorDock, &dock);
    dock.hide();
    return dock;
}

QAction* FeatureHost::addTool(const Command& command, ViewportTool& tool) {
    return tools.emplace_back(commands.addToggle(
        menus.tools, command, [this, &tool] { return viewport.tool() == &tool; },
        [this, &tool](bool) { viewport.setTool(tool); }));
}

void FeatureHost::keep(std::unique_ptr<QObject> object) {
    object->setParent(&window);
    owned.push_back(std::move(object));
}

} // namespace orrery
