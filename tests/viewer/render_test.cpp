#include "tests/support/suite.h"
#include "tests/viewer/pictures.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>

#include <algorithm>
#include <future>

namespace orrery::test {
namespace {

const std::string redBox =
    R"({"id": 1, "name": "Box", "position": [2, 1.5, 0], "color": [1, 0, 0], "shape": {"type": "box"}})";

const Orbit headOn{.target = Vec3(0), .yaw = 0, .pitch = 0};

/// A row of shapes along X that takes turns among three kinds of shape, each in a material of its own colour.
Scene rowOf(int count, double opacity) {
    std::string nodes;
    std::string materials;
    for (int id = 1; id <= count; ++id) {
        nodes +=
            fmt::format(R"({0}{{"id": {1}, "position": [{2}, 0, 0], "material": {1}, "shape": {{"type": "{3}"}}}})",
                        id > 1 ? "," : "", id, 3 * id, std::array{"box", "pyramid", "prism"}[id % 3U]);
        materials += fmt::format(R"({}{{"id": {}, "color": [{}, 0, 0], "opacity": {}}})", id > 1 ? "," : "", id,
                                 double(id) / count, opacity);
    }
    return sceneOf(nodes, R"("materials": [)" + materials + "]");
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
    void init() {
        if (!headless_)
            headless_ = must(HeadlessRenderer::create());
    }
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
        const Surface& surface = plain.moment->tableau.timeline->surfaces().front();
        const std::size_t held = headless_->renderer().meshesHeld();
        for (int frame = 0; frame < 20; ++frame) {
            const Vec3f shift(-2 - 0.1F * static_cast<float>(frame), 0, 0);
            std::vector<Vec3f> vertices;
            for (const Vec3f& vertex : surface.shape.mesh->vertices)
                vertices.push_back(vertex + shift);
            Moment moment = *plain.moment;
            moment.tableau.deformed[surface.occurrence] = {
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

    void materialsShareCallsAndWhatIsOffScreenIsCulled() {
        for (const double opacity : {1.0, 0.5}) {
            Picture picture = pictureOf(rowOf(12, opacity), {.target = {19.5, 0, 0}, .yaw = 0, .distance = 40});
            picture.shadows = false;
            render(picture);
            QCOMPARE(headless_->renderer().drawCalls(), 3);
            QCOMPARE(headless_->renderer().drawnInstances(), 12U);
            picture.view = Orbit{.target = {19.5, 0, 0}, .yaw = 0, .distance = 4}.view(imageSize);
            render(picture);
            QCOMPARE(headless_->renderer().drawnInstances(), 2U);
        }
    }

    void somethingOffScreenStillCastsItsShadow() {
        const Picture picture = pictureOf(sceneOf(floorNode + R"(,
            {"id": 1, "position": [0, 500, 0], "shape": {"type": "box", "size": [2, 2, 2]}},
            {"id": 2, "type": "light", "rotation": [-90, 0, 0]})"));
        const QImage image = render(picture);
        QVERIFY(colorAt(image, picture, Vec3(0)).red() < colorAt(image, picture, {3, 0, 0}).red() - 80);
    }

    void translucentSurfacesBlendFromTheBackWhateverTheirKind() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "position": [0, 0, 2], "color": [1, 0, 0], "material": 1, "shape": {"type": "box"}},
            {"id": 2, "position": [0, 0, -2], "color": [0, 0, 1], "material": 1, "shape": {"type": "box"}},
            {"id": 3, "color": [0, 1, 0], "material": 1, "shape": {"type": "sphere"}})",
                                    R"("materials": [{"id": 1, "unlit": true, "opacity": 0.5}])");
        Picture picture = pictureOf(scene, headOn);
        picture.backdrop = {Vec3f(0), Vec3f(0)};
        VERIFY_NEAR(levelsOf(colorAt(render(picture), picture, Vec3(0))), 255.0 * Vec3(0.5, 0.25, 0.125), 2);

        picture.transparent = true;
        picture.grid = true;
        const QImage image = render(picture);
        QCOMPARE(image.pixelColor(10, 120).alpha(), 0);
        VERIFY_NEAR(colorAt(image, picture, Vec3(0)).alphaF(), 0.875, 0.01);
        VERIFY_NEAR(levelsOf(colorAt(image, picture, Vec3(0))), 255.0 * Vec3(0.5, 0.25, 0.125) / 0.875, 2);
    }

    void millimetresAndKilometresKeepTheirOrderInOneView() {
        // Red lies just in front of blue: by 10 µm at 6 mm from the eye, and by 10 cm at 5 km.
        const Scene scene = sceneOf(R"(
            {"id": 1, "position": [-0.001, 0, 0], "color": [1, 0, 0], "shape": {"type": "box", "size": [0.001, 0.001, 0.00102]}},
            {"id": 2, "position": [-0.001, 0, 0], "color": [0, 0, 1], "shape": {"type": "box", "size": [0.0015, 0.0015, 0.001]}},
            {"id": 3, "position": [1000, 0, -5000], "color": [1, 0, 0], "shape": {"type": "box", "size": [1000, 1000, 0.4]}},
            {"id": 4, "position": [1000, 0, -5000], "color": [0, 0, 1], "shape": {"type": "box", "size": [1500, 1500, 0.2]}})");
        const Picture picture = pictureOf(scene, {.target = Vec3(0), .yaw = 3, .pitch = -4, .distance = 0.006});
        const QImage image = render(picture);
        for (double step = -0.4; step < 0.4; step += 0.05) {
            QVERIFY(isRed(colorAt(image, picture, 0.001 * Vec3(step - 1, step, 0.51))));
            QVERIFY(isRed(colorAt(image, picture, 1000.0 * Vec3(step + 1, step, -5))));
        }
    }

    void aSceneLooksTheSameAtAnyScale() {
        const auto framed = [this](double scale) {
            Picture picture = pictureOf(with(sceneOf(redBox + R"(, {"id": 2, "name": "All", "children": [1, 3]},
                    {"id": 3, "shape": {"type": "box", "size": [6, 0.2, 6]}})"),
                                             fmt::format("/All:scale=[{0},{0},{0}]", scale)));
            Orbit orbit;
            orbit.frame(picture.boundsOf(), imageSize);
            picture.view = orbit.view(imageSize);
            picture.grid = true;
            picture.outlined = {1};
            return render(picture);
        };
        for (const double scale : {1.0, 1e-4, 1e4})
            VERIFY_LOOKS_LIKE(framed(scale), "outline");
    }

    void wireframeAndXRayShowWhatIsInside() {
        Picture picture = pictureOf(sceneOf(R"(
            {"id": 1, "color": [0.3, 0.5, 1], "shape": {"type": "box", "size": [3, 3, 3]}},
            {"id": 2, "color": [1, 0, 0], "shape": {"type": "sphere", "radius": 0.8}},
            {"id": 3, "position": [2.5, -1, 0], "shape": {"type": "mesh", "triangles": [[0, 1, 2], [0, 2, 3]],
             "vertices": [[0, 0, 0], [1, 0, 0], [1, 2, 0], [0, 2, 0]]}})"),
                                    {.target = {0.8, 0, 0}, .distance = 8});
        const int covered = colorAt(render(picture), picture, Vec3(0)).red();
        picture.shading = Shading::XRay;
        const QImage xRay = render(picture);
        QVERIFY(colorAt(xRay, picture, Vec3(0)).red() > colorAt(xRay, picture, {-1, 1, 0}).red() + 20);
        QVERIFY(colorAt(xRay, picture, Vec3(0)).red() != covered);
        VERIFY_LOOKS_LIKE(xRay, "x_ray");
        picture.shading = Shading::Wireframe;
        VERIFY_LOOKS_LIKE(render(picture), "wireframe");
    }

    void sketchesAreDrawnAndFramedAndBonesFramedOnlyAlone() {
        const Scene scene = sceneOf(R"(
            {"id": 1, "name": "Sketch", "color": [1, 0, 0], "shape": {"type": "mesh", "vertices": [[-2, -2, 0], [2, 2, 0]]}},
            {"id": 2, "bone": true, "position": [0, 7, 0]})");
        const Picture points = pictureOf(scene, headOn);
        QCOMPARE(points.boundsOf().max, Vec3(2, 2, 0));
        QCOMPARE(pictureOf(with(scene, "/Sketch:visible=false")).boundsOf().max, Vec3(0, 7, 0));
        QVERIFY(isRed(colorAt(render(points), points, {2, 2, 0})));
        QVERIFY(!isRed(colorAt(render(points), points, {1, 1, 0})));
        const Picture line = pictureOf(with(scene, "/Sketch:shape.lines=[[0,1]]"), headOn);
        QVERIFY(isRed(colorAt(render(line), line, {1, 1, 0})));
    }

    void anOrthographicCameraSeesItsHeightAndNothingBehindIt() {
        Picture picture = pictureOf(sceneOf(redBox + R"(,
            {"id": 2, "position": [2, 1.5, 8], "shape": {"type": "box", "size": [2, 2, 2]}},
            {"id": 3, "type": "camera", "position": [2, 1.5, 5], "camera": {"orthographic": true, "height": 4}})"));
        const Tableau& tableau = picture.moment->tableau;
        picture.view = View::through(tableau, tableau.timeline->cameras().front(), imageSize);
        VERIFY_NEAR(picture.view.lineThrough({160, 0}).origin, Vec3(2, 3.5, 5), 1e-9);
        QCOMPARE(changedArea(render(pictureOf(sceneOf(""))), render(picture)), QRect(130, 90, 60, 60));
    }

    void aQuickImageStillSmoothsItsEdges() {
        Picture picture = pictureOf(sceneOf(R"({"id": 1, "rotation": [0, 0, 20], "material": 1,
                                                "shape": {"type": "box", "size": [4, 4, 0.01]}})",
                                            R"("materials": [{"id": 1, "unlit": true}])"),
                                    headOn);
        picture.backdrop = {Vec3f(0), Vec3f(0)};
        picture.antialiased = false;
        const QImage image = render(picture);
        int partlyCovered = 0;
        for (int x = 130; x < 170; ++x)
            for (int y = 0; y < 120; ++y)
                partlyCovered += qRed(image.pixel(x, y)) > 20 && qRed(image.pixel(x, y)) < 235;
        VERIFY_NEAR(partlyCovered, 50, 30);
    }

    void aWindowGoesOnWhileALargeTextureDecodesAndAWorkerRenders() {
        QImage large(2048, 2048, QImage::Format_RGB32);
        large.fill(Qt::red);
        const Picture picture =
            pictureOf(sceneOf(R"({"id": 1, "material": 1, "shape": {"type": "box", "size": [3, 3, 3]}})",
                              R"("materials": [{"id": 1, "texture": )" + textureOf(large) + "}]"),
                      headOn);
        const QImage expected = render(picture);
        QVERIFY(isRed(expected.pixelColor(160, 120)));
        headless_.reset(); // A thread has one kind of context at a time.

        QSurfaceFormat format;
        format.setProfile(QSurfaceFormat::CoreProfile);
        format.setVersion(3, 3);
        QOffscreenSurface surface;
        surface.setFormat(format);
        surface.create();
        QOpenGLContext context;
        context.setFormat(format);
        QVERIFY(context.create() && context.makeCurrent(&surface));
        std::future<void> decoding;
        const auto decode = [&](std::function<void()> work) {
            decoding = std::async(std::launch::async, std::move(work));
        };
        const auto window = must(Renderer::create({.start = decode}));
        auto elsewhere =
            std::async(std::launch::async, [&] { return must(must(HeadlessRenderer::create())->render(picture)); });
        window->draw(picture);
        QVERIFY(decoding.valid());
        decoding.get();
        QCOMPARE(elsewhere.get(), expected);
        window->draw(picture);
        QVERIFY(isRed(window->image().pixelColor(160, 120)));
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
