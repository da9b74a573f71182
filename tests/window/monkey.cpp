#include "tests/window/monkey.h"

#include "engine/authoring/structure.h"

#include <QAbstractItemView>
#include <QClipboard>
#include <QComboBox>
#include <QDrag>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QPlainTextEdit>
#include <QPointer>
#include <QPushButton>
#include <QThread>

namespace orrery::test {
namespace {

const QStringList words{"", "0", "1", "2", "-1", "0.5", "1,5", "a", "Ball", "0^-1"};
const QStringList code{"", "x", "Vector3.", "print(1)", "-- a", "Scene.Create{name = 'Made'}"};
const QStringList keys{"Return", "Return", "Ctrl+Return", "Esc", "Tab",    "Up",     "Down",  "Del",
                       "Ctrl+A", "Ctrl+Z", "Ctrl+F",      "F3",  "Ctrl+H", "Ctrl+V", "Ctrl+D"};

void press(QWidget& widget, const QString& shortcut) {
    const QKeyCombination combination = QKeySequence(shortcut)[0];
    QTest::keyClick(&widget, combination.key(), combination.keyboardModifiers());
}

/// The innermost ones, which are those that a pointer reaches.
QList<QWidget*> controlsOf(QWidget& panel) {
    QList<QWidget*> controls = panel.findChildren<QWidget*>() << &panel;
    controls.removeIf([&](const QWidget* part) {
        return !part->isVisible() || !part->isEnabled() || part->window() != panel.window() || part->rect().isEmpty() ||
               part->layout() || qobject_cast<const QAbstractScrollArea*>(part);
    });
    return controls;
}

template <class Window>
Window* shownWindow(const QWidget* except = nullptr) {
    for (QWidget* window : QApplication::topLevelWidgets())
        if (auto* found = qobject_cast<Window*>(window); found && found->isVisible() && found != except)
            return found;
    return nullptr;
}

} // namespace

Monkey::Monkey(const Driver& user, unsigned seed) : user_(user), random_(seed), workingFolder_(QDir::currentPath()) {
    const ScratchFolder& folder = user.folder();
    QDir::setCurrent(folder.path({}));
    QGuiApplication::clipboard()->clear();
    QImage image(4, 4, QImage::Format_RGB32);
    image.fill(Qt::gray);
    image.save(folder.path("image.png"));
    inputs_ = {folder.write("model.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n"),
               folder.write("script.lua", "print('read')"), folder.path("image.png")};

    // Some of Qt's own menus, and dragged text, wait in an event loop of their own.
    QObject::connect(&rescue_, &QTimer::timeout, [] {
        if (QThread::currentThread()->loopLevel() == 0)
            return;
        QDrag::cancel();
        if (QWidget* popup = QApplication::activePopupWidget())
            popup->close();
    });
    rescue_.start(20);
}

Monkey::~Monkey() {
    QDir::setCurrent(workingFolder_);
}

void Monkey::selectSomething() {
    const Occurrences& occurrences = user_.workspace().occurrences();
    std::vector<Path> paths;
    for (int count = anyOf(std::array{0, 1, 1, 1, 1, 2, 3}); count > 0 && occurrences.size() > 0; --count)
        paths.push_back(occurrences.pathOf(static_cast<std::size_t>(below(std::ssize(occurrences)))));
    user_.workspace().selection().set(paths);
}

void Monkey::poke(QWidget& panel) {
    const QList<QWidget*> controls = controlsOf(panel);
    if (controls.isEmpty())
        return;
    QWidget& control = *anyOf(controls);
    QMenu* menu = nullptr;
    if (const auto* button = qobject_cast<QToolButton*>(&control))
        menu = button->menu();
    else if (const auto* pushButton = qobject_cast<QPushButton*>(&control))
        menu = pushButton->menu();

    if (menu) { // A click would not return until the menu closed.
        menu->popup(control.mapToGlobal(QPoint()));
    } else if (auto* button = qobject_cast<QAbstractButton*>(&control)) {
        button->click();
    } else if (auto* list = qobject_cast<QComboBox*>(&control); list && list->count() > 0) {
        list->setCurrentIndex(below(list->count()));
        emit list->activated(list->currentIndex());
    } else if (auto* line = qobject_cast<QLineEdit*>(&control); line && !oneIn(4)) {
        line->selectAll();
        type(*line, words);
    } else if (auto* editor = qobject_cast<QPlainTextEdit*>(control.parentWidget())) {
        type(*editor, code);
    } else {
        useMouseOn(control);
    }
}

void Monkey::drag(QWidget& widget, QPoint from) {
    const auto modifier = anyOf(std::array{Qt::NoModifier, Qt::NoModifier, Qt::ControlModifier, Qt::ShiftModifier});
    const QPointer alive(&widget);
    const QPoint to = pointIn(widget);
    const auto send = [&](QEvent::Type type, QPoint point) {
        if (!alive)
            return;
        QMouseEvent event(type, point, widget.mapToGlobal(point),
                          type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                          type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, modifier);
        QSpontaneKeyEvent::setSpontaneous(&event); // So that it moves the focus.
        qApp->notify(&widget, &event);
    };
    send(QEvent::MouseButtonPress, from);
    if (oneIn(3)) {
        maybeInterrupt();
        return send(QEvent::MouseButtonRelease, from);
    }
    for (const QPoint& point : {(from + to) / 2, to}) {
        maybeInterrupt();
        send(QEvent::MouseMove, point);
    }
    send(QEvent::MouseButtonRelease, to);
}

void Monkey::answer() {
    MainWindow& window = user_.window();
    for (QAbstractButton* button : window.notices().findChildren<QPushButton*>())
        if (button->isVisible() && !window.jobs().isBusy() && !window.files().isBusy() && oneIn(3))
            button->click();
    for (;;) {
        if (QWidget* popup = QApplication::activePopupWidget())
            answerPopup(*popup);
        else if (auto* modal = qobject_cast<QDialog*>(QApplication::activeModalWidget()))
            answerDialog(*modal);
        else if (auto* dialog = shownWindow<QDialog>())
            answerDialog(*dialog);
        else if (auto* other = shownWindow<MainWindow>(&window))
            other->close();
        else
            return;
    }
}

void Monkey::maybeInterrupt() {
    Document& document = user_.window().document();
    if (!oneIn(8) || document.isHeld())
        return;
    switch (below(3)) {
    case 0: return document.history().undo();
    case 1: return selectSomething();
    default: document.apply("Delete", unlinkHere(document.scene(), document.selection()));
    }
}

QPoint Monkey::pointIn(const QWidget& widget) {
    const int x = below(widget.width());
    return {x, below(widget.height())};
}

/// What it leaves unfinished stays so for the next step.
void Monkey::type(QWidget& box, const QStringList& texts) {
    const QPointer alive(&box);
    box.setFocus();
    QTest::keyClicks(&box, anyOf(texts));
    maybeInterrupt();
    for (int count = below(3); count > 0 && alive && box.isVisible(); --count)
        press(box, anyOf(keys));
}

void Monkey::useMouseOn(QWidget& widget) {
    const QPoint point = pointIn(widget);
    switch (below(8)) {
    case 0: return QTest::mouseDClick(&widget, Qt::LeftButton, {}, point);
    case 1: {
        QContextMenuEvent event(QContextMenuEvent::Mouse, point, widget.mapToGlobal(point));
        QApplication::sendEvent(&widget, &event);
        return;
    }
    case 2: return press(widget, anyOf(keys));
    default: return drag(widget, point);
    }
}

void Monkey::answerPopup(QWidget& popup) {
    maybeInterrupt();
    if (qobject_cast<QMenu*>(&popup)) {
        const std::vector<MenuEntry> entries = entriesOf(popup);
        popup.close();
        if (!entries.empty())
            anyOf(entries).action->trigger();
        return;
    }
    QWidget& target = popup.focusWidget() ? *popup.focusWidget() : popup;
    for (int count = below(4); count > 0; --count)
        press(target, "Down");
    press(target, "Return");
    popup.close();
}

void Monkey::answerDialog(QDialog& dialog) {
    if (auto* files = qobject_cast<QFileDialog*>(&dialog))
        return chooseFile(*files);
    if (const auto* question = qobject_cast<QMessageBox*>(&dialog); question && !question->buttons().isEmpty())
        return anyOf(question->buttons())->click();
    // Only fields, since buttons could take it anywhere.
    for (QLineEdit* line : dialog.findChildren<QLineEdit*>()) {
        if (line->isVisible() && oneIn(4)) {
            line->selectAll();
            QTest::keyClicks(line, anyOf(words));
        }
    }
    maybeInterrupt();
    oneIn(3) ? dialog.reject() : dialog.accept();
    user_.window().jobs().abandonAll(); // It may have ordered a film.
}

void Monkey::chooseFile(QFileDialog& dialog) {
    const bool saves = dialog.acceptMode() == QFileDialog::AcceptSave;
    const QString patterns = dialog.nameFilters().join(' ');
    const auto input = std::ranges::find_if(
        inputs_, [&](const QString& path) { return patterns.contains("*." + QFileInfo(path).suffix()); });
    if (!saves && input == inputs_.end())
        return dialog.reject();
    const QString output = user_.folder().path(QString("output%1.").arg(++outputs_) + dialog.defaultSuffix());
    dialog.findChild<QAbstractItemView*>("listView")->clearSelection(); // It would win over the name.
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(saves ? output : *input);
    const QPointer open(&dialog);
    static_cast<QDialog&>(dialog).accept();

    // Some files are read by a worker that only shows in what it then does.
    MainWindow& window = user_.window();
    const auto hasEffect = [&, before = window.document().revision()] {
        return saves || window.files().isBusy() || window.jobs().isBusy() || window.document().isHeld() ||
               window.document().revision() != before;
    };
    std::ignore = QTest::qWaitFor(hasEffect, 1000);
    if (open && open->isVisible())
        open->reject();
}

} // namespace orrery::test
