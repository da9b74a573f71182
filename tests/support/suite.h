#pragma once

#include "tests/support/checks.h"

#include <QObject>
#include <QTest>

#include <memory>
#include <string_view>

namespace orrery::test {

using SuiteFactory = std::unique_ptr<QObject> (*)();

bool registerSuite(std::string_view sourceFile, SuiteFactory create);

/// `PROGRAM [SUITE [Qt Test's arguments]]`. A suite is named after its file: tests/scene/paths_test.cpp holds
/// `scene/paths`. With no name, all of them run.
int runSuites(const QStringList& arguments);

} // namespace orrery::test

/// Follows the definition of a QObject whose private slots are tests. The file then ends by including its `.moc`.
#define ORRERY_SUITE(ClassName)                                                                                        \
    [[maybe_unused]] const bool isRegistered##ClassName =                                                              \
        ::orrery::test::registerSuite(__FILE__, [] { return std::unique_ptr<QObject>(new (ClassName)); });
