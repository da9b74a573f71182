#include "editor/animation/curve_editor.h"
#include "editor/animation/dope_sheet.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/transform.h"
#include "engine/timeline/evaluate.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"
#include "viewer/commands/keymap.h"

#include <QApplication>
#include <QMenu>

namespace orrery::test {
namespace {

constexpr NodeId cart{2};
constexpr NodeId lamp{3};
constexpr NodeId rock{4};

Scene animatedScene() {
    return sceneOf(R"(
        {"id": 1, "name": "Train", "children": [2]},
        {"id": 2, "name": "Cart", "shape": {"type": "box"}, "tracks": {
            "position": [{"time": 1, "value": [0, 2, -2]}, {"time": 3, "value": [4, 3, -2]},
                         {"time": 6, "value": [1, 5, -2]}],
            "visible": [{"time": 1, "value": true}, {"time": 8, "value": false}]}},
        {"id": 3, "name": "Lamp", "type": "light", "spawn": 2, "despawn": 7, "tracks": {
            "rotation": [{"time": 2, "value": [0, 0, 0, 1]}, {"time": 5, "value": [0, 0.6, 0, 0.8]}]}},
        {"id": 4, "name": "Rock", "shape": {"type": "sphere"}})",
                   R"("settings": {"duration": 10, "fps": 10})");
}

KeyRef positionKey(double time) {
    return {cart, &attr::position, time};
}

using Times = std::vector<double>;
using Keys = std::vector<KeyRef>;

template <class View>
struct Bench {
    explicit Bench(const Scene& scene = animatedScene()) {
        // The views borrow the shortcuts of these commands, which a window would declare.
        for (const auto& [id, keys] : {std::pair("edit.cut", "Ctrl+X"),
                                       {"edit.copy", "Ctrl+C"},
                                       {"edit.paste", "Ctrl+V"},
                                       {"edit.duplicate", "Ctrl+D"},
                                       {"edit.select_all", "Ctrl+A"},
                                       {"view.frame_selection", "F"}})
            keymap().declare(id, id, {QKeySequence(keys)});
        keymap().load();
        document.replace(scene);
        axis.setWidth(1226); // 100 pixels to the second.
        axis.setDuration(workspace.playhead().duration());
        view.resize(1226, 200);
        view.show();
    }

    QPoint at(const KeyRef& key) const { return view.positionOf(key).toPoint(); }
    void choose(std::string_view path) { workspace.selection().set({pathIn(document.scene(), path)}); }
    void click(QPoint point, Qt::KeyboardModifiers modifiers = {}) {
        QTest::mouseClick(&view, Qt::LeftButton, modifiers, point);
    }
    void doubleClick(QPoint point) {
        QTest::mouseDClick(&view, Qt::LeftButton, {}, point);
        QTest::mouseRelease(&view, Qt::LeftButton, {}, point); // Or Qt goes on thinking that the button is down.
    }
    void type(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) { QTest::keyClick(&view, key, modifiers); }

    void hold(QPoint from, QPoint by, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton) {
        QTest::mousePress(&view, button, {}, from);
        // QTest's own moves carry no modifiers.
        for (const QPoint point : {from + by / 2, from + by}) {
            QMouseEvent move(QEvent::MouseMove, point, view.mapToGlobal(point), Qt::NoButton, button, modifiers);
            QApplication::sendEvent(&view, &move);
        }
    }
    void drag(QPoint from, QPoint by, Qt::KeyboardModifiers modifiers = {}, Qt::MouseButton button = Qt::LeftButton) {
        hold(from, by, modifiers, button);
        QTest::mouseRelease(&view, button, modifiers, from + by);
    }
    void wheel(QPoint point, int notches, Qt::KeyboardModifiers modifiers = {}) {
        QWheelEvent event(point, view.mapToGlobal(point), {}, {0, 120 * notches}, {}, modifiers, Qt::NoScrollPhase,
                          false);
        QApplication::sendEvent(&view, &event);
    }
    /// Chooses from the context menu, by an entry's text or an ease's name.
    bool pick(QPoint point, const QString& name) {
        QContextMenuEvent event(QContextMenuEvent::Mouse, point, view.mapToGlobal(point));
        QApplication::sendEvent(&view, &event);
        const std::unique_ptr<QMenu> menu(view.template findChild<QMenu*>());
        if (!menu)
            return false;
        for (QAction* action : menu->findChildren<QAction*>()) {
            if (action->isEnabled() && (action->objectName() == name || action->text() == name)) {
                action->trigger();
                return true;
            }
        }
        return false;
    }

    const Track& track(NodeId node = cart, const AttributeInfo& attribute = attr::position) const {
        return *document.scene().node(node).track(attribute);
    }
    Times times(NodeId node = cart, const AttributeInfo& attribute = attr::position) const {
        Times found;
        for (const Key& key : track(node, attribute).keys)
            found.push_back(key.time);
        return found;
    }
    Vec3 position(double time) const { return std::get<Vec3>(evaluate(track(), time)); }

    Workspace workspace{{.threads = 0}};
    Document document{workspace};
    TimeAxis axis;
    KeyEditing editing{document};
    View view{document, axis, editing};
};

} // namespace

class AnimationTest : public QObject {
    Q_OBJECT
private slots:
    void rowsFollowTheSelectedNodes() {
        Bench<DopeSheet> sheet;
        QCOMPARE(sheet.editing.rows().size(), 5U);
        sheet.choose("/Train");
        QCOMPARE(sheet.editing.rows().size(), 4U);
        sheet.click(sheet.at(positionKey(3)));
        sheet.choose("/Rock");
        QCOMPARE(sheet.editing.rows().size(), 1U);
        QVERIFY(sheet.editing.selection().empty());

        sheet.workspace.selection().set({});
        sheet.click({60, sheet.at({lamp}).y()});
        QCOMPARE(sheet.document.selectedNodes(), std::vector{lamp});
    }

    void clicksAndBoxesSelectKeys() {
        Bench<DopeSheet> sheet;
        sheet.click(sheet.at(positionKey(1)));
        sheet.click(sheet.at(positionKey(6)), Qt::ShiftModifier);
        QCOMPARE(sheet.editing.selection(), (Keys{positionKey(1), positionKey(6)}));
        sheet.click(sheet.at(positionKey(1)), Qt::ControlModifier);
        QCOMPARE(sheet.editing.selection(), Keys{positionKey(6)});
        sheet.click(sheet.at({cart, nullptr, 1}));
        QCOMPARE(sheet.editing.selection(), (Keys{positionKey(1), {cart, &attr::visible, 1}}));
        sheet.drag(sheet.at(positionKey(2)), {700, 20});
        QCOMPARE(sheet.editing.selection(), (Keys{positionKey(3), positionKey(6), {cart, &attr::visible, 8}}));
        sheet.click(sheet.at(positionKey(9)));
        QVERIFY(sheet.editing.selection().empty());
        sheet.type(Qt::Key_A, Qt::ControlModifier);
        QCOMPARE(sheet.editing.selection().size(), 7U);
        QCOMPARE(sheet.document.history().count(), 0);
    }

    void aDragSnapsToFramesAndIsOneStep() {
        Bench<DopeSheet> sheet;
        sheet.drag(sheet.at(positionKey(3)), {103, 0});
        QCOMPARE(sheet.times(), (Times{1, 4, 6}));
        QCOMPARE(sheet.editing.selection(), Keys{positionKey(4)});
        QCOMPARE(sheet.document.history().count(), 1);
        sheet.drag(sheet.at(positionKey(4)), {103, 0}, Qt::ControlModifier);
        VERIFY_NEAR(sheet.times()[1], 5.03, 1e-9);
    }

    void aKeyThatIsPassedOverSurvives() {
        Bench<DopeSheet> sheet;
        sheet.drag(sheet.at(positionKey(1)), {400, 0});
        QCOMPARE(sheet.times(), (Times{3, 5, 6}));
    }

    void escapeCancelsADrag() {
        Bench<DopeSheet> sheet;
        sheet.hold(sheet.at(positionKey(3)), {100, 0});
        QCOMPARE(sheet.times(), (Times{1, 4, 6}));
        sheet.type(Qt::Key_Escape);
        QTest::mouseRelease(&sheet.view, Qt::LeftButton);
        QCOMPARE(sheet.times(), (Times{1, 3, 6}));
        QCOMPARE(sheet.editing.selection(), Keys{positionKey(3)});
        QCOMPARE(sheet.document.history().count(), 0);
    }

    void aRightClickCancelsADragWithoutAMenu() {
        Bench<DopeSheet> sheet;
        sheet.hold(sheet.at(positionKey(3)), {100, 0});
        QTest::mouseClick(&sheet.view, Qt::RightButton);
        QVERIFY(!sheet.pick(sheet.at(positionKey(3)), "linear"));
        QTest::mouseRelease(&sheet.view, Qt::LeftButton);
        QCOMPARE(sheet.times(), (Times{1, 3, 6}));
    }

    void theKeyboardCopiesAndDeletesKeys() {
        Bench<DopeSheet> sheet;
        sheet.click(sheet.at(positionKey(3)));
        sheet.type(Qt::Key_X, Qt::ControlModifier);
        QCOMPARE(sheet.times(), (Times{1, 6}));
        sheet.workspace.playhead().seek(8);
        sheet.type(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(sheet.position(8), Vec3(4, 3, -2));
        sheet.type(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(sheet.times(), (Times{1, 6, 8, 8.5}));
        sheet.type(Qt::Key_Delete);
        QCOMPARE(sheet.times(), (Times{1, 6, 8}));
    }

    void pastedKeysGoToTheirOwnNodeIfItIsShown() {
        Bench<DopeSheet> sheet;
        sheet.choose("/Train");
        sheet.click(sheet.at(positionKey(3)));
        sheet.type(Qt::Key_C, Qt::ControlModifier);
        sheet.type(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(sheet.times(), (Times{0, 1, 3, 6}));
        sheet.choose("/Rock");
        sheet.type(Qt::Key_V, Qt::ControlModifier);
        QCOMPARE(sheet.times(rock), Times{0});
    }

    void onlyItsOwnShortcutsAreTakenFromTheWindow() {
        Bench<DopeSheet> sheet;
        const auto takes = [&](Qt::Key key, Qt::KeyboardModifiers modifiers = {}) {
            QKeyEvent event(QEvent::ShortcutOverride, key, modifiers);
            event.ignore();
            QApplication::sendEvent(&sheet.view, &event);
            return event.isAccepted();
        };
        QVERIFY(takes(Qt::Key_Delete) && takes(Qt::Key_F) && takes(Qt::Key_D, Qt::ControlModifier));
        QVERIFY(!takes(Qt::Key_Space) && !takes(Qt::Key_Left) && !takes(Qt::Key_I) && !takes(Qt::Key_Escape));
        QVERIFY(!takes(Qt::Key_F, Qt::ControlModifier) && !takes(Qt::Key_Z, Qt::ControlModifier));
    }

    void aDoubleClickAddsAKeyOrGoesToOne() {
        Bench<DopeSheet> sheet;
        sheet.doubleClick(sheet.at(positionKey(2.02)));
        QCOMPARE(sheet.times(), (Times{1, 2, 3, 6}));
        sheet.doubleClick(sheet.at(positionKey(6)));
        QCOMPARE(sheet.workspace.playhead().time(), 6.0);
    }

    void theMenuSetsTheEase() {
        Bench<DopeSheet> sheet;
        QVERIFY(sheet.pick(sheet.at(positionKey(3)), "bounce_out"));
        QCOMPARE(sheet.track().keys[1].ease.name(), std::string("bounce_out"));
    }

    void theEndsOfALifespanAreDragged() {
        Bench<DopeSheet> sheet;
        const auto lifespan = [&] {
            const Node& node = sheet.document.scene().node(lamp);
            return Times{node.get(attr::spawn), node.get(attr::despawn)};
        };
        sheet.drag(sheet.at({lamp, nullptr, 2}) - QPoint(7, 0), {100, 0}); // Beside the key that is there.
        QCOMPARE(lifespan(), (Times{3, 7}));
        QCOMPARE(sheet.times(lamp, attr::rotation), (Times{2, 5}));
        sheet.drag(sheet.at({lamp, nullptr, 7}), {310, 0});
        QCOMPARE(lifespan(), (Times{3, infinity}));
        sheet.drag(sheet.at({lamp, nullptr, 10}), {-900, 0});
        QCOMPARE(lifespan(), (Times{3, 3}));
    }

    void theWheelScrollsNamesAndZoomsTime() {
        Bench<DopeSheet> sheet;
        sheet.view.resize(1226, 60);
        const QPoint before = sheet.at(positionKey(3));
        sheet.wheel({50, 30}, -5);
        QCOMPARE(sheet.at(positionKey(3)), before - QPoint(0, 40));
        sheet.wheel({700, 30}, 3);
        const QPoint zoomed = sheet.at(positionKey(3));
        sheet.drag({700, 10}, {30, 40}, {}, Qt::MiddleButton);
        QCOMPARE(sheet.at(positionKey(3)), zoomed + QPoint(30, 40));
        sheet.type(Qt::Key_F);
        QCOMPARE(sheet.at(positionKey(3)), before);
    }

    void aCurveKeyMovesInTimeAndInOneChannel() {
        Bench<CurveEditor> curves;
        curves.choose("/Train/Cart");
        const auto pointOf = [&](double time) { return curves.view.positionOf(positionKey(time), 1).toPoint(); };
        const int oneUp = pointOf(3).y() - pointOf(1).y();
        curves.drag(pointOf(6), {100, oneUp});
        QCOMPARE(curves.times(), (Times{1, 3, 7}));
        VERIFY_NEAR(curves.position(7), Vec3(1, 6, -2), 0.05);
        QCOMPARE(curves.document.history().count(), 1);

        const Vec3 before = curves.position(7);
        curves.drag(pointOf(7), {100, 20}, Qt::ShiftModifier);
        QCOMPARE(curves.position(8), before);
    }

    void aHandleBendsOnlyItsOwnChannel() {
        Bench<CurveEditor> curves;
        curves.choose("/Train/Cart");
        const Vec3 before = curves.position(4);
        curves.click(curves.at(positionKey(3)));
        curves.drag(curves.view.handlePosition(positionKey(3), 0, KeySide::Out)->toPoint(), {0, -25});
        QVERIFY(curves.position(4).x > before.x + 0.3);
        VERIFY_NEAR(curves.position(4).y, before.y, 1e-9);
        QCOMPARE(curves.track().keys[1].inTangent->x, curves.track().keys[1].outTangent->x);

        curves.drag(curves.view.handlePosition(positionKey(3), 0, KeySide::Out)->toPoint(), {0, 10}, Qt::ShiftModifier);
        QVERIFY(curves.track().keys[1].inTangent->x > curves.track().keys[1].outTangent->x);
        QVERIFY(curves.pick(curves.at(positionKey(3)), "Automatic tangents"));
        QVERIFY(!curves.track().keys[1].inTangent && !curves.track().keys[1].outTangent);
    }

    void aChannelIsIsolatedAndFramed() {
        Bench<CurveEditor> curves;
        const CurveChannel height{cart, &attr::position, 1};
        QCOMPARE(curves.view.channels().size(), 7U);
        curves.click(curves.view.buttonOf(height).center());
        QCOMPARE(curves.view.channels(), std::vector{height});
        const QPoint top = curves.at(positionKey(6));
        QVERIFY(top.y() < 20 && curves.at(positionKey(1)).y() > 180);
        curves.wheel({600, 100}, -3, Qt::ControlModifier);
        QVERIFY(curves.at(positionKey(6)).y() > 40);
        curves.type(Qt::Key_F);
        QCOMPARE(curves.at(positionKey(6)), top);
        curves.click(curves.view.buttonOf(height).center());
        QCOMPARE(curves.view.channels().size(), 7U);
    }

    void quaternionsAndFlagsMoveOnlyInTime() {
        Bench<CurveEditor> curves;
        curves.choose("/Lamp");
        const Value turn = curves.track(lamp, attr::rotation).keys[1].value;
        curves.drag(curves.view.positionOf({lamp, &attr::rotation, 5}, 1).toPoint(), {100, 60});
        QCOMPARE(curves.times(lamp, attr::rotation), (Times{2, 6}));
        QVERIFY(curves.track(lamp, attr::rotation).keys[1].value == turn);
        curves.choose("/Train");
        curves.drag(curves.at({cart, &attr::visible, 8}), {100, -60});
        QCOMPARE(curves.times(cart, attr::visible), (Times{1, 9}));
        QVERIFY(curves.track(cart, attr::visible).keys[1].value == Value(false));
    }

    void anIsolatedTrackCanBeDeleted() {
        Bench<CurveEditor> curves;
        curves.click(curves.view.buttonOf({cart, &attr::visible}).center());
        curves.type(Qt::Key_A, Qt::ControlModifier);
        curves.type(Qt::Key_Delete);
        QVERIFY(!curves.document.scene().node(cart).track(attr::visible));
        QCOMPARE(curves.view.channels().size(), 6U);
        QVERIFY(!curves.view.grab().isNull());
    }
};

ORRERY_SUITE(AnimationTest)

} // namespace orrery::test

#include "animation_test.moc"
