#include "tests/support/scenes.h"
#include "tests/support/suite.h"
#include "viewer/qt_text.h"
#include "viewer/render/headless_renderer.h"

namespace orrery::test {
namespace {

const Vec2 imageSize(320, 240);

const std::string redBox =
    R"({"id": 1, "name": "Box", "position": [2, 1.5, 0], "color": [1, 0, 0], "shape": {"type": "box"}})";

Picture pictureOf(Played& played) {
    return {.moment = std::make_shared<const Moment>(played.at(0)), .view = Orbit().view(imageSize), .grid = false};
}

QColor colorAt(const QImage& image, const Picture& picture, const Vec3& point) {
    return image.pixelColor(toQt(picture.view.project(point).value()).toPoint());
}

bool isRed(const QColor& color) {
    return color.red() > 80 && color.red() > 3 * std::max(color.green(), color.blue());
}

/// Around the pixels that differ.
QRect changedArea(const QImage& before, const QImage& after) {
    QRect area;
    for (int y = 0; y < before.height(); ++y)
        for (int x = 0; x < before.width(); ++x)
            if (before.pixel(x, y) != after.pixel(x, y))
                area |= QRect(x, y, 1, 1);
    return area;
}

/// How far the area's edges are from those of a cube's image, in pixels.
double gapToCube(const QRect& area, const View& view, const Vec3& centre, double side) {
    const Bounds cube{centre - side / 2, centre + side / 2};
    Bounds image;
    for (int corner = 0; corner < 8; ++corner)
        image.add(Vec3(view.project(cube.corner(corner)).value(), 0));
    const QRectF edges = area;
    return std::max({std::abs(edges.left() - image.min.x), std::abs(edges.right() - image.max.x),
                     std::abs(edges.top() - image.min.y), std::abs(edges.bottom() - image.max.y)});
}

} // namespace

class RenderTest : public QObject {
    Q_OBJECT

    std::unique_ptr<HeadlessRenderer> headless_;

    QImage render(const Picture& picture) { return must(headless_->render(picture)); }

private slots:
    void initTestCase() { headless_ = must(HeadlessRenderer::create()); }
    void cleanupTestCase() { headless_.reset(); }

    void aBoxIsDrawnWhereTheViewProjectsIt() {
        Played played(sceneOf(redBox));
        Played nothing(sceneOf(""));
        for (const bool orthographic : {false, true}) {
            Picture picture = pictureOf(played);
            picture.view.orthographic = orthographic;
            const QImage image = render(picture);
            QCOMPARE(image.size(), QSize(320, 240));
            QVERIFY(isRed(colorAt(image, picture, {2, 1.5, 0})));
            VERIFY_NEAR(gapToCube(changedArea(render(pictureOf(nothing)), image), picture.view, {2, 1.5, 0}, 1), 0, 2);
        }
    }

    void theFloorIsDarkerInAShadow() {
        Played played(sceneOf(redBox + "," + floorNode +
                              R"(, {"id": 2, "name": "Noon", "type": "light", "rotation": [-90, 0, 0]})"));
        Picture picture = pictureOf(played);
        const auto darkening = [&] {
            const QImage image = render(picture);
            return colorAt(image, picture, {-2, 0, 0}).lightness() - colorAt(image, picture, {2, 0, 0}).lightness();
        };
        QVERIFY(darkening() > 40);
        picture.shadows = false;
        VERIFY_NEAR(darkening(), 0, 10);
    }

    void anOutlineHugsItsNode() {
        Played played(sceneOf(redBox + "," + floorNode));
        Picture picture = pictureOf(played);
        const QImage plain = render(picture);
        picture.outlined = {played.occurrence("/Box")};
        const QImage outlined = render(picture);
        constexpr double lineAndRim = 3.3;
        VERIFY_NEAR(gapToCube(changedArea(plain, outlined), picture.view, {2, 1.5, 0}, 1), lineAndRim, 1.5);
        QVERIFY(isRed(colorAt(outlined, picture, {2, 1.5, 0})));
    }

    void theOverlayShowsTheColliderAndNotTheShape() {
        Played played(sceneOf(R"({"id": 1, "name": "Box", "shape": {"type": "box"}, "body": {"type": "static"},
                                  "collider": {"type": "box", "size": [3, 3, 3]}})"));
        Picture picture = pictureOf(played);
        const QImage plain = render(picture);
        picture.colliders = true;
        VERIFY_NEAR(gapToCube(changedArea(plain, render(picture)), picture.view, Vec3(0), 3), 0, 3);
    }

    void wiresFollowTheKindOfACollider() {
        const Scene scene = sceneOf(R"({"id": 1, "name": "Ball", "shape": {"type": "sphere", "radius": 3},
                                        "visible": false, "body": {"type": "static"}})");
        const auto wiresOf = [this](const Scene& shown) {
            Played played(shown);
            Picture picture = pictureOf(played);
            picture.colliders = true;
            return render(picture);
        };
        const QImage round = wiresOf(scene);
        QVERIFY(wiresOf(with(scene, "/Ball:collider.type=mesh")) != round);
        QCOMPARE(wiresOf(scene), round);
    }

    void aStrokeIsFaintBehindASurface() {
        Played played(
            sceneOf(R"({"id": 1, "name": "Wall", "color": [0, 0, 1], "shape": {"type": "box", "size": [3, 3, 1]}})"));
        Picture picture = pictureOf(played);
        picture.view = Orbit{.target = Vec3(0), .yaw = 0, .pitch = 0}.view(imageSize);
        picture.antialiased = false;
        const auto reddestAt = [&](double depth) {
            picture.strokes = {{{0, -1, depth}, {0, 1, depth}, {1, 0, 0, 1}}};
            const QImage image = render(picture);
            return std::max(image.pixelColor(159, 120).red(), image.pixelColor(160, 120).red());
        };
        QCOMPARE(reddestAt(1), 255);
        VERIFY_NEAR(reddestAt(-1), 70, 45);
    }

    void aDeformedMeshIsDrawnAndLetGo() {
        Played played(sceneOf(redBox));
        const Picture plain = pictureOf(played);
        const Surface& surface = plain.moment->snapshot.timeline->surfaces().front();
        const std::size_t held = headless_->renderer().meshesHeld();
        for (int frame = 0; frame < 20; ++frame) {
            const Vec3f shift(-2 - 0.1F * static_cast<float>(frame), 0, 0);
            std::vector<Vec3f> vertices;
            for (const Vec3f& vertex : surface.shape.mesh->vertices)
                vertices.push_back(vertex + shift);
            Moment moment = *plain.moment;
            moment.snapshot.deformed[surface.occurrence] = {
                ShapeType::Mesh, Mesh::shared({Points(std::move(vertices)), surface.shape.mesh->triangles})};
            Picture picture = plain;
            picture.moment = std::make_shared<const Moment>(std::move(moment));
            const QImage image = render(picture);
            QVERIFY(isRed(colorAt(image, picture, Vec3(2, 1.5, 0) + Vec3(shift))));
            QVERIFY(!isRed(colorAt(image, picture, {2, 1.5, 0})));
        }
        QVERIFY(headless_->renderer().meshesHeld() <= held + 2);
    }

    void oneWorldIsDrawnAlone() {
        Played played(sceneOf(redBox + R"(,
            {"id": 2, "name": "Near", "type": "physics_root", "children": [1]},
            {"id": 3, "name": "Far", "type": "physics_root", "position": [-4, 0, 0], "children": [1]})"));
        Picture picture = pictureOf(played);
        QVERIFY(isRed(colorAt(render(picture), picture, {2, 1.5, 0})));
        picture.onlyWorld = must(played.playback().findWorld("/Far"));
        const QImage image = render(picture);
        QVERIFY(isRed(colorAt(image, picture, {-2, 1.5, 0})));
        QVERIFY(!isRed(colorAt(image, picture, {2, 1.5, 0})));
    }

    void drawCallsDoNotGrowWithTheNumberOfBoxes() {
        const auto callsFor = [this](int boxes) {
            Played played(sceneOf(pileNodes(boxes)));
            Picture picture = pictureOf(played);
            Orbit orbit;
            orbit.frame(picture.boundsOf(), imageSize);
            picture.view = orbit.view(imageSize);
            render(picture);
            return headless_->renderer().drawCalls();
        };
        QVERIFY(callsFor(3) > 0);
        QCOMPARE(callsFor(300), callsFor(3));
    }

    void theLineThroughAPixelProjectsOntoIt() {
        for (const bool orthographic : {false, true}) {
            const View view = Orbit{.target = {5, -2, 7}, .yaw = 115, .orthographic = orthographic}.view(imageSize);
            for (const Vec2& pixel : {Vec2(0), Vec2(301.5, 17), imageSize / 2.0})
                for (const double along : {0.5, 40.0})
                    VERIFY_NEAR(distance(view.project(view.lineThrough(pixel).at(along)).value(), pixel), 0, 1e-6);
            QCOMPARE(view.project(view.pose.position - view.forward()).has_value(), orthographic);
        }
    }

    void zoomingKeepsItsPointStill() {
        const Vec3 point(2, 1, -1);
        Orbit orbit;
        const Vec2 before = orbit.view(imageSize).project(point).value();
        orbit.zoom(0.25, point);
        VERIFY_NEAR(distance(orbit.view(imageSize).project(point).value(), before), 0, 1e-9);
    }
};

ORRERY_SUITE(RenderTest)

} // namespace orrery::test

#include "render_test.moc"
