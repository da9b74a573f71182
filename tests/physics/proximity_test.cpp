#include "engine/geometry/ray.h"
#include "tests/physics/solids.h"
#include "tests/support/suite.h"

namespace orrery::test {

class ProximityTest : public QObject {
    Q_OBJECT

    enum class Sizes : std::uint8_t { Everyday, Tiny, Huge, Thin, Mixed, Aligned };

    static constexpr Vec3 up{0, 1, 0};
    static constexpr Touch noTouch{-1};

    static Solid randomSolid(Dice& dice, Sizes sizes) {
        Vec3 size = 1.2 + dice.within(1);
        Pose pose{dice.within(0.7), dice.rotation()};
        const double scale = sizes == Sizes::Tiny ? 1e-3 : sizes == Sizes::Huge ? 1e3 : 1;
        if (sizes == Sizes::Thin)
            size *= pow(Vec3(10), round(dice.within(1.5)) * 1.5);
        if (sizes == Sizes::Mixed)
            size *= dice.below(2) == 0 ? 1e-2 : 1e3;
        if (sizes == Sizes::Aligned) {
            size = ceil(size);
            pose = {round(dice.within(2)) / 2.0,
                    quatFromEuler(round(dice.within(1)) * (dice.below(3) == 0 ? 45.0 : 90.0))};
        }
        const int kind = dice.below(Solid::convexKinds);
        return Solid::of(Solid::convexShape(kind, size * scale, dice), {pose.position * scale, pose.rotation});
    }

    static void addSizes() {
        QTest::addColumn<int>("sizes");
        QTest::addColumn<double>("offset");
        QTest::addColumn<double>("tolerance");
        QTest::newRow("everyday") << int(Sizes::Everyday) << 0.0 << 1e-6;
        QTest::newRow("far away") << int(Sizes::Everyday) << 1e7 << 1e-6;
        QTest::newRow("tiny") << int(Sizes::Tiny) << 0.0 << 1e-6;
        QTest::newRow("huge") << int(Sizes::Huge) << 0.0 << 1e-4;
        QTest::newRow("thin") << int(Sizes::Thin) << 0.0 << 1e-4;
        QTest::newRow("small and huge") << int(Sizes::Mixed) << 0.0 << 1e-4;
        QTest::newRow("aligned") << int(Sizes::Aligned) << 0.0 << 1e-6;
    }

    /// Level ground at height 0, from -4 to 4, with a seam at every whole coordinate: as triangles, boxes and voxels.
    static std::vector<Solid> seamedFloors() {
        std::vector<Vec3f> vertices;
        std::vector<Triangle> triangles;
        auto tiles = std::make_shared<Collider>(Collider{.bounds = {{-4, -1, -4}, {4, 0, 4}}});
        for (unsigned tile = 0; tile < 64; ++tile) {
            const Vec3 corner = Vec3(tile % 8, 0, tile >> 3U) - Vec3(4, 0, 4);
            vertices.insert(vertices.end(),
                            {corner, corner + Vec3(0, 0, 1), corner + Vec3(1, 0, 1), corner + Vec3(1, 0, 0)});
            triangles.insert(triangles.end(), {Triangle(0, 1, 2) + 4 * tile, Triangle(0, 2, 3) + 4 * tile});
            tiles->parts.push_back({{ShapeType::Box, primitive::box()}, {corner + Vec3(0.5, -0.5, 0.5)}});
        }
        return {Solid::of({ShapeType::Mesh, Mesh::shared({Points(vertices), Triangles(triangles)})}, {}, false),
                Solid::ofNodes(R"({"id": 1, "type": "terrain", "terrain": {"fill": [[-4, -3, -4, 4, 0, 4]]}})"),
                Solid::ofNodes(R"({"id": 1, "type": "terrain", "scale": [-1, 1, 1],
                                   "terrain": {"voxel_size": 0.125, "fill": [[-32, -24, -32, 32, 0, 32]]}})"),
                {tiles, {}}};
    }

private slots:
    void aSweepStopsAtTheFirstTouch_data() { addSizes(); }
    void aSweepStopsAtTheFirstTouch() {
        QFETCH(int, sizes);
        QFETCH(double, offset);
        QFETCH(double, tolerance);
        Dice dice(1);
        double worst = 0;
        for (int round = 0; round < 3000; ++round) {
            const Solid target = randomSolid(dice, Sizes(sizes)).moved(Vec3(offset));
            const Solid there = randomSolid(dice, Sizes(sizes)).moved(Vec3(offset));
            const Vec3 direction = Sizes(sizes) == Sizes::Aligned ? unitAxis(dice.below(3)) : dice.direction();
            const double back = std::ceil(there.reach(direction) + target.reach(-direction) + 1);
            const Solid moving = there.moved(-back * direction);
            const auto touch = sweep(moving, direction, infinity, target);
            // A corner of a solid's mesh is a point of the solid.
            const Vec3 corner = there.shape().meshPlacement({there.pose}).apply(there.shape().mesh->vertices[0]);
            QVERIFY(touch || (target.outside(corner) > 0 && !overlaps(there, target)));
            if (!touch)
                continue;
            const double flaw = flawOf(*touch, moving, direction, target);
            QVERIFY2(flaw <= tolerance, fmt::format("round {} is off by {}", round, flaw).c_str());
            QVERIFY(!overlaps(moving.moved(touch->distance * direction + 2 * tolerance * touch->normal), target));
            worst = std::max(worst, flaw);
        }
        QVERIFY(worst > 0);
        qInfo("worst error %.2g m", worst);
    }

    void aPenetrationIsTheShortestWayOut_data() { addSizes(); }
    void aPenetrationIsTheShortestWayOut() {
        QFETCH(int, sizes);
        QFETCH(double, offset);
        QFETCH(double, tolerance);
        Dice dice(2);
        int overlapping = 0;
        for (int round = 0; round < 400; ++round) {
            const Solid a = randomSolid(dice, Sizes(sizes)).moved(Vec3(offset));
            const Solid b = randomSolid(dice, Sizes(sizes)).moved(Vec3(offset));
            const auto touch = penetration(a, b);
            QCOMPARE(touch.has_value(), overlaps(b, a));
            if (!touch)
                continue;
            ++overlapping;
            const auto depthAlong = [&](const Vec3& way) { return b.reach(way) + a.reach(-way); };
            VERIFY_NEAR(touch->distance, depthAlong(touch->normal), tolerance);
            VERIFY_NEAR(b.outside(touch->point), 0, tolerance);
            for (int other = 0; other < 60; ++other) {
                const Vec3 way = normalize(touch->normal + dice.within(std::ldexp(8, -other % 12)));
                VERIFY_NEAR(std::min(depthAlong(way), touch->distance), touch->distance,
                            tolerance + 1e-3 * touch->distance);
            }
        }
        QVERIFY(overlapping > 40);
    }

    void shapesWithoutSizeOrWithOneCentreStillPart() {
        const Solid cube = Solid::box(Vec3(2));
        for (const Vec3& size : {Vec3(0), Vec3(1, 0, 0), Vec3(1, 0, 1)}) {
            const Touch touch = sweep(Solid::box(size, {{0.25, 5, 0}}), -up, 10, cube).value_or(noTouch);
            VERIFY_NEAR(touch.distance, 4, 1e-9);
            VERIFY_NEAR(touch.point, Vec3(0.25, 1, 0), 1e-9);
            VERIFY_NEAR(touch.normal, up, 1e-9);
            VERIFY_NEAR(penetration(Solid::box(size, {{0, 0.75, 0}}), cube).value_or(noTouch).distance, 0.25, 1e-9);
        }
        VERIFY_NEAR(penetration(Solid::ball(1, Vec3(3)), Solid::ball(2, Vec3(3))).value_or(noTouch).distance, 3, 1e-9);
        VERIFY_NEAR(penetration(cube, cube).value_or(noTouch).distance, 2, 1e-9);
        const Collider nothing;
        QVERIFY(!overlaps({&nothing, {}}, cube) && !penetration(cube, {&nothing, {}}) &&
                !sweep(cube, up, 9, {&nothing, {}}));
    }

    void touchingCountsAndAHairApartDoesNot() {
        const Solid cube = Solid::box(Vec3(2));
        for (const Solid& moving : {Solid::box(Vec3(1), {{-5, 1.5, 0}}), Solid::ball(0.5, {-5, 1.5, 0})}) {
            VERIFY_NEAR(sweep(moving, {1, 0, 0}, 10, cube).value_or(noTouch).point.x, -1, 1e-4);
            QVERIFY(!sweep(moving.moved(1e-7 * up), {1, 0, 0}, 10, cube));
            QVERIFY(overlaps(moving.moved({5, 0, 0}), cube) && !overlaps(moving.moved({5, 1e-7, 0}), cube));
            QCOMPARE(sweep(moving.moved({5, 0, 0}), up, 10, cube).value_or(noTouch).distance, 0.0);
            QVERIFY(sweep(moving.moved({5, 2, 0}), -up, 2, cube) && !sweep(moving.moved({5, 2, 0}), -up, 1.9999, cube));
        }
    }

    void seamsGiveNoNormalsOfTheirOwn() {
        Dice dice(3);
        for (const Solid& floor : seamedFloors()) {
            for (int count = 0; count < 400; ++count) {
                const Solid any = randomSolid(dice, Sizes::Aligned);
                const Solid landed = any.moved(any.reach(-up) * up);
                const Vec3 direction = normalize(round(dice.within(3)) * Vec3(1, 0, 1) - up);
                const Touch touch = sweep(landed.moved(-3.0 * direction), direction, 10, floor).value_or(noTouch);
                VERIFY_NEAR(touch.distance, 3, 1e-6);
                VERIFY_NEAR(touch.normal, up, 1e-4);
                VERIFY_NEAR(touch.point.y, 0, 1e-6);
                if (floor.collider->parts.front().convex)
                    continue; // A compound's penetration is that of one part.
                const Touch sunk = penetration(landed.moved(-0.01 * up), floor).value_or(noTouch);
                VERIFY_NEAR(sunk.distance, 0.01, 1e-6);
                VERIFY_NEAR(sunk.normal, up, 1e-4);
            }
        }
    }

    void aPoleThroughASurfaceLeavesAlongItsNormal() {
        const Solid pole = Solid::box({0.02, 2, 0.02}, {{1, 0.6, 1.005}});
        const std::vector<Solid> floors = seamedFloors();
        for (const Solid& floor : std::span(floors).first(3)) {
            const Touch touch = penetration(pole, floor).value_or(noTouch);
            VERIFY_NEAR(touch.distance * touch.normal, 0.4 * up, 1e-9);
            const Touch swapped = penetration(floor, pole).value_or(noTouch);
            VERIFY_NEAR(swapped.distance * swapped.normal, -0.4 * up, 1e-9);
            VERIFY_NEAR(swapped.point.y, -0.4, 1e-6);
            VERIFY_NEAR(sweep(floor, up, 9, pole.moved(up)).value_or(noTouch).normal, -up, 1e-9);
        }
    }

    void terrainIsSolidAndAMeshIsHollow() {
        const Solid terrain = Solid::ofNodes(R"({"id": 1, "type": "terrain",
            "terrain": {"fill": [[-9, -9, -9, 9, 0, 9], [-9, 3, -9, 9, 4, 9]]}})");
        const Solid buried = Solid::ball(0.25, {0.5, -2, 0});
        QVERIFY(overlaps(buried, terrain) && overlaps(terrain, buried));
        const Touch touch = penetration(buried, terrain).value_or(noTouch);
        VERIFY_NEAR(touch.distance * touch.normal, 2.25 * up, 1e-9);
        QCOMPARE(sweep(buried, up, 1, terrain).value_or(noTouch).distance, 0.0);

        const RayTrace upwards = trace({{0.5, -2, 0}, up}, *terrain.collider, {});
        QVERIFY(upwards.startsInside && !trace({{0.5, -2, 0}, -up}, *terrain.collider, {}).entry);
        VERIFY_NEAR(upwards.entry.value_or(Intersection()).distance, 5, 1e-9);

        const Solid room = Solid::of({ShapeType::Mesh, primitive::box(), Vec3(8)}, {}, false);
        QVERIFY(!overlaps(buried, room));
        VERIFY_NEAR(sweep(buried, up, 9, room).value_or(noTouch).distance, 5.75, 1e-9);
        const Solid crate = Solid::of({ShapeType::Mesh, primitive::box(), Vec3(1)}, {{0, -2, 0}}, false);
        QVERIFY(!overlaps(crate, room) && overlaps(crate.moved(-2.0 * up), room) && overlaps(crate, terrain));
        VERIFY_NEAR(sweep(crate, -up, 9, room).value_or(noTouch).distance, 1.5, 1e-9);
    }
};

ORRERY_SUITE(ProximityTest)

} // namespace orrery::test

#include "proximity_test.moc"
