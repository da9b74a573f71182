#include "tests/window/driver.h"

#include "engine/scene/hierarchy/paths.h"
#include "viewer/hierarchy/hierarchy_panel.h"
#include "viewer/inspector/number_box.h"
#include "viewer/qt_text.h"
#include "viewer/theme.h"
#include "viewer/timeline/timeline_panel.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QDeadlineTimer>
#include <QMenuBar>
#include <QMimeData>
#include <QPointer>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QTabBar>

namespace orrery::test {
namespace {

void require(bool holds, const QString& problem) {
    if (!holds)
        throw std::runtime_error(problem.toStdString());
}

void waitFor(const QString& what, const std::function<bool()>& condition) {
    require(QTest::qWaitFor(condition, 60'000), "waited in vain for " + what);
}

/// A layout that changes asks the one around it to follow, an event later.
void finishLayouts() {
    constexpr int deepestNesting = 8;
    for (int level = 0; level < deepestNesting; ++level)
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
}

void sendMouse(QTest::MouseAction action, QWidget& widget, QPoint point, Qt::KeyboardModifiers modifiers) {
    QWidget* top = widget.window();
    const QPoint inWindow = widget.mapTo(top, point);
    if (action == QTest::MousePress) {
        const QWidget* under = top->childAt(inWindow);
        require(&widget == top || &widget == under || widget.isAncestorOf(under),
                QString("that part of the %1 is out of sight").arg(widget.metaObject()->className()));
    }
    QTest::mouseEvent(action, top->windowHandle(), action == QTest::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      modifiers, inWindow);
    finishLayouts();
}

QAction& entryOf(const QWidget& menu, const QString& text) {
    const QList<QAction*> actions = menu.actions();
    const auto found = std::ranges::find_if(
        actions, [&](const QAction* action) { return action->text().remove('&').remove("…") == text; });
    require(found != actions.end() && (*found)->isEnabled(), "the menu does not offer " + text);
    return **found;
}

QWidget& awaitDialog() {
    waitFor("a dialog", [] { return QApplication::activeModalWidget() != nullptr; });
    QWidget* dialog = QApplication::activeModalWidget();
    require(QTest::qWaitForWindowExposed(dialog), "the dialog did not appear");
    return *dialog;
}

/// Qt ignores a focus that arrives while a dialog blocks the window, and X is silent when asked for a focus that it has
/// already given. It does report the end of a grab.
void announceFocusAgain(QWindow& window) {
    window.setKeyboardGrabEnabled(true);
    window.setKeyboardGrabEnabled(false);
}

} // namespace

Driver::Driver(SimulationOptions options) {
    QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    QSettings().clear();
    if (static bool isThemed = false; !std::exchange(isThemed, true))
        applyTheme(true);
    // The real pointer must not hover over anything.
    QCursor::setPos(QGuiApplication::primaryScreen()->geometry().bottomRight());
    window_ = std::make_unique<MainWindow>(std::move(options));
    window_->setGeometry(0, 0, 1280, 720);
    window_->show();
    require(QTest::qWaitForWindowExposed(window_.get()), "the window did not appear");
    keyboardTarget();
    finishLayouts();
}

Driver::Driver(const std::string& nodes, SimulationOptions options) : Driver(std::move(options)) {
    open(folder_.write("scene.orrery", sceneText(nodes, R"("settings": {"duration": 4, "fps": 20})")));
    require(!scene().roots().empty(), toQt(notice("file")));
    viewport().navigator().reset();
}

Driver::~Driver() = default;

void Driver::press(const QString& shortcut) const {
    const QKeyCombination keys = QKeySequence(shortcut)[0];
    QTest::keyClick(keyboardTarget(), keys.key(), keys.keyboardModifiers());
    finishLayouts();
}

void Driver::type(std::string_view text) const {
    for (const char letter : text)
        QTest::keyClick(keyboardTarget(), letter);
}

void Driver::enter(std::string_view text) const {
    type(text);
    press("Return");
}

void Driver::click(QWidget& widget) const {
    click(widget, widget.rect().center());
}

void Driver::click(QWidget& widget, QPoint point, Qt::KeyboardModifiers modifiers) const {
    keyboardTarget();
    for (const auto action : {QTest::MouseMove, QTest::MousePress, QTest::MouseRelease})
        sendMouse(action, widget, point, modifiers);
}

void Driver::hold(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) const {
    keyboardTarget();
    sendMouse(QTest::MouseMove, widget, from, modifiers);
    sendMouse(QTest::MousePress, widget, from, modifiers);
    sendMouse(QTest::MouseMove, widget, (from + to) / 2, modifiers);
    sendMouse(QTest::MouseMove, widget, to, modifiers);
}

void Driver::release(QWidget& widget, QPoint point, Qt::KeyboardModifiers modifiers) const {
    sendMouse(QTest::MouseRelease, widget, point, modifiers);
}

void Driver::drag(QWidget& widget, QPoint from, QPoint to, Qt::KeyboardModifiers modifiers) const {
    hold(widget, from, to, modifiers);
    release(widget, to, modifiers);
}

void Driver::choose(const QStringList& menuTrail) const {
    QMenuBar& bar = *window_->menuBar();
    click(bar, bar.actionGeometry(&entryOf(bar, menuTrail.front())).center());
    for (const QString& entry : menuTrail.mid(1))
        chooseInOpenMenu(entry);
}

void Driver::chooseInOpenMenu(const QString& entry) const {
    auto* menu = qobject_cast<QMenu*>(QApplication::activePopupWidget());
    require(menu != nullptr, "no menu is open to choose " + entry + " from");
    QAction& action = entryOf(*menu, entry);
    const QMenu* submenu = action.menu();
    click(*menu, menu->actionGeometry(&action).center());
    if (submenu)
        waitFor("the menu " + entry, [&] { return submenu->isVisible(); });
}

/// A button's menu runs an event loop of its own, inside the press.
void Driver::chooseFromButton(QWidget& button, const QString& entry) const {
    QTimer whileOpen;
    QObject::connect(&whileOpen, &QTimer::timeout, &whileOpen, [&] {
        if (!QApplication::activePopupWidget())
            return;
        whileOpen.stop();
        release(button, button.rect().center());
        chooseInOpenMenu(entry);
        if (QApplication::activePopupWidget()) // A menu of ticks stays open.
            press("Esc");
    });
    whileOpen.start();
    sendMouse(QTest::MousePress, button, button.rect().center(), {});
}

void Driver::chooseInBox(QComboBox& box, const QString& entry) const {
    const int wanted = box.findText(entry);
    require(wanted >= 0, "the list does not offer " + entry);
    // The button stays down, since what a release does to the list depends on how soon it comes.
    keyboardTarget();
    sendMouse(QTest::MousePress, box, box.rect().center(), {});
    waitFor("the list to open", [] { return QApplication::activePopupWidget() != nullptr; });
    press("Home");
    for (int row = 0; row < wanted; ++row)
        press("Down");
    press("Return");
    release(box, box.rect().center());
}

void Driver::showPanel(const QString& title) const {
    finishLayouts();
    for (QTabBar* bar : window_->findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
        for (int tab = 0; tab < bar->count(); ++tab)
            if (bar->isVisible() && bar->tabText(tab) == title && tab != bar->currentIndex())
                click(*bar, bar->tabRect(tab).center());
}

void Driver::clickDialogButton(const QString& label) const {
    const auto buttons = awaitDialog().findChildren<QAbstractButton*>();
    const auto found = std::ranges::find_if(
        buttons, [&](const QAbstractButton* button) { return button->text().remove('&') == label; });
    require(found != buttons.end(), "the dialog has no button " + label);
    click(**found);
}

void Driver::enterFileName(const QString& path) const {
    const QPointer dialog(&awaitDialog());
    auto& name = find<QLineEdit>("fileNameEdit", dialog);
    // Its list takes the keyboard whenever another thread has read a folder, even after the last key.
    name.setCompleter(nullptr);
    click(name);
    press("Ctrl+A");
    enter(path.toStdString());
    waitFor("the file dialog to close", [&] { return !dialog || !dialog->isVisible(); });
    awaitFiles();
}

void Driver::open(const QString& path) const {
    window_->files().open(path);
    awaitFiles();
}

void Driver::dropFile(const QString& path) const {
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(path)});
    const QPoint point = viewport().geometry().center();
    QDragEnterEvent arrival(point, Qt::CopyAction, &files, Qt::LeftButton, Qt::NoModifier);
    QDropEvent drop(point, Qt::CopyAction, &files, Qt::LeftButton, Qt::NoModifier);
    QCoreApplication::sendEvent(window_->windowHandle(), &arrival);
    require(arrival.isAccepted(), "the window does not take files");
    QCoreApplication::sendEvent(window_->windowHandle(), &drop);
    awaitFiles();
}

void Driver::awaitFiles() const {
    waitFor("a file", [this] { return !window_->files().isBusy(); });
    finishLayouts();
}

QModelIndex Driver::rowOf(std::string_view path) const {
    return window_->hierarchy().model().indexOf(pathIn(scene(), path));
}

void Driver::clickRow(std::string_view path, Qt::KeyboardModifiers modifiers) const {
    HierarchyView& tree = window_->hierarchy().view();
    tree.scrollTo(rowOf(path));
    click(*tree.viewport(), pointOnRow(path), modifiers);
}

void Driver::dragRowOnto(std::string_view path, std::string_view parent, Qt::KeyboardModifiers modifiers) const {
    HierarchyView& tree = window_->hierarchy().view();
    tree.scrollTo(rowOf(parent));
    tree.scrollTo(rowOf(path));
    drag(*tree.viewport(), pointOnRow(path), pointOnRow(parent), modifiers);
}

void Driver::dragRowAbove(std::string_view path, std::string_view sibling) const {
    HierarchyView& tree = window_->hierarchy().view();
    drag(*tree.viewport(), pointOnRow(path), {pointOnRow(sibling).x(), tree.visualRect(rowOf(sibling)).top() + 1});
}

void Driver::rename(std::string_view name) const {
    press("F2");
    enter(name);
    QCoreApplication::processEvents(); // Item views take an editor's text from the event loop.
}

AttributeRow& Driver::row(const AttributeInfo& attribute) const {
    showPanel("Inspector");
    const Inspector& inspector = window_->inspector();
    AttributeRow& row = inspector.row(Inspector::Subject::Nodes, attribute);
    require(row.isVisible(), "the inspector has no row for " + toQt(attribute.name));
    finishLayouts();
    inspector.findChild<QScrollArea*>()->ensureWidgetVisible(&row);
    return row;
}

QLineEdit& Driver::numberBox(const AttributeInfo& attribute, int component) const {
    return *row(attribute).findChildren<NumberBox*>().at(component);
}

void Driver::enterNumber(const AttributeInfo& attribute, int component, std::string_view text) const {
    click(numberBox(attribute, component));
    enter(text);
}

QPoint Driver::pixelOf(const Vec3& point) const {
    const auto pixel = viewport().view().project(point);
    require(pixel.has_value(), "that point is behind the eye");
    return toQt(*pixel).toPoint();
}

void Driver::clickAt(const Vec3& point, Qt::KeyboardModifiers modifiers) const {
    click(viewport(), pixelOf(point), modifiers);
}

Gizmo Driver::gizmo() const {
    const auto shown = window_->transformTool().gizmo();
    require(shown.has_value(), "there is no gizmo");
    return *shown;
}

Vec3 Driver::gripOf(const GizmoHandle& handle) const {
    const Gizmo shown = gizmo();
    Vec3 arms(0);
    if (handle.kind == GizmoHandle::Kind::Axis)
        arms = 0.9 * shown.direction(handle.axis);
    else if (handle.kind == GizmoHandle::Kind::Plane)
        arms = 0.41 * (shown.direction((handle.axis + 1) % 3) + shown.direction((handle.axis + 2) % 3));
    return shown.frame().position + shown.armLength() * arms;
}

void Driver::dragHandle(const GizmoHandle& handle, const Vec3& offset, Qt::KeyboardModifiers modifiers) const {
    drag(viewport(), pixelOf(gripOf(handle)), pixelOf(gripOf(handle) + offset), modifiers);
}

void Driver::scrubTo(double time) const {
    TimelinePanel& timeline = window_->timeline();
    const auto pointAt = [&](double seconds) {
        return QPointF(timeline.axis().xOf(seconds), timeline.ruler().height() / 4.0).toPoint();
    };
    drag(timeline.ruler(), pointAt(this->time()), pointAt(time));
}

void Driver::enterTime(std::string_view text) const {
    click(find<QLineEdit>("time"));
    press("Ctrl+A");
    enter(text);
}

void Driver::awaitPhysics() const {
    waitFor("the simulation", [this] { return workspace().moment()->isReady(); });
}

std::string Driver::pathOf(std::size_t occurrence) const {
    return formatPath(scene(), workspace().occurrences().pathOf(occurrence));
}

QStringList Driver::selected() const {
    QStringList paths;
    for (const Path& path : workspace().selection().paths())
        paths << toQt(formatPath(scene(), path));
    return paths;
}

QStringList Driver::childrenOf(std::string_view path) const {
    const HierarchyModel& model = window_->hierarchy().model();
    const QModelIndex parent = path == "/" ? model.sceneSection() : rowOf(path);
    QStringList names;
    for (int row = 0; row < model.rowCount(parent); ++row)
        names << model.index(row, 0, parent).data().toString();
    return names;
}

Placement Driver::placement(std::string_view path) const {
    awaitPhysics();
    return workspace().moment()->tableau.placements[workspace().occurrences().find(pathIn(scene(), path))];
}

std::string Driver::notice(const QString& topic) const {
    return window_->notices().textOf(topic).toStdString();
}

QWidget& Driver::findVisible(const QString& name, const QWidget& within) const {
    finishLayouts();
    const auto named = within.findChildren<QWidget*>(name);
    const auto found = std::ranges::find_if(named, &QWidget::isVisible);
    require(found != named.end(), "nothing called " + name + " is on show");
    return **found;
}

/// Activates it, as a window manager would. Popups and dialogs come and go meanwhile, so each turn chooses anew.
QWindow* Driver::keyboardTarget() const {
    QWindow* target = nullptr;
    QDeadlineTimer patience(1000);
    waitFor("the focus", [&] {
        if (const QWidget* popup = QApplication::activePopupWidget()) {
            target = popup->windowHandle();
            return true;
        }
        QWidget* top = QApplication::activeModalWidget() ? QApplication::activeModalWidget() : window_.get();
        target = top->windowHandle();
        if (QGuiApplication::focusWindow() == target)
            return true;
        // X drops a request for a window that is not mapped yet, so it is made again until it works.
        top->raise();
        top->activateWindow();
        if (patience.hasExpired()) {
            announceFocusAgain(*target);
            patience.setRemainingTime(1000);
        }
        return false;
    });
    return target;
}

/// On its name, clear of the switches at the right.
QPoint Driver::pointOnRow(std::string_view path) const {
    const QRect box = window_->hierarchy().view().visualRect(rowOf(path));
    return {box.left() + 30, box.center().y()};
}

} // namespace orrery::test
