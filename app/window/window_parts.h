#pragma once

#include "editor/menus/editor_menus.h"

class QDockWidget;
class QMainWindow;

namespace orrery {

class BackgroundJobs;
class DocumentFiles;
class Inspector;
class TimelinePanel;

/// The places in a window where a feature can put its tools, panels and commands. It lasts only while they
/// do that, so a callback captures its members and never itself.
struct WindowParts {
    QMainWindow& window;
    Editor& editor;
    DocumentFiles& files;
    BackgroundJobs& jobs;
    TimelinePanel& timeline;
    Inspector& inspector;
    QDockWidget& inspectorDock;
    QMenu& addMenu;
    QMenu& toolsMenu; // Among the tools, above their options.
    QMenu& viewMenu;
    QMenu& overlaysMenu;
    QMenu& physicsMenu;
    std::vector<std::unique_ptr<QObject>>& owned;
    std::vector<QAction*> toolButtons;

    /// A child of the window that outlives its panels, and goes before its document.
    template <class T, class... Args>
    T& own(Args&&... args) {
        auto made = std::make_unique<T>(std::forward<Args>(args)...);
        T& object = *made;
        keep(std::move(made));
        return object;
    }
    /// Takes ownership of the panel, and lists the dock in the Window menu.
    QDockWidget& addDock(const QString& title, QWidget* panel, Qt::DockWidgetArea area) const;
    /// Likewise, as a tab beside the inspector that is closed at first.
    QDockWidget& addBesideInspector(const QString& title, QWidget* panel) const;
    /// A command in the menu that holds the one named `other`, right after that one.
    QAction* addAfter(const QString& other, const Command& command, const std::function<void()>& run) const;
    /// A command and a button that choose the tool.
    QAction* addTool(const Command& command, ViewportTool& tool);

private:
    void keep(std::unique_ptr<QObject> object) const;
};

QDockWidget& addDock(QMainWindow& window, const QString& title, QWidget* panel, Qt::DockWidgetArea area);
/// Opens it, in front of those that share its place.
void bringForward(QDockWidget& dock);

void addProbes(WindowParts& parts);
void addPhysicsAuthoring(WindowParts& parts);
void addTerrain(WindowParts& parts);
void addFlatWorlds(WindowParts& parts);
void addOverlays(WindowParts& parts);
void addAnalysis(WindowParts& parts);
void addScriptLog(WindowParts& parts);
void addEndpoints(WindowParts& parts);
void addModelExport(WindowParts& parts);
void addScripting(WindowParts& parts);
void addModels(WindowParts& parts);
void addFilm(WindowParts& parts);

} // namespace orrery
