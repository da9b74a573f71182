#pragma once

#include "editor/files/document_files.h"
#include "editor/tools/start_poses.h"
#include "editor/tools/tools_menu.h"
#include "viewer/background_jobs.h"
#include "viewer/host/feature_host.h"

#include <QMainWindow>

namespace orrery {

class HierarchyPanel;
class ScriptWatch;

/// One document with its panels, tools and menus. It only wires them together.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    explicit MainWindow(SimulationOptions options = {});
    ~MainWindow() override;

    /// A shown window that deletes itself when it is closed.
    static MainWindow& openNew();

    Workspace& workspace() { return workspace_; }
    Document& document() { return document_; }
    DocumentFiles& files() { return files_; }
    Commands& commands() { return commands_; }
    Viewport& viewport() { return *viewport_; }
    Notices& notices() { return *notices_; }
    BackgroundJobs& jobs() { return jobs_; }
    TransformTool& transformTool() { return tools_.transform; }
    MeasureTool& measureTool() { return tools_.measure; }
    HierarchyPanel& hierarchy() { return *hierarchy_; }
    Inspector& inspector() { return *inspector_; }
    TimelinePanel& timeline() { return *timeline_; }
    ScriptWatch& scriptWatch() { return *scriptWatch_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // In main_window.cpp.
    void addStatusBar();
    void addToolBar();
    void addContextMenus();
    void followDocument();
    void showTitle();

    // In window_menus.cpp.
    void addMenusAndPanels();
    void addWindowCommands(QMenu& menu);
    void fillWindowMenu(QMenu& menu);
    void fillHelpMenu(QMenu& menu);

    Workspace workspace_;
    Document document_{workspace_};
    Commands commands_{*this};
    StartPoses startPoses_;
    Viewport* viewport_;
    Notices* notices_;
    HierarchyPanel* hierarchy_;
    Inspector* inspector_;
    TimelinePanel* timeline_;
    BasicTools tools_{*viewport_, document_};
    BackgroundJobs jobs_{*notices_};
    DocumentFiles files_{document_, *notices_, *this};
    Editor editor_{document_, commands_, *viewport_, *notices_};
    FeatureHost host_;
    ScriptWatch* scriptWatch_ = nullptr;
    QMenu* camerasMenu_ = nullptr;
    QMenu* snapMenu_ = nullptr;
    QByteArray defaultLayout_;
    bool mayClose_ = false;
};

} // namespace orrery
