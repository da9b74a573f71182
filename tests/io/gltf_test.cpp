#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/clip.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/settings.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/source.h"
#include "engine/scene/attributes/transform.h"
#include "engine/timeline/surfaces.h"
#include "tests/io/gltf_file.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QImage>

namespace orrery::test {
namespace {

const Node& nodeIn(const Scene& scene, std::string_view path) {
    return scene.node(idIn(scene, path));
}

Bounds drawnBoundsAt(const Scene& scene, double time) {
    return visibleExtent(Played(scene).at(time).tableau).bounds;
}

QColor firstPixel(const Bytes& file) {
    return QImage::fromData(file.items().data(), static_cast<int>(file.size())).pixelColor(0, 0);
}

/// Of one channel, with its times in accessor 1.
std::string clipText(int node, std::string_view path, int output, std::string_view interpolation = "LINEAR") {
    return fmt::format(R"({{"samplers": [{{"input": 1, "output": {}, "interpolation": "{}"}}],
        "channels": [{{"sampler": 0, "target": {{"node": {}, "path": "{}"}}}}]}})",
                       output, interpolation, node, path);
}

/// Node A has a morph, and bone B pulls the triangle's second vertex along a rising, turning path.
void rig(GltfFile& file) {
    file.json.update(Json::parse(R"({"nodes": [{"name": "A", "mesh": 0, "skin": 0, "weights": [0.5]},
            {"name": "B", "translation": [1, 0, 0]}, {"name": "C"}], "skins": [{"joints": [1, 2], "inverseBindMatrices": 3}],
        "meshes": [{"weights": [1], "extras": {"targetNames": ["Tall"]}, "primitives": [{"targets": [{"POSITION": 6}],
            "attributes": {"POSITION": 0, "JOINTS_0": 4, "WEIGHTS_0": 5}}]}]})"));
    file.json["animations"] = {Json::parse(clipText(1, "translation", 2)), Json::parse(clipText(0, "weights", 7))};
    file.add<float>("SCALAR", {0, 2});
    file.add<float>("VEC3", {1, 0, 0, 1, 0, 8});
    file.add<float>("MAT4",
                    {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1});
    file.add<std::uint8_t>("VEC4", {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0});
    file.add<float>("VEC4", {0, 0, 0, 0, 3, 1, 0, 0, 1, 0, 0, 0});
    file.add<float>("VEC3", {0, 0, 0, 0, 0, 0, 0, 2, 0});
    file.add<float>("SCALAR", {0, 1});
}

} // namespace

class GltfTest : public QObject {
    Q_OBJECT

private slots:
    void nodesKeepTheirPlacesNamesAndExtras() {
        const Scene scene = GltfFile(R"("scene": 1, "scenes": [{"nodes": [3]}, {"nodes": [0]}],
            "nodes": [{"name": "台座", "translation": [5, 0, 0], "children": [1, 2], "extras": {"id": 12345678901}},
                      {"name": "Mirrored", "mesh": 0, "matrix": [-2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 3, 0, 1]},
                      {"mesh": 0}, {"name": "Elsewhere"}])")
                                .scene();
        QCOMPARE(scene.nodes().size(), 4U);
        QCOMPARE(nodeIn(scene, "/m/台座").get(attr::metadata), std::string(R"({"id":12345678901})"));
        VERIFY_NEAR(drawnBoundsAt(scene, 0).min, Vec3(3, 0, 0), 1e-6);
        VERIFY_NEAR(drawnBoundsAt(scene, 0).max, Vec3(6, 4, 0), 1e-6);
        QVERIFY(nodeIn(scene, "/m").get(attr::sourceFile).ends_with("/m.glb"));
    }

    void instancesShareTheirArrays() {
        GltfFile file(R"("nodes": [{"name": "A", "mesh": 0}, {"name": "B", "mesh": 0,
            "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}])");
        file.add("VEC3", std::vector(900, 1.0F));
        file.primitive()["attributes"]["POSITION"] = 1;
        const Scene scene = file.scene({.unit = 2});
        const Node& instance = nodeIn(scene, "/m/B/Instance 3");
        QCOMPARE(instance.get(attr::position), Vec3(0, 2, 0));
        QCOMPARE(instance.get(attr::shapeVertices).size(), 300U);
        QCOMPARE(instance.get(attr::shapeVertices).items().data(),
                 nodeIn(scene, "/m/A").get(attr::shapeVertices).items().data());
    }

    void accessorsMayBeStridedSparseAndQuantised() {
        GltfFile file("");
        file.add<std::int16_t>("VEC3", {0, 0, 0, 99, 32767, 0, 0, 99, 0, -32768, 0, 99})
            .update(Json::parse(R"({"count": 3, "normalized": true, "sparse": {"count": 1,
                "indices": {"bufferView": 2, "componentType": 5121}, "values": {"bufferView": 3}}})"));
        file.json["bufferViews"][1]["byteStride"] = 8;
        file.add<std::uint8_t>("SCALAR", {0});
        file.add<std::int16_t>("VEC3", {0, 0, 32767});
        file.add<std::uint8_t>("VEC3", {255, 0, 51, 0, 0, 0, 0, 0, 0})["normalized"] = true;
        file.primitive()["attributes"] = {{"POSITION", 1}, {"COLOR_0", 4}};
        const Node node = nodeIn(file.scene(), "/m/A");
        QVERIFY(node.get(attr::shapeVertices) == Points({{0, 0, 1}, {1, 0, 0}, {0, -1, 0}}));
        QVERIFY(node.get(attr::shapeColors)[0] == Vec4f(1, 0, 0.2F, 1));
        QVERIFY(node.get(attr::shapeNormals).empty());
    }

    void everyModeIsUnrolledAndUnusedVerticesGo() {
        GltfFile file("");
        file.add<float>("VEC3", {9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0});
        file.add<std::uint16_t>("SCALAR", {1, 2, 3, 4});
        for (int mode = 0; mode < 7; ++mode)
            file.json["meshes"][0]["primitives"][std::size_t(mode)] = {
                {"attributes", {{"POSITION", 1}}}, {"indices", 2}, {"mode", mode}};
        const Scene scene = file.scene();
        const auto part = [&](std::size_t mode) { return scene.node(nodeIn(scene, "/m/A").children.at(mode)); };
        QVERIFY(part(0).get(attr::component) && part(0).get(attr::shapeLines).empty());
        QCOMPARE(part(0).get(attr::shapeVertices).size(), 4U);
        QVERIFY(part(1).get(attr::shapeLines) == Integers({0, 1, 2, 3}));
        QVERIFY(part(2).get(attr::shapeLines) == Integers({0, 1, 1, 2, 2, 3, 3, 0}));
        QVERIFY(part(3).get(attr::shapeLines) == Integers({0, 1, 1, 2, 2, 3}));
        QCOMPARE(part(4).get(attr::shapeVertices).size(), 3U);
        QVERIFY(part(5).get(attr::shapeTriangles) == Triangles({{0, 1, 2}, {1, 3, 2}}));
        QVERIFY(part(6).get(attr::shapeTriangles) == Triangles({{1, 2, 0}, {2, 3, 0}}));
    }

    void aMaterialArrivesWithItsMaps() {
        GltfFile file(R"("materials": [{"alphaMode": "MASK", "alphaCutoff": 0.2, "emissiveFactor": [1, 0.21404, 0],
                "pbrMetallicRoughness": {"baseColorFactor": [0.21404, 0, 1, 0.5], "roughnessFactor": 0.3,
                    "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform":
                        {"offset": [0, 1], "rotation": 1.5707963268, "scale": [2, 1]}}}},
                "occlusionTexture": {"index": 1, "strength": 0.7}, "normalTexture": {"index": 2},
                "extensions": {"KHR_materials_unlit": {}, "KHR_materials_emissive_strength": {"emissiveStrength": 4}}}],
            "textures": [{"source": 0, "sampler": 0}, {"source": 1}, {"source": 2}],
            "samplers": [{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}],
            "images": [{"bufferView": 2}, {"uri": "data:image/x-portable-pixmap;base64,UDYgMSAxIDI1NSB4eXo="},
                       {"uri": "gone.png"}])");
        file.add<float>("VEC2", {0, 0, 1, 0, 0, 1});
        const std::string_view image = "P6 1 1 255 abc";
        file.add<std::uint8_t>("SCALAR", {image.begin(), image.end()});
        file.primitive() = {{"attributes", {{"POSITION", 0}, {"TEXCOORD_0", 1}}}, {"material", 0}};
        const auto [scene, warnings] = must(file.open());
        const Node& node = nodeIn(scene, "/m/A");
        const Material& material = scene.materialOf(node);
        QCOMPARE(material.get(attr::color), Vec3(0.5, 0, 1));
        QCOMPARE(material.get(attr::emissive) * material.get(attr::emissiveStrength), Vec3(4, 2, 0));
        QCOMPARE(Vec3(material.get(attr::metallic), material.get(attr::roughness), material.get(attr::alphaCutoff)),
                 Vec3(1, 0.3, 0.4));
        QVERIFY(material.get(attr::unlit) && material.get(attr::singleSided) && material.get(attr::pixelated));
        QVERIFY(material.get(attr::alphaMode) == AlphaMode::Mask && material.get(attr::opacity) == 1);
        QVERIFY(material.get(attr::textureWrapU) == TextureWrap::Clamp);
        QVERIFY(material.get(attr::textureWrapV) == TextureWrap::Mirror);
        QCOMPARE(firstPixel(material.get(attr::texture)), QColor('a', 'b', 'c'));
        QCOMPARE(firstPixel(material.get(attr::occlusionTexture)), QColor('x', 'y', 'z'));
        QVERIFY(material.get(attr::normalTexture).empty());
        VERIFY_MENTIONS(warnings, "\"gone.png\" is left out");
    }

    void specularGlossinessBecomesMetalOrPlastic() {
        GltfFile file(R"("materials": [{}], "textures": [{"source": 0}], "images": [{"uri": "gold.ppm"}])");
        file.folder.write("gold.ppm", "P6 1 1 255 \xFF\xC0\x40");
        file.primitive()["material"] = 0;
        const auto converted = [&](const char* factors) {
            file.json["materials"][0]["extensions"]["KHR_materials_pbrSpecularGlossiness"] = Json::parse(factors);
            const Scene scene = file.scene();
            return scene.materialOf(nodeIn(scene, "/m/A"));
        };
        const Material plastic = converted(
            R"({"diffuseFactor": [0.21404, 0, 0, 1], "specularFactor": [0.04, 0.04, 0.04], "glossinessFactor": 0.75})");
        VERIFY_NEAR(plastic.get(attr::color), Vec3(0.5, 0, 0), 1e-3);
        VERIFY_NEAR(plastic.get(attr::metallic), 0.0, 1e-6);
        QCOMPARE(plastic.get(attr::roughness), 0.25);
        const Material gold =
            converted(R"({"diffuseFactor": [0, 0, 0, 1], "specularGlossinessTexture": {"index": 0}})");
        QCOMPARE(firstPixel(gold.get(attr::texture)), QColor(0xFF, 0xC0, 0x40));
        QCOMPARE(firstPixel(gold.get(attr::metallicRoughnessTexture)), QColor(255, 0, 255));
    }

    void skinsAndMorphsBendTheMesh() {
        GltfFile file("");
        rig(file);
        const Scene scene = file.scene();
        QCOMPARE(nodeIn(scene, "/m/A/Tall").get(attr::morphWeight), 0.5);
        QVERIFY(nodeIn(scene, "/m/B").get(attr::bone) && !nodeIn(scene, "/m/A").get(attr::bone));
        VERIFY_NEAR(drawnBoundsAt(scene, 1).min, Vec3(0), 1e-6);
        VERIFY_NEAR(drawnBoundsAt(scene, 1).max, Vec3(1, 2, 3), 1e-6);
    }

    void overridesMoveEverythingAndAddNoNode() {
        GltfFile file("");
        rig(file);
        const Scene scene = file.scene({.unit = 0.1, .up = 2});
        QCOMPARE(scene.nodes().size(), file.scene().nodes().size());
        VERIFY_NEAR(drawnBoundsAt(scene, 1).min, Vec3(0, 0, -0.2), 1e-6);
        VERIFY_NEAR(drawnBoundsAt(scene, 1).max, Vec3(0.1, 0.3, 0), 1e-6);
        const Node& top = nodeIn(scene, "/m");
        QVERIFY(top.get(attr::sourceUnit) == 0.1 && top.get(attr::sourceUp) == UpAxis::Z);
        QVERIFY(!top.attributes.isSet(attr::rotation) && !top.attributes.isSet(attr::scale));
        QCOMPARE(nodeIn(scene, "/m/B").get(attr::scale), Vec3(1));
        VERIFY_NEAR(Played(file.scene({.up = 0})).position("/m/B", 1), Vec3(0, 1, 4), 1e-6);

        const Scene undone =
            GltfFile(R"("nodes": [{"name": "A", "mesh": 0, "scale": [100, 100, 100]}])").scene({.unit = 0.01});
        QCOMPARE(nodeIn(undone, "/m/A").get(attr::scale), Vec3(1));
        QCOMPARE(drawnBoundsAt(undone, 0).max, Vec3(1, 1, 0));
    }

    void cubicRotationsFollowTheFormulaEitherWayRound() {
        for (const float w : {0.6F, -0.6F}) {
            GltfFile file(R"("animations": [)" + clipText(0, "rotation", 2, "CUBICSPLINE") + "]");
            file.add<float>("SCALAR", {1, 3});
            file.add<float>("VEC4", {9, 9, 9, 9, 0, 0, 0, 1, 0.5F, 0, 0, 0, 0, 0, 0.25F, 0, 0, 0.8F, 0, w, 9, 9, 9, 9});
            Played played(file.scene());
            for (const double t : {0.1, 0.45, 0.8}) {
                const Vec4 expected = (2 * t * t * t - 3 * t * t + 1) * Vec4(0, 0, 0, 1) +
                                      2 * (t * t * t - 2 * t * t + t) * Vec4(0.5, 0, 0, 0) +
                                      (3 * t * t - 2 * t * t * t) * Vec4(0, 0.8, 0, w) +
                                      2 * (t * t * t - t * t) * Vec4(0, 0, 0.25, 0);
                VERIFY_NEAR(played.rotation("/m/A", 1 + 2 * t), quatFromComponents(normalize(expected)),
                            w > 0 ? 1e-6 : 1e-4);
            }
        }
    }

    void everyClipIsKeptAndRivalsWait() {
        GltfFile file(fmt::format(R"("animations": [{}, {}, {}])", clipText(0, "translation", 2, "STEP"),
                                  clipText(0, "translation", 3), clipText(0, "scale", 3)));
        file.add<float>("SCALAR", {0, 1, 1, 2});
        file.add<float>("VEC3", {0, 0, 0, 0, 6, 0, 0, 6, 0, 0, 7, 0});
        file.add<float>("VEC3", {1, 1, 1, 1, 1, 1, 3, 1, 1, 5, 1, 1});
        const Scene scene = file.scene();
        QVERIFY(nodeIn(scene, "/m/Clip 1").get(attr::clipPlays) && nodeIn(scene, "/m/Clip 3").get(attr::clipPlays));
        QVERIFY(!nodeIn(scene, "/m/Clip 2").get(attr::clipPlays) && nodeIn(scene, "/m/Clip 2").channels.size() == 1);
        QCOMPARE(scene.settings().get(attr::duration), 2.0);
        VERIFY_NEAR(drawnBoundsAt(scene, 0.9).max, Vec3(1, 1, 0), 1e-5);
        VERIFY_NEAR(drawnBoundsAt(scene, 1.5).max, Vec3(4, 7, 0), 1e-5);
    }

    void camerasAndLightsArrive() {
        GltfFile file(R"("nodes": [{"name": "Eye", "camera": 0, "mesh": 0}, {"name": "Plan", "camera": 1},
                {"extensions": {"KHR_lights_punctual": {"light": 0}}}],
            "cameras": [{"type": "perspective", "perspective": {"yfov": 0.5235987756, "znear": 0.1}},
                {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 3, "znear": 0, "zfar": 9}}],
            "extensions": {"KHR_lights_punctual": {"lights": [{"name": "Lamp", "type": "spot", "range": 7,
                "spot": {"innerConeAngle": 0.2617993878, "outerConeAngle": 0.5235987756}}]}})");
        const Scene scene = file.scene();
        QCOMPARE(nodeIn(scene, "/m/Eye").get(attr::cameraFov), 30.0);
        QCOMPARE(drawnBoundsAt(scene, 0).max, Vec3(1, 1, 0));
        QVERIFY(nodeIn(scene, "/m/Plan").get(attr::cameraOrthographic));
        QCOMPARE(nodeIn(scene, "/m/Plan").get(attr::cameraHeight), 6.0);
        const Node& lamp = nodeIn(scene, "/m/Lamp");
        QCOMPARE(Vec3(lamp.get(attr::lightAngle), lamp.get(attr::lightSoftness), lamp.get(attr::lightRange)),
                 Vec3(60, 0.5, 7));
    }

    void damageCostsOnlyThePartThatHasIt() {
        const std::vector<std::array<std::string, 3>> damages{
            {"/accessors/3/count", "4611686018427387905", "accessor 3 reaches past the end of buffer view 3"},
            {"/accessors/4/byteOffset", "18446744073709551615", "JOINTS_0 is left out"},
            {"/accessors/5/count", "2", "2 entries for 3 vertices"},
            {"/accessors/6", R"({"componentType": 5126, "type": "VEC3", "count": 4000000000})", "has no data"},
            {"/accessors/6/sparse", R"({"count": 2, "indices": {"bufferView": 1, "componentType": 5125},
                                        "values": {"bufferView": 0}})",
             "but has only 3"},
            {"/accessors/2/type", R"("VEC2")", "2 numbers an element instead of 3"},
            {"/accessors/7/count", "1", "1 values for 2 times"},
            {"/bufferViews/2/byteLength", "100000", "past the end of its buffer"},
            {"/bufferViews/3/byteStride", "4", "only 4 bytes apart"},
            {"/animations/0/channels/0/sampler", "5", "sampler 5 does not exist"},
            {"/skins/0/joints/1", "77", "joint 77"},
            {"/nodes/2/children", "[1, 1]", "more than once"},
            {"/meshes/0/primitives/1", R"({"attributes": {"POSITION": 9}})", "accessor 9 does not exist"},
            {"/animations/0/samplers/0/interpolation", R"("BEZIER")", "\"BEZIER\" is unknown"},
            {"/animations/0/channels/0/target/node", "8", "node 8 does not exist"},
            {"/meshes/0/primitives/0/material", "3", "material 3 does not exist"},
            {"/skins/0/joints", "[1]", "bones that a skin does not have"},
            {"/nodes/1/translation", R"(["1", 0, 0])", "nodes[1].translation is left out: it must be a list of 3"}};
        for (const auto& [place, value, warning] : damages) {
            GltfFile file("");
            rig(file);
            file.json[Json::json_pointer(place)] = Json::parse(value);
            const auto [scene, warnings] = must(file.open());
            VERIFY_MENTIONS(warnings, warning);
            QCOMPARE(visibleExtent(Played(scene).at(1).tableau).triangles, 1U);
        }
    }

    void wildNumbersAreTamed() {
        GltfFile file(R"("nodes": [{"name": "A", "mesh": 0, "rotation": [0, 0, 0, 0], "translation": [1e300, 2, 0]}],
            "animations": [)" +
                      clipText(0, "rotation", 2) + "]");
        file.add<float>("SCALAR", {3e30F, 1});
        file.add<float>("VEC4", {0, 0, 0, 0, 0, 0, 0, 5});
        file.add<float>("VEC3", {NAN, 0, 0, 1, INFINITY, 0, 0, 1, 0});
        file.add<std::uint8_t>("SCALAR", {0, 1, 2, 0, 1, 200});
        file.primitive() = {{"attributes", {{"POSITION", 3}}}, {"indices", 4}};
        const auto [scene, warnings] = must(file.open());
        QCOMPARE(drawnBoundsAt(scene, 0).max, Vec3(1, 3, 0));
        VERIFY_MENTIONS(warnings, "faces that lack a vertex");
    }

    void whatCannotBeReadSaysWhy() {
        const ScratchFolder folder;
        VERIFY_FAILS(openScene(folder.write("a.gltf", R"({"asset": {"version": "2.0"},)")), "line 1, column 30");
        VERIFY_FAILS(openScene(folder.write("b.gltf", std::string(100'000, '['))), "nested more than 100");
        VERIFY_FAILS(openScene("/usr/share/assimp/models/glTF2/MissingBin/BoxTextured.gltf"), "BoxTextured0.bin");
        VERIFY_FAILS(GltfFile(R"("nodes": [])").open(), "nothing to import");
    }

    void versionOneGoesToAssimp() {
        const QString samples = "/usr/share/assimp/models/";
        const auto [scene, warnings] = must(openScene(samples + "glTF/CesiumMilkTruck/CesiumMilkTruck.gltf"));
        QVERIFY(!drawnBoundsAt(scene, 0).isEmpty() && warnings.empty());
        VERIFY_FAILS(openScene(samples + "glTF/BoxTextured-glTF-Binary/BoxTextured.glb"), "binary glTF 1");
    }
};

ORRERY_SUITE(GltfTest)

} // namespace orrery::test

#include "gltf_test.moc"
