#include "app/window/window_parts.h"

#include <QDockWidget>
#include <QMainWindow>

#include <stdexcept>

namespace orrery {

QDockWidget& addDock(QMainWindow& window, const QString& title, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(title);
    dock->setObjectName(title);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable |
                      QDockWidget::DockWidgetFloatable);
    dock->setWidget(panel);
    window.addDockWidget(area, dock);
    return *dock;
}

void bringForward(QDockWidget& dock) {
    dock.show();
    dock.raise();
}

QDockWidget& WindowParts::addDock(const QString& title, QWidget* panel, Qt::DockWidgetArea area) const {
    return orrery::addDock(window, title, panel, area);
}

QDockWidget& WindowParts::addBesideInspector(const QString& title, QWidget* panel) const {
    QDockWidget& dock = addDock(title, panel, Qt::RightDockWidgetArea);
    window.tabifyDockWidget(&inspectorDock, &dock);
    dock.hide();
    return dock;
}

QAction* WindowParts::addAfter(const QString& other, const Command& command, const std::function<void()>& run) const {
    QAction* previous = editor.commands.named(other);
    for (QMenu* menu : window.findChildren<QMenu*>()) {
        const QList<QAction*> entries = menu->actions();
        if (!entries.contains(previous))
            continue;
        QAction* action = editor.commands.add(*menu, command, run);
        menu->insertAction(entries.value(entries.indexOf(previous) + 1), action);
        return action;
    }
    throw std::logic_error("no menu holds " + other.toStdString());
}

QAction* WindowParts::addTool(const Command& command, ViewportTool& tool) {
    Viewport& viewport = editor.viewport;
    return toolButtons.emplace_back(editor.commands.addToggle(
        toolsMenu, command, [&] { return viewport.tool() == &tool; }, [&](bool) { viewport.setTool(tool); }));
}

void WindowParts::keep(std::unique_ptr<QObject> object) const {
    object->setParent(&window);
    owned.push_back(std::move(object));
}

} // namespace orrery
