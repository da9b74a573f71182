#include "editor/script/script_runner.h"
#include "engine/scene/attributes/transform.h"
#include "tests/io/comma_locale.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"

#include <QAbstractItemView>
#include <QClipboard>
#include <QDockWidget>
#include <QLabel>
#include <QMenuBar>
#include <QPlainTextEdit>
#include <QTabBar>
#include <QTextDocument>
#include <QToolButton>

#include <set>

namespace orrery::test {
namespace {

/// Markup, a mnemonic and places for arguments.
const QString oddName = "<b>x&y %1%2";

/// Every text in a window that has the odd name in it, by whether Qt would show the name as it is.
class Audit {
public:
    void visit(QWidget& window) {
        QCoreApplication::processEvents();
        fillMenus(*window.findChild<QMenuBar*>());
        for (const QToolButton* button : window.findChildren<QToolButton*>())
            if (button->menu() && button->isVisible() && button->isEnabled())
                emit button->menu()->aboutToShow();
        for (const QAction* action : window.findChildren<QAction*>())
            withMnemonic(*action, action->text());
        for (const QWidget* widget : window.findChildren<QWidget*>()) {
            maybeRich(*widget, widget->toolTip());
            if (const auto* label = qobject_cast<const QLabel*>(widget))
                visitLabel(*label);
            if (const auto* button = qobject_cast<const QAbstractButton*>(widget))
                withMnemonic(*button, button->text());
            if (const auto* tabs = qobject_cast<const QTabBar*>(widget))
                for (int tab = 0; tab < tabs->count(); ++tab)
                    withMnemonic(*tabs, tabs->tabText(tab));
            if (const auto* view = qobject_cast<const QAbstractItemView*>(widget); view && view->model())
                for (int row = 0; row < view->model()->rowCount(); ++row)
                    maybeRich(*view, view->model()->index(row, 0).data(Qt::ToolTipRole).toString());
        }
    }

    std::set<QString> intact;
    QStringList mangled;

private:
    static void fillMenus(const QWidget& parent) {
        for (const QAction* action : parent.actions()) {
            if (QMenu* menu = action->menu(); menu && action->isEnabled()) {
                emit menu->aboutToShow();
                fillMenus(*menu);
            }
        }
    }

    void visitLabel(const QLabel& label) {
        if (label.textFormat() == Qt::AutoText)
            maybeRich(label, label.text());
        else if (label.textFormat() == Qt::RichText)
            judge(label, label.text(), rendered(label.text()));
        else if (label.buddy())
            withMnemonic(label, label.text());
        else
            judge(label, label.text(), label.text());
    }

    void maybeRich(const QObject& owner, const QString& text) {
        judge(owner, text, Qt::mightBeRichText(text) ? rendered(text) : text);
    }

    void withMnemonic(const QObject& owner, const QString& text) {
        judge(owner, text, QString(text).replace("&&", "\1").remove('&').replace('\1', '&'));
    }

    static QString rendered(const QString& html) {
        QTextDocument document;
        document.setHtml(html);
        return document.toPlainText();
    }

    void judge(const QObject& owner, const QString& text, const QString& shown) {
        if (!text.contains("x&"))
            return;
        if (shown.contains(oddName))
            intact.insert(shown);
        else
            mangled += QString("%1 shows %2").arg(owner.metaObject()->className(), shown);
    }
};

} // namespace

class PlainTextTest : public QObject {
    Q_OBJECT

private slots:
    void aNameIsShownAsItIsEverywhere() {
        QString text = must(readFile("tests/io/formats/1.orrery"));
        text.replace("\"name\": \"", "\"name\": \"" + oddName).replace("Größe", oddName).replace("crate", oddName);
        text.replace("model.glb", oddName + ".glb");
        const Driver user;
        for (QDockWidget* dock : user.window().findChildren<QDockWidget*>())
            dock->show();
        user.open(user.folder().write(oddName + ".orrery", text.toStdString()));
        Audit audit;
        audit.visit(user.window());
        user.awaitPhysics();

        const Occurrences occurrences(user.scene());
        for (std::size_t index = 0; index < occurrences.size(); ++index) {
            user.workspace().selection().set({occurrences.pathOf(index)});
            audit.visit(user.window());
        }
        user.choose({"File", "Import Model"});
        user.enterFileName(user.folder().write(oddName + "2.orrery", sceneText(floorNode)));
        audit.visit(user.window());
        user.press("Ctrl+N");
        audit.visit(user.window());
        user.clickDialogButton("Cancel");

        audit.mangled.removeDuplicates();
        QCOMPARE(audit.mangled.join('\n').toStdString(), "");
        for (const QString start : {"Undo Import", "Save the changes to"})
            QVERIFY2(std::ranges::any_of(audit.intact, [&](const QString& shown) { return shown.startsWith(start); }),
                     qPrintable(start));
        QVERIFY(audit.intact.size() > 10);
    }

    void numbersMeanTheSameWithADecimalComma() {
        const CommaLocale locale;
        const Driver user(std::string("{\"id\": 1, \"name\": \"Box\", \"position\": [1.5, 0, 0]}"));
        user.clickRow("/Box");
        user.enterNumber(attr::position, 1, "2.25");
        user.press("F12");
        QGuiApplication::clipboard()->setText(
            "GameObject.Find('/Box'):Set('opacity', tonumber('0.' .. 5)) print(0.75)");
        user.press("Ctrl+V");
        user.press("Return");
        QTRY_VERIFY_WITH_TIMEOUT(!user.window().findChild<ScriptRunner*>()->isRunning(), 30'000);
        QCOMPARE(user.window().findChild<QPlainTextEdit*>("output")->toPlainText().section('\n', -1), "0.75");
        user.press("Ctrl+S");
        user.awaitFiles();
        VERIFY_MENTIONS(user.folder().read("scene.orrery"), "[1.5, 2.25, 0]");
        VERIFY_MENTIONS(user.folder().read("scene.orrery"), ": 0.5\n");
    }
};

ORRERY_SUITE(PlainTextTest)

} // namespace orrery::test

#include "plain_text_test.moc"
