#include "engine/scene/attributes/transform.h"
#include "tests/support/suite.h"
#include "tests/window/driver.h"
#include "viewer/film/render_dialog.h"
#include "viewer/inspector/number_box.h"
#include "viewer/number_edit.h"

#include <QAbstractItemView>
#include <QDirIterator>
#include <QLabel>
#include <QMenuBar>
#include <QRegularExpression>

namespace orrery::test {
namespace {

const std::string crate = R"({"id": 1, "name": "Crate", "shape": {"type": "box"}})";

void retype(const Driver& user, const QString& field, std::string_view text) {
    user.click(user.find<QLineEdit>(field, QApplication::activeModalWidget()));
    user.press("Ctrl+A");
    user.type(text);
}

/// The fields that take a number in some other way. An item view would make a spin box for one.
QStringList strayFields(const QWidget& window) {
    QStringList stray;
    for (const QLineEdit* line : window.findChildren<QLineEdit*>())
        if (line->validator() || line->parentWidget()->inherits("QAbstractSpinBox") ||
            (line->text().contains(QRegularExpression(R"(^-?\d)")) && !qobject_cast<const NumberBox*>(line) &&
             !dynamic_cast<const NumberEdit*>(line)))
            stray << line->parentWidget()->metaObject()->className() + (' ' + line->objectName());
    for (const QAbstractItemView* view : window.findChildren<QAbstractItemView*>())
        for (QModelIndex cell = view->model()->index(0, 0); cell.isValid();
             cell = cell.siblingAtColumn(cell.column() + 1))
            if (const QVariant value = cell.data(Qt::EditRole); cell.flags().testFlag(Qt::ItemIsEditable) &&
                                                                value.typeId() != QMetaType::QString &&
                                                                value.canConvert<double>())
                stray << view->metaObject()->className();
    return stray;
}

} // namespace

class NumberFieldsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { QLocale::setDefault(QLocale("de_DE")); }
    void cleanupTestCase() { QLocale::setDefault(QLocale::system()); }

    void theArrayDialogReadsAsTheInspectorDoes() {
        const Driver user(crate);
        user.clickRow("/Crate");
        user.choose({"Edit", "Arrange", "Array"});
        retype(user, "Count, with the original", "1.5");
        VERIFY_MENTIONS(user.find<QLabel>("refusal").text().toStdString(), "whole number from 2 to 1000");
        user.press("Return");
        retype(user, "Count, with the original", "1+2");
        retype(user, "Step along X", "1.25x");
        VERIFY_MENTIONS(user.find<QLabel>("refusal").text().toStdString(), "Step along X");
        retype(user, "Step along X", "1.25");
        retype(user, "Step along Y", "0,5 m");
        retype(user, "Step along Z", "-1/4");
        QCOMPARE(user.scene().roots().size(), 3U);
        user.press("Return");
        QCOMPARE(user.undoSteps(), 1);
        QCOMPARE(user.scene().node(user.scene().roots().back()).get(attr::position), Vec3(2.5, 1, -0.5));
    }

    void soDoTheRenderDialogAndTheTimeline() {
        const Driver user(crate);
        for (const char* typed : {"1.25", "1,25", "5/4 s", "25F"}) {
            user.enterTime("0");
            user.enterTime(typed);
            QCOMPARE(user.time(), 1.25);
        }
        user.press("Ctrl+F12");
        const RenderDialog& dialog = *user.window().findChild<RenderDialog*>();
        retype(user, "width", "1.920");
        VERIFY_FAILS(dialog.order(), "whole number");
        retype(user, "width", "2*320");
        retype(user, "height", "360,0");
        retype(user, "time", "1/2 s");
        QCOMPARE(must(dialog.order()).shot.size, QSize(640, 360));
        QCOMPARE(must(dialog.order()).shot.times.start, 0.5);
    }

    void noPanelOrDialogHasAnotherKindOfField() {
        const Driver user(crate);
        user.clickRow("/Crate");
        for (const AttributeInfo* attribute : attributeTable())
            Field::create(*attribute, user.workspace())->setParent(&user.window());
        QCOMPARE(strayFields(user.window()), QStringList());

        QStringList titles;
        for (const auto& [menu, command] : entriesOf(*user.window().menuBar())) {
            if (!command->text().endsWith("…"))
                continue;
            command->trigger();
            if (QWidget* popup = QApplication::activePopupWidget())
                popup->close();
            if (auto* dialog = qobject_cast<QDialog*>(QApplication::activeModalWidget())) {
                titles << dialog->windowTitle();
                QCOMPARE(strayFields(*dialog), QStringList());
                dialog->reject();
            }
        }
        QVERIFY(titles.contains("Array") && titles.contains("Render Image or Video"));
    }

    /// For the fields that only some state of the window shows.
    void noSourceFileUsesAnotherReader() {
        const QRegularExpression other(
            R"(Q\w*SpinBox|Q(Int|Double)Validator|QInputDialog::(get)?(Int|Double)|[tT]ext\(\)\.to(Int|Double|Float))");
        for (const char* layer : {"viewer", "editor", "app/window"}) {
            QDirIterator files(layer, {"*.cpp", "*.h"}, QDir::Files, QDirIterator::Subdirectories);
            QVERIFY(files.hasNext());
            while (files.hasNext()) {
                const auto found = other.match(QString::fromUtf8(must(readFile(files.next()))));
                QVERIFY2(!found.hasMatch(), qPrintable(files.filePath() + " uses " + found.captured()));
            }
        }
    }
};

ORRERY_SUITE(NumberFieldsTest)

} // namespace orrery::test

#include "number_fields_test.moc"
