#include "engine/geometry/voxels/voxels.h"
#include "engine/physics/query.h"
#include "tests/conformance/backends.h"
#include "tests/physics/solids.h"
#include "tests/support/suite.h"

namespace orrery::test::conformance {
namespace {

using Form = QueryTraits::Form;
using Corners = std::array<Vec3, 3>;

/// Only a backend with a geometry of its own leaves double precision.
double queryRounding(double inDoubles) {
    return backend().geometry ? std::max(inDoubles, 2e-6) : inDoubles;
}

/// How far along a line it crosses a triangle.
double crossing(const Line& line, const Corners& t) {
    const Vec3 solved = inverse(Mat3(t[1] - t[0], t[2] - t[0], -line.direction)) * (line.origin - t[0]);
    return smallest(solved) >= 0 && solved.x + solved.y <= 1 ? solved.z : infinity;
}

double toSegment(const Vec3& point, const Vec3& a, const Vec3& b) {
    return distance(point, mix(a, b, a == b ? 0 : std::clamp(dot(point - a, b - a) / dot(b - a, b - a), 0.0, 1.0)));
}

/// From a segment, which may be a point.
double toTriangle(const Vec3& p, const Vec3& q, const Corners& t) {
    const Vec3 normal = normalize(cross(t[1] - t[0], t[2] - t[0]));
    double least = p != q && crossing({p, q - p}, t) <= 1 ? 0 : infinity;
    for (const Vec3& end : {p, q})
        least = std::min({least, crossing({end, normal}, t), crossing({end, -normal}, t)});
    for (std::size_t side = 0; side < 3; ++side) {
        const Vec3& a = t[side];
        const Vec3& b = t[(side + 1) % 3];
        const Vec3 across = cross(q - p, b - a);
        const double fraction = dot(cross(a - p, b - a), across) / dot(across, across);
        const Vec3 nearest = fraction > 0 && fraction < 1 ? mix(p, q, fraction) : p;
        least = std::min({least, toSegment(nearest, a, b), toSegment(p, a, b), toSegment(q, a, b), toSegment(a, p, q)});
    }
    return least;
}

/// When the shadows of a box and a triangle first meet on all the axes that could part them.
double boxMeets(const Query& query, const Course& course, const Corners& t) {
    const Mat3 frame = mat3_cast(query.rotation);
    std::vector<Vec3> axes{frame[0], frame[1], frame[2], cross(t[1] - t[0], t[2] - t[0])};
    for (std::size_t side = 0; side < 3; ++side)
        for (int axis = 0; axis < 3; ++axis)
            axes.push_back(cross(frame[axis], t[(side + 1) % 3] - t[side]));
    double enter = 0;
    double leave = course.length;
    for (const Vec3& axis : axes) {
        const double half = dot(abs(axis * frame), query.halfExtents);
        const Vec3 shadow = axis * Mat3(t[0], t[1], t[2]) - dot(axis, query.origin);
        const double first = (smallest(shadow) - half) / dot(axis, course.line.direction);
        const double second = (largest(shadow) + half) / dot(axis, course.line.direction);
        enter = std::max(enter, std::min(first, second));
        leave = std::min(leave, std::max(first, second));
    }
    return enter <= leave ? enter : infinity;
}

/// The gap is a convex function of the distance travelled, so no secant overshoots its first zero.
double capsuleMeets(const Query& query, const Course& course, const Corners& t) {
    const Vec3 half = query.rotation * Vec3(0, traitsOf(query.kind).form == Form::Capsule ? query.halfHeight : 0, 0);
    const auto gap = [&](double at) {
        return toTriangle(course.line.at(at) - half, course.line.at(at) + half, t) - query.radius;
    };
    double before = -1e-3;
    double gapBefore = gap(before);
    for (double at = 0; at <= course.length;) {
        const double now = gap(at);
        if (now < 1e-11)
            return at;
        if (now >= gapBefore)
            break;
        const double step = now * (at - before) / (gapBefore - now);
        before = at;
        gapBefore = now;
        at += step;
    }
    return infinity;
}

/// A target, with triangles for brute force to try one by one.
struct Sample {
    Solid solid;
    std::vector<Corners> triangles;
    bool isRound = false; // The triangles are then only a few that lie inside it.

    void add(const Mesh& mesh, const Placement& frame) {
        for (std::size_t index = 0; index < mesh.triangles.size(); index += isRound ? mesh.triangles.size() / 19 : 1) {
            const Triangle& corners = mesh.triangles[index];
            triangles.push_back({frame.apply(mesh.vertices[corners.x]), frame.apply(mesh.vertices[corners.y]),
                                 frame.apply(mesh.vertices[corners.z])});
        }
    }

    double firstMeeting(const Query& query, Course course) const {
        const Form form = traitsOf(query.kind).form;
        double first = infinity;
        for (const Corners& t : triangles) {
            const double at = form == Form::Point ? crossing(course.line, t)
                              : form == Form::Box ? boxMeets(query, course, t)
                                                  : capsuleMeets(query, course, t);
            if (at <= course.length)
                first = course.length = at;
        }
        return first;
    }
};

constexpr int meshKind = Solid::convexKinds;
constexpr int terrainKind = meshKind + 1;

Solid onBackend(const Solid& solid) {
    Collider collider = *solid.collider;
    if (const GeometryFactory geometry = backend().geometry)
        collider.geometry = geometry(collider);
    return {std::make_shared<const Collider>(std::move(collider)), solid.pose};
}

Sample randomSample(int kind, Dice& dice) {
    const Pose pose{dice.within(1), dice.rotation()};
    Sample sample;
    if (kind == terrainKind) {
        std::vector<std::string> boxes;
        for (int count = 0; count < 5; ++count) {
            const Vec3 low = round(dice.within(5)) - 2.0;
            const Vec3 high = low + round(dice.within(2)) + 3.0;
            boxes.push_back(fmt::format("[{}, {}, {}, {}, {}, {}]", low.x, low.y, low.z, high.x, high.y, high.z));
            sample.add(*primitive::box(), Placement{pose}.child({(low + high) / 8.0, noRotation, (high - low) / 4.0}));
        }
        sample.solid = Solid::ofNodes(
            fmt::format(R"({{"id": 1, "type": "terrain", "terrain": {{"voxel_size": 0.25, "fill": [{}]}}}})",
                        fmt::join(boxes, ",")));
        sample.solid = onBackend({sample.solid.collider, pose});
        return sample;
    }
    const Vec3 size = 1.2 + dice.within(1);
    if (kind == meshKind) {
        std::vector<Vec3f> vertices(22);
        std::vector<Triangle> strip;
        for (Vec3f& vertex : vertices)
            vertex = dice.within(1);
        for (unsigned first = 0; first < 20; ++first)
            strip.push_back(Triangle(0, 1, 2) + first);
        sample.solid =
            Solid::of({ShapeType::Mesh, Mesh::shared({Points(vertices), Triangles(strip)}), size}, pose, false);
    } else {
        sample.solid = Solid::of(Solid::convexShape(kind, size, dice), pose);
    }
    sample.solid = onBackend(sample.solid);
    const Shape& shape = sample.solid.shape();
    sample.isRound = shape.type != ShapeType::Box && shape.type != ShapeType::Mesh;
    sample.add(*shape.mesh, shape.meshPlacement({pose}));
    return sample;
}

/// A cast starts outside every sample, and an overlap among them.
Query randomQuery(QueryKind kind, Dice& dice) {
    Query query{.kind = kind, .origin = traitsOf(kind).isCast() ? 9.0 * dice.direction() : dice.within(1.5)};
    query.direction = dice.within(1.2) - query.origin;
    query.maxDistance = dice.between(7, 14);
    query.end = query.origin + normalize(query.direction) * dice.between(7, 14);
    query.radius = dice.between(0.01, 0.6);
    query.halfHeight = dice.between(0, 0.6);
    query.halfExtents = 0.31 + dice.within(0.3);
    query.rotation = dice.rotation();
    return query;
}

} // namespace

class QueriesTest : public QObject {
    Q_OBJECT

    static constexpr int rounds = 40;

    static QueryTarget targetOf(const Sample& sample) {
        return {sample.solid, sample.solid.collider->voxels ? QueryTarget::Role::Terrain : QueryTarget::Role::Solid};
    }

    static void addKinds(bool casts) {
        QTest::addColumn<int>("kind");
        for (int kind = 0; kind < std::ssize(queryKinds()); ++kind)
            if (const QueryTraits& traits = traitsOf(QueryKind(kind)); traits.isCast() == casts)
                QTest::newRow(std::string(traits.name).c_str()) << kind;
    }

private slots:
    /// A backend has one geometry for both kinds of world.
    void initTestCase_data() {
        QSet<QString> listed;
        listTrials([&](const Trial& trial) {
            const bool isNew = !listed.contains(trial.backend);
            listed.insert(trial.backend);
            return isNew;
        });
    }

    void castsAgreeWithBruteForce_data() { addKinds(true); }
    void castsAgreeWithBruteForce() {
        QFETCH(int, kind);
        Dice dice(static_cast<unsigned>(kind));
        double worst = 0;
        for (int shape = 0; shape <= terrainKind; ++shape) {
            int hits = 0;
            for (int round = 0; round < rounds; ++round) {
                const Sample sample = randomSample(shape, dice);
                const Query query = randomQuery(QueryKind(kind), dice);
                const Course course = must(courseOf(query));
                const auto found = must(runQuery(std::array{targetOf(sample)}, query)).hits;
                if (found.empty()) {
                    QVERIFY(sample.firstMeeting(query, course) == infinity);
                    continue;
                }
                ++hits;
                const Hit& hit = found.front();
                QCOMPARE(hit.isTerrain, shape == terrainKind);
                const auto volume = volumeOf(query);
                const Solid moving =
                    volume ? Solid{volume, {query.origin, query.rotation}} : Solid::ball(1e-12, query.origin);
                double error = moving.moved(hit.distance * course.line.direction).outside(hit.point);
                if (shape < meshKind)
                    error = flawOf({hit.distance, hit.point, hit.normal}, moving, course.line.direction, sample.solid);
                if (!sample.isRound)
                    error = std::max(error, std::abs(hit.distance - sample.firstMeeting(query, course)));
                QVERIFY2(error < queryRounding(1e-6),
                         fmt::format("shape {}, round {}: off by {}", shape, round, error).c_str());
                QVERIFY(hit.distance <= course.length && dot(hit.normal, course.line.direction) < 0);
                worst = std::max(worst, error);
            }
            QVERIFY(hits > 0 && hits < rounds);
        }
        qInfo("worst error %.2g m", worst);
    }

    void overlapsAgreeWithBruteForce_data() { addKinds(false); }
    void overlapsAgreeWithBruteForce() {
        QFETCH(int, kind);
        Dice dice(static_cast<unsigned>(kind));
        for (const int shape : {0, meshKind - 1, meshKind, terrainKind}) {
            int hits = 0;
            for (int round = 0; round < rounds; ++round) {
                const Sample sample = randomSample(shape, dice);
                const Query query = randomQuery(QueryKind(kind), dice);
                const Vec3 local = sample.solid.pose.inverse().apply(query.origin);
                const bool isInside = shape == terrainKind
                                          ? sample.solid.collider->voxels->isSolid(floor(4.0 * local))
                                          : shape < meshKind && sample.solid.outside(query.origin) < 1e-12;
                const bool meets = isInside || sample.firstMeeting(query, must(courseOf(query))) == 0;
                const QueryResult result = must(runQuery(std::array{targetOf(sample)}, query));
                QCOMPARE(result.hits.size(), meets && shape != terrainKind ? 1U : 0U);
                QCOMPARE(result.skipped.size(), meets && shape == terrainKind ? 1U : 0U);
                hits += meets ? 1 : 0;
            }
            QVERIFY(hits > 0 && hits < rounds);
        }
    }

    void overlapsBeginWhereShapesTouch_data() { addKinds(false); }
    void overlapsBeginWhereShapesTouch() {
        QFETCH(int, kind);
        Dice dice(static_cast<unsigned>(kind));
        for (int round = 0; round < rounds * Solid::convexKinds; ++round) {
            const Shape shape = Solid::convexShape(round % Solid::convexKinds, 1.2 + dice.within(1), dice);
            const Solid solid = onBackend(Solid::of(shape, {Vec3(0), dice.rotation()}));
            Query query = randomQuery(QueryKind(kind), dice);
            const Vec3 direction = dice.direction();
            const Solid moving{volumeOf(query), {-9.0 * direction, query.rotation}};
            const Touch touch = sweep(moving, direction, 9, solid).value_or(Touch());
            VERIFY_NEAR(flawOf(touch, moving, direction, solid), 0, queryRounding(1e-6));
            for (const double gap : {-1e-5, 1e-5}) {
                query.origin = (touch.distance - 9) * direction + gap * touch.normal;
                QCOMPARE(must(runQuery(std::array{QueryTarget{solid}}, query)).hits.empty(), gap > 0);
            }
        }
    }

    void aCrowdGivesTheHitsOfItsMembersInOrder() {
        Dice dice(5);
        std::vector<Sample> samples;
        std::vector<QueryTarget> targets;
        for (int index = 0; index < 30; ++index) {
            targets.push_back(targetOf(samples.emplace_back(randomSample(index % (terrainKind + 1), dice))));
            targets.back().shape.pose.position *= 3;
            targets.back().layer = index;
        }
        for (int round = 0; round < 330; ++round) {
            Query query = randomQuery(QueryKind(round % std::ssize(queryKinds())), dice);
            query.layers.bits = ~static_cast<std::uint32_t>(dice.below(1 << 20));
            std::vector<std::pair<double, std::size_t>> expected;
            for (std::size_t index = 0; index < targets.size(); ++index)
                for (const Hit& hit : must(runQuery(std::span(targets).subspan(index, 1), query)).hits)
                    expected.emplace_back(hit.distance, index);
            std::ranges::sort(expected);
            expected.resize(traitsOf(query.kind).listsAll || expected.empty() ? expected.size() : 1);
            for (const Explain explain : {Explain::Yes, Explain::No}) {
                const QueryResult result = must(runQuery(targets, query, explain));
                QVERIFY(explain == Explain::Yes || result.skipped.empty());
                QCOMPARE(result.hits.size(), expected.size());
                for (std::size_t index = 0; index < expected.size(); ++index) {
                    QCOMPARE(result.hits[index].target, expected[index].second);
                    VERIFY_NEAR(result.hits[index].distance, expected[index].first, queryRounding(1e-9));
                }
            }
        }
    }
};

ORRERY_SUITE(QueriesTest)

} // namespace orrery::test::conformance

#include "queries_test.moc"
