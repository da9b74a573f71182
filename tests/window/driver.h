#pragma once

#include "app/window/main_window.h"
#include "tests/support/scenes.h"
#include "tests/support/scratch_folder.h"
#include "viewer/inspector/inspector.h"

class QComboBox;

namespace orrery::test {

/// Someone at a 1280x720 window with fresh settings. Input enters through the window system's side of Qt, so focus,
/// shortcuts, popups and whatever covers a widget all count. A step that cannot be taken ends the suite, saying why.
class Driver {
public:
    explicit Driver(SimulationOptions options = {});
    /// Opens a scene file that has these nodes, and looks at the origin from the default orbit.
    explicit Driver(const std::string& nodes, SimulationOptions options = {});
    Driver(const Driver&) = delete;
    Driver& operator=(const Driver&) = delete;
    ~Driver();

    MainWindow& window() const { return *window_; }
    Workspace& workspace() const { return window_->workspace(); }
    Viewport& viewport() const { return window_->viewport(); }
    const Scene& scene() const { return workspace().scene(); }
    const ScratchFolder& folder() const { return folder_; }
    /// The visible widget of that name.
    template <class Widget>
    Widget& find(const QString& name, const QWidget* within = nullptr) const {
        return dynamic_cast<Widget&>(findVisible(name, within ? *within : *window_));
    }

    // The keyboard and the mouse.
    void press(const QString& shortcut) const;
    void type(std::string_view text) const;
    void enter(std::string_view text) const;
    void click(QWidget& widget) const;
    void click(QWidget& widget, QPoint point, Qt::KeyboardModifiers modifiers = {}) const;
    void hold(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}) const;
    void release(QWidget& widget, QPoint point, Qt::KeyboardModifiers modifiers = {}) const;
    void drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers = {}) const;

    // Menus, dialogs and files.
    void choose(const QStringList& menuTrail) const;
    void chooseInOpenMenu(const QString& entry) const;
    void chooseFromButton(QWidget& button, const QString& entry) const;
    void chooseInBox(QComboBox& box, const QString& entry) const;
    /// Clicks the tab of a panel that shares its place with others.
    void showPanel(const QString& title) const;
    void clickDialogButton(const QString& label) const;
    void enterFileName(const QString& path) const;
    void open(const QString& path) const;
    void dropFile(const QString& path) const;
    void awaitFiles() const;

    // The hierarchy.
    QModelIndex rowOf(std::string_view path) const;
    void clickRow(std::string_view path, Qt::KeyboardModifiers modifiers = {}) const;
    void dragRowOnto(std::string_view path, std::string_view parent, Qt::KeyboardModifiers modifiers = {}) const;
    void dragRowAbove(std::string_view path, std::string_view sibling) const;
    void rename(std::string_view name) const;

    // The inspector.
    AttributeRow& row(const AttributeInfo& attribute) const;
    QLineEdit& numberBox(const AttributeInfo& attribute, int component = 0) const;
    void enterNumber(const AttributeInfo& attribute, int component, std::string_view text) const;

    // The viewport.
    QPoint pixelOf(const Vec3& point) const;
    void clickAt(const Vec3& point, Qt::KeyboardModifiers modifiers = {}) const;
    Gizmo gizmo() const;
    /// A point of the scene that lies on the handle.
    Vec3 gripOf(const GizmoHandle& handle) const;
    void dragHandle(const GizmoHandle& handle, const Vec3& offset, Qt::KeyboardModifiers modifiers = {}) const;

    // The timeline.
    double time() const { return workspace().playhead().time(); }
    /// Drags the playhead along the ruler to the nearest pixel.
    void scrubTo(double time) const;
    void enterTime(std::string_view text) const;
    /// Until the window shows the playhead's moment, fully simulated.
    void awaitPhysics() const;

    // What the window shows.
    const Node& node(std::string_view path) const { return scene().node(idIn(scene(), path)); }
    std::string pathOf(std::size_t occurrence) const;
    QStringList selected() const;
    QStringList childrenOf(std::string_view path) const;
    /// In scene space at the playhead, once it is simulated.
    Placement placement(std::string_view path) const;
    Vec3 position(std::string_view path) const { return placement(path).pose.position; }
    std::string notice(const QString& topic) const;
    int undoSteps() const { return window_->document().history().index(); }

private:
    QWidget& findVisible(const QString& name, const QWidget& within) const;
    QWindow* keyboardTarget() const;
    QPoint pointOnRow(std::string_view path) const;

    ScratchFolder folder_;
    std::unique_ptr<MainWindow> window_;
};

} // namespace orrery::test
