#include "tests/support/suite.h"
#include "tests/window/driver.h"

#include <QAbstractNativeEventFilter>
#include <QMenu>
#include <QTimer>

namespace orrery::test {
namespace {

/// While it exists, Qt misses the next time that X gives a window the focus.
class MissedFocus : public QAbstractNativeEventFilter {
public:
    MissedFocus() { QCoreApplication::instance()->installNativeEventFilter(this); }

    bool hasHappened() const { return hasHappened_; }

    bool nativeEventFilter(const QByteArray& /*type*/, void* message, qintptr* /*result*/) override {
        constexpr std::uint8_t focusIn = 9;
        return *static_cast<const std::uint8_t*>(message) == focusIn && !std::exchange(hasHappened_, true);
    }

private:
    bool hasHappened_ = false;
};

} // namespace

/// Orders of events that a busy machine brings about now and then.
class DriverTest : public QObject {
    Q_OBJECT
private slots:
    void keysGoToAPopupThatOpensDuringTheWaitForTheFocus() {
        const Driver user;
        QMenu menu(&user.window());
        menu.addAction("Entry");
        menu.popup({100, 100});
        QTRY_COMPARE(QGuiApplication::focusWindow(), menu.windowHandle());
        menu.hide();
        QTimer::singleShot(0, &menu, [&] { menu.popup({100, 100}); });
        user.press("Down");
        QCOMPARE(menu.activeAction(), menu.actions().front());
    }

    void keysArriveThoughQtHasMissedTheFocus() {
        const Driver user;
        QMenu menu(&user.window());
        menu.addAction("Entry");
        menu.popup({100, 100});
        QTRY_COMPARE(QGuiApplication::focusWindow(), menu.windowHandle());
        const MissedFocus missed;
        menu.hide();
        QTRY_VERIFY(missed.hasHappened());
        user.press("Ctrl+O");
        QVERIFY(QApplication::activeModalWidget());
    }
};

ORRERY_SUITE(DriverTest)

} // namespace orrery::test

#include "driver_test.moc"
