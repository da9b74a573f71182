#pragma once

#include "tests/support/scenes.h"

#include <QTest>

/// A conformance suite runs each of its tests once for each backend. Its `initTestCase_data` calls `listBackends`.
namespace orrery::test::conformance {

inline void listBackends(bool isFlat = false) {
    QTest::addColumn<QString>("backend");
    for (const std::string& name : Backends::discover().names(isFlat))
        QTest::newRow(name.c_str()) << QString::fromStdString(name);
}

inline std::string backendName() {
    QFETCH_GLOBAL(const QString, backend);
    return backend.toStdString();
}

inline Backend backend(bool isFlat = false) {
    Warnings none;
    return Backends::discover().choose(backendName(), "", none, isFlat);
}

inline std::unique_ptr<World> makeWorld(const WorldSettings& settings = {}) {
    return backend(settings.isFlat).create(settings);
}

/// A tolerance for rounding alone. Fixed point rounds each of a second's thousand substeps to 2e-10.
inline double rounding(double inDoubles) {
    return backendName() == "builtin" ? std::max(inDoubles, 2e-6) : inDoubles;
}

/// A scene on the backend under test.
class Tried : public Played {
public:
    explicit Tried(const Scene& scene) : Played(with(scene, "/:physics_backend=" + backendName())) {}
};

} // namespace orrery::test::conformance
