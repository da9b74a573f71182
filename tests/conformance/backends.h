#pragma once

#include "engine/scene/attributes/body.h"
#include "engine/scene/scene_builder.h"
#include "tests/support/checks.h"
#include "tests/support/scenes.h"

#include <QTest>

/// A conformance suite runs each of its tests once for each trial. Its `initTestCase_data` lists them.
namespace orrery::test::conformance {

inline constexpr double g = 9.81;

/// A backend in one kind of world that it simulates.
struct Trial {
    QString backend;
    bool isFlat = false;

    QByteArray label() const { return (isFlat ? backend + " in 2D" : backend).toUtf8(); }
};

inline std::vector<Trial> everyTrial() {
    std::vector<Trial> trials;
    for (const bool isFlat : {false, true})
        for (const std::string& name : Backends::discover().names(isFlat))
            trials.push_back({QString::fromStdString(name), isFlat});
    return trials;
}

inline void addTrialColumns() {
    QTest::addColumn<QString>("backend");
    QTest::addColumn<bool>("flat");
}

inline void listTrials(const std::function<bool(const Trial&)>& isWanted = {}) {
    addTrialColumns();
    for (const Trial& trial : everyTrial())
        if (!isWanted || isWanted(trial))
            QTest::newRow(trial.label()) << trial.backend << trial.isFlat;
}

inline std::string backendName() {
    QFETCH_GLOBAL(const QString, backend);
    return backend.toStdString();
}

inline bool isFlat() {
    QFETCH_GLOBAL(const bool, flat);
    return flat;
}

inline Backend backend() {
    Warnings none;
    return Backends::discover().choose(backendName(), "", none, isFlat());
}

inline std::unique_ptr<World> makeWorld(WorldSettings settings = {}) {
    settings.isFlat = isFlat();
    return backend().create(settings);
}

/// What the trial's world leaves of a movement.
inline Vec3 inPlane(const Vec3& movement) {
    return {movement.x, movement.y, isFlat() ? 0 : movement.z};
}

/// What it leaves of a turn.
inline Vec3 aboutNormal(const Vec3& turn) {
    return isFlat() ? Vec3(0, 0, turn.z) : turn;
}

/// A tolerance for rounding alone. Fixed point rounds each row of each sweep.
inline double rounding(double inDoubles) {
    return std::max(inDoubles, backendName() == "builtin" ? 1e-8 : 0);
}

/// A scene on the backend under test. In a 2D trial, all of its bodies are 2D.
class Tried : public Played {
public:
    explicit Tried(const Scene& scene) : Played(adapted(scene)) { checkWorlds(); }

    void change(const Scene& scene) {
        load(adapted(scene));
        checkWorlds();
    }

    static Scene adapted(const Scene& scene) {
        SceneBuilder builder(with(scene, "/:physics_backend=" + backendName()));
        scene.nodes().forEach([&](const Node& node) {
            if (isFlat() && node.type == NodeType::Mob)
                builder.edit(node.id).set(attr::bodyDimensions, std::int64_t{2});
        });
        return must(builder.freeze());
    }

private:
    void checkWorlds() const {
        for (const PlayedWorld& world : playback().worlds)
            if (!world.bodies.empty() && world.def->backend.name != backendName())
                throw std::runtime_error("a world runs on " + world.def->backend.name);
    }
};

} // namespace orrery::test::conformance

#define SKIP_IF(condition, reason)                                                                                     \
    do {                                                                                                               \
        if (condition)                                                                                                 \
            QSKIP(reason);                                                                                             \
    } while (false)

#define NEEDS_DEPTH() SKIP_IF(isFlat(), "It is about motion out of the plane.")
#define NEEDS_TERRAIN() SKIP_IF(isFlat(), "A 2D world has no terrain.")
