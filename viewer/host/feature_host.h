#pragma once

#include "viewer/commands/commands.h"
#include "viewer/notices.h"
#include "viewer/viewport/viewport.h"

class QDockWidget;
class QMainWindow;
class QMenuBar;

namespace orrery {

class BackgroundJobs;
class Inspector;
class TimelinePanel;

/// The menus that several features add to.
struct WindowMenus {
    /// Adds them to the bar, empty.
    explicit WindowMenus(QMenuBar& bar);

    QMenu& file;
    QMenu& edit;
    QMenu& add;
    QMenu& tools; // Among the tools, above their options.
    QMenu& view;
    QMenu& animation;
    QMenu& physics;
    QMenu& overlays; // For the View menu to place.
};

struct SceneFile {
    QString path; // Empty until the scene is saved.
    QString displayName;
};

/// The places in a window where a feature can put its tools, panels and commands. It outlives the features, and gives
/// them no way to edit: one that does is handed the `Editor` too.
struct FeatureHost {
    QMainWindow& window;
    Workspace& workspace;
    Commands& commands;
    Viewport& viewport;
    Notices& notices;
    BackgroundJobs& jobs;
    TimelinePanel& timeline;
    Inspector& inspector;
    QDockWidget& inspectorDock;
    WindowMenus menus;
    std::function<SceneFile()> sceneFile;

    // What the features have added.
    std::vector<std::unique_ptr<QObject>> owned;
    std::vector<QAction*> tools;
    std::vector<QAction*> panelToggles;

    /// A child of the window that outlives its panels, and goes before its document.
    template <class T, class... Args>
    T& own(Args&&... args) {
        auto made = std::make_unique<T>(std::forward<Args>(args)...);
        T& object = *made;
        keep(std::move(made));
        return object;
    }
    /// Takes ownership of the panel. The ID is that of the command in the Window menu that shows and hides it.
    QDockWidget& addDock(const QString& id, const QString& title, QWidget* panel, Qt::DockWidgetArea area);
    QDockWidget& addDock(const QString& id, QDockWidget& dock, Qt::DockWidgetArea area);
    /// Likewise, as a tab beside the inspector that is closed at first.
    QDockWidget& addBesideInspector(const QString& id, const QString& title, QWidget* panel);
    /// A command and a button that choose the tool.
    QAction* addTool(const Command& command, ViewportTool& tool);

private:
    void keep(std::unique_ptr<QObject> object);
};

/// Stored layouts know it by its title.
QDockWidget& newDock(const QString& title, QWidget* panel);
/// Opens it, in front of those that share its place.
void bringForward(QDockWidget& dock);

} // namespace orrery
