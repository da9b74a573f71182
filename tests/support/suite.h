#pragma once

#include "tests/support/checks.h"

#include <QObject>
#include <QTest>

#include <memory>
#include <string_view>

namespace orrery::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

/// Qt Test ends a whole suite at the first exception. This one fails only the test that throws.
template <class Suite>
class Catching : public Suite {
public:
    const QMetaObject* metaObject() const override {
        static const QMetaObject guarded = [] {
            QMetaObject copy = Suite::staticMetaObject;
            copy.d.static_metacall = callSlot;
            return copy;
        }();
        return &guarded;
    }

private:
    static void callSlot(QObject* suite, QMetaObject::Call call, int slot, void** arguments) try {
        Suite::staticMetaObject.d.static_metacall(suite, call, slot, arguments);
    } catch (const std::exception& error) {
        QTest::qFail(error.what(), __FILE__, __LINE__);
    }
};

bool registerSuite(std::string_view sourceFile, SuiteFactory create);

/// `PROGRAM [SUITE [Qt Test's arguments]]`. A suite is named after its file: tests/scene/paths_test.cpp holds
/// `scene/paths`. With no name, all of them run.
int runSuites(const QStringList& arguments);

} // namespace orrery::test

/// Follows the definition of a QObject whose private slots are tests. The file then ends by including its `.moc`.
#define ORRERY_SUITE(ClassName)                                                                                        \
    [[maybe_unused]] const bool isRegistered##ClassName = ::orrery::test::registerSuite(                               \
        __FILE__, [] { return std::unique_ptr<QObject>(new ::orrery::test::Catching<ClassName>); });
