#pragma once

#include "editor/animation/key_editing.h"
#include "editor/files/document_files.h"
#include "editor/menus/editor_menus.h"
#include "editor/tools/measure_tool.h"
#include "editor/tools/start_poses.h"
#include "editor/tools/transform_tool.h"
#include "viewer/background_jobs.h"

#include <QMainWindow>

namespace orrery {

class HierarchyPanel;
class Inspector;
class TimelinePanel;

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
    TransformTool& transformTool() { return transformTool_; }
    MeasureTool& measureTool() { return measureTool_; }
    HierarchyPanel& hierarchy() { return *hierarchy_; }
    Inspector& inspector() { return *inspector_; }
    TimelinePanel& timeline() { return *timeline_; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    // In main_window.cpp.
    void addPanels();
    void addToolBar();
    void addButtonsToPanels();
    void addContextMenus();
    void followDocument();
    void showTitle();

    // In window_menus.cpp.
    void addMenus();
    void fillFileMenu(QMenu& menu);
    void fillToolsMenu(QMenu& menu);
    void addToolOptions(QMenu& menu);
    void fillViewMenu(QMenu& menu);
    void fillWindowMenu(QMenu& menu);
    void fillHelpMenu(QMenu& menu);

    Workspace workspace_;
    Document document_{workspace_};
    KeyEditing keyEditing_{document_};
    Commands commands_{*this};
    StartPoses startPoses_;
    Viewport* viewport_;
    Notices* notices_;
    HierarchyPanel* hierarchy_;
    Inspector* inspector_;
    TimelinePanel* timeline_;
    SelectTool selectTool_{*viewport_};
    TransformTool transformTool_{*viewport_, document_};
    MeasureTool measureTool_{*viewport_};
    BackgroundJobs jobs_{*notices_};
    DocumentFiles files_{document_, *notices_, *this};
    Editor editor_{document_, commands_, *viewport_, *notices_};
    std::vector<std::unique_ptr<QObject>> features_;
    std::vector<QAction*> featureTools_;
    QMenu* addMenu_ = nullptr;
    QMenu* overlaysMenu_ = nullptr;
    QMenu* camerasMenu_ = nullptr;
    QMenu* snapMenu_ = nullptr;
    QByteArray defaultLayout_;
    bool mayClose_ = false;
};

} // namespace orrery
