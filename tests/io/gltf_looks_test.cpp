#include "engine/io/export/model_export.h"
#include "engine/io/opening/opening.h"
#include "engine/io/scene_format.h"
#include "engine/scene/attributes/maps.h"
#include "engine/scene/attributes/material.h"
#include "engine/scene/attributes/optics.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/material_maps.h"
#include "engine/scene/optics.h"
#include "tests/export/written_gltf.h"
#include "tests/io/gltf_file.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <QImage>

namespace orrery::test {
namespace {

/// Four pixels of (20, 200, 90).
constexpr auto webp = "UklGRh4AAABXRUJQVlA4TBEAAAAvAUAAAAdQ5FJUq/+BiOh/AAA=";

/// Its triangle has the material. TEXCOORD_N, for N up to 2, starts with (N, 0).
class PaintedFile : public GltfFile {
public:
    explicit PaintedFile(std::string_view material)
        : GltfFile(fmt::format(R"("materials": [{{{}}}],
            "textures": [{{"source": 0}}, {{"source": 0, "sampler": 0}}],
            "samplers": [{{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}}],
            "images": [{{"uri": "data:image/x-portable-pixmap;base64,UDYgMSAxIDI1NSB4eXo="}}])",
                               material)) {
        primitive()["material"] = 0;
        for (int set = 0; set < 3; ++set) {
            add<float>("VEC2", {static_cast<float>(set), 0, 1, 0, 0, 1});
            primitive()["attributes"][fmt::format("TEXCOORD_{}", set)] = set + 1;
        }
    }
};

const Node& modelNode(const Scene& scene, std::string_view path = "/m/A") {
    return scene.node(idIn(scene, path));
}

Material materialIn(const Scene& scene) {
    return scene.materialOf(modelNode(scene));
}

/// Imports, saves, opens and exports it.
Warnings convert(const GltfFile& file, const QString& name) {
    Played played(must(readScene(writeScene(file.scene()))).scene);
    played.at(10);
    return must(must(Export::to(file.folder.path(name))).write(played.simulation().playback()));
}

Json roundTrip(const GltfFile& file) {
    convert(file, "out.glb");
    return WrittenGltf(file.folder.path("out.glb")).json;
}

GltfFile litFile(std::string_view lights, std::string_view moreNodes = "") {
    return GltfFile(fmt::format(R"("nodes": [{{"name": "A", "mesh": 0}}, {{"name": "Lamp", "translation": [0, 0, 2],
            "extensions": {{"KHR_lights_punctual": {{"light": 0}}}}}} {}],
        "extensions": {{"KHR_lights_punctual": {{"lights": [{}]}}}})",
                                moreNodes, lights));
}

} // namespace

/// Materials, lights and cameras, from glTF and back.
class GltfLooksTest : public QObject {
    Q_OBJECT
private slots:
    void eachMapKeepsItsUvsItsTransformAndItsSampler() {
        const PaintedFile file(R"("emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 1, "texCoord": 1},
            "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform":
                {"offset": [0.5, 1], "rotation": 1.5707964, "scale": [2, 1]}}}},
            "normalTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"texCoord": 1, "scale": [3, 3]}}})");
        const auto [scene, warnings] = must(file.open());
        QCOMPARE(warnings, Warnings({"the vertex attribute TEXCOORD_2 is left out"}));
        const Material material = materialIn(scene);
        QVERIFY(MapLayout::of(material, Map::Color) == MapLayout({false, {2, 1}, 90, {0.5, 1}}));
        QVERIFY(MapLayout::of(material, Map::Normal) == MapLayout({true, {3, 3}}));
        QVERIFY(Sampling::of(material, Map::Normal) == Sampling());
        QVERIFY(Sampling::of(material, Map::Emissive) == Sampling({TextureWrap::Clamp, TextureWrap::Mirror, true}));

        Json json = roundTrip(file);
        Json& written = json["materials"][0];
        QCOMPARE(written["pbrMetallicRoughness"]["baseColorTexture"].dump(),
                 file.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"].dump());
        QVERIFY(written["normalTexture"]["texCoord"] == 1 && written["emissiveTexture"]["texCoord"] == 1);
        const auto samplerOf = [&](const char* map) {
            return json["samplers"]
                       [json["textures"][written[map]["index"].get<std::size_t>()]["sampler"].get<std::size_t>()];
        };
        QVERIFY(samplerOf("normalTexture")["wrapS"] == 10497 && samplerOf("emissiveTexture")["wrapS"] == 33071);
        QVERIFY(samplerOf("emissiveTexture")["wrapT"] == 33648 && samplerOf("emissiveTexture")["magFilter"] == 9728);

        VERIFY_MENTIONS(convert(file, "out.obj"), "laid out like the first");
        VERIFY_MENTIONS(file.folder.read("out.obj"), "vt 0.5 2\n");
    }

    void anyTwoSetsOfUvsAreKeptAndWhatIsLostIsNamed() {
        const auto [scene, warnings] = must(PaintedFile(R"("emissiveTexture": {"index": 0, "texCoord": 1},
            "pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 2}}, "normalTexture": {"index": 0},
            "occlusionTexture": {"index": 7, "texCoord": 1}, "extras": {"a": 1}, "extensions":
            {"KHR_materials_transmission": {"transmissionFactor": 1, "transmissionTexture": {"index": 0}}})")
                                                .open());
        QCOMPARE(modelNode(scene).get(attr::shapeUvs)[0].x, 2.0F);
        QCOMPARE(modelNode(scene).get(attr::shapeSecondUvs)[0].x, 1.0F);
        QVERIFY(!MapLayout::of(materialIn(scene), Map::Color).onSecondUvs);
        QVERIFY(MapLayout::of(materialIn(scene), Map::Emissive).onSecondUvs);
        for (const char* loss : {"normal_texture", "\"7\" is left out", "KHR_materials_transmission", "extras"})
            VERIFY_MENTIONS(warnings, loss);
    }

    void aMaskCountsTheAlphaOfItsFactor() {
        for (const auto& [alpha, cutoff, isSeen] :
             {std::tuple(0.3, 0.5, false), {0.5, 0.5, true}, {0, 0.5, false}, {0, 0, true}, {1, 1.1, false}}) {
            const PaintedFile file(fmt::format(
                R"("alphaMode": "MASK", "alphaCutoff": {}, "pbrMetallicRoughness": {{"baseColorFactor": [1, 0, 0, {}]}})",
                cutoff, alpha));
            QCOMPARE(materialIn(file.scene()).get(attr::alphaCutoff) <= 1, isSeen);
            Json written = roundTrip(file)["materials"][0];
            QVERIFY(written["alphaMode"] == "MASK");
            QCOMPARE(written["pbrMetallicRoughness"]["baseColorFactor"][3] >= written["alphaCutoff"], isSeen);
        }
    }

    void sheenSpecularAndIorComeBack() {
        const PaintedFile file(R"("extensions": {"KHR_materials_ior": {"ior": 1.33},
            "KHR_materials_specular": {"specularFactor": 0.5, "specularColorFactor": [2, 1, 0.25],
                "specularTexture": {"index": 0}, "specularColorTexture": {"index": 0, "texCoord": 1}},
            "KHR_materials_sheen": {"sheenColorFactor": [1, 0, 1], "sheenRoughnessFactor": 0.25,
                "sheenColorTexture": {"index": 0}, "sheenRoughnessTexture": {"index": 0}}})");
        QCOMPARE(materialIn(file.scene()).get(attr::sheen), Vec3(1, 0, 1));
        QCOMPARE(roundTrip(file)["materials"][0]["extensions"].dump(), file.json["materials"][0]["extensions"].dump());
    }

    void webpIsReadWhereverItIsKept() {
        PaintedFile file(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})");
        const QByteArray bytes = QByteArray::fromBase64(webp);
        file.folder.write("green.webp", viewOf(bytes));
        file.folder.write("cut.webp", viewOf(bytes.left(28)));
        file.add<std::uint8_t>("SCALAR", {bytes.begin(), bytes.end()});
        file.json["textures"][0]["extensions"]["EXT_texture_webp"]["source"] = 1;
        const auto colorWith = [&](const Json& image) {
            file.json["images"][1] = image;
            const Bytes png = materialIn(file.scene()).get(attr::texture);
            return QImage::fromData(png.items().data(), static_cast<int>(png.size()), "png").pixelColor(0, 0);
        };
        QCOMPARE(colorWith({{"uri", "green.webp"}}), QColor(20, 200, 90));
        QCOMPARE(colorWith({{"uri", std::string("data:image/webp;base64,") + webp}}), QColor(20, 200, 90));
        QCOMPARE(colorWith({{"bufferView", 4}, {"mimeType", "image/webp"}}), QColor(20, 200, 90));
        QCOMPARE(colorWith({{"uri", "cut.webp"}}), QColor('x', 'y', 'z'));
        file.json["textures"][0].erase("source");
        VERIFY_MENTIONS(must(file.open()).warnings, "\"cut.webp\" is replaced");
    }

    void aLightKeepsItsNumbersWhoeverWroteThem() {
        for (const char* generator : {"Orrery 0.1", "Khronos glTF Blender I/O v1.8.19", "Other"}) {
            for (const double intensity : {0.001, 100.0, 101.0, 54'351.41}) {
                GltfFile file =
                    litFile(fmt::format(R"({{"type": "point", "intensity": {}, "range": 7.5}})", intensity));
                file.json["asset"]["generator"] = generator;
                Json light = roundTrip(file)["extensions"]["KHR_lights_punctual"]["lights"][0];
                QCOMPARE(light["intensity"].get<double>(), intensity);
                QVERIFY(light["range"] == 7.5);
            }
        }
    }

    void exposureFollowsTheLightOnTheModel() {
        const auto stopsOf = [](const GltfFile& file, const ImportOptions& options = {}) {
            return modelNode(file.scene(options), "/m/Lamp").get(attr::lightExposure);
        };
        constexpr auto lamp = R"({"type": "point", "intensity": 100})";
        const double stops = std::log2(0.75 * 683 * 2 * 2 / 100);
        VERIFY_NEAR(stopsOf(litFile(lamp)), stops, 0.01);
        VERIFY_NEAR(stopsOf(litFile(lamp), {.unit = 2}), stops + 2, 0.01);
        const auto bulb = R"(, {"mesh": 0, "translation": [0, 0, 2], "scale": [0.01, 0.01, 0.01]})";
        VERIFY_NEAR(stopsOf(litFile(lamp, bulb)), stops, 0.01);
        QCOMPARE(stopsOf(litFile(R"({"type": "directional", "intensity": 683})")), 0.0);
        QCOMPARE(stopsOf(litFile(R"({"type": "directional", "intensity": 0})")), 0.0);
    }

    void anExportedLightComesBackAsBrightAsItWas() {
        const ScratchFolder folder;
        Played played(sceneOf(R"({"id": 1, "shape": {"type": "box"}},
            {"id": 2, "name": "Moon", "type": "light", "light": {"intensity": 0.05}},
            {"id": 3, "name": "Lamp", "type": "light", "position": [0, 3, 0], "light": {"type": "point", "exposure": -2.5}})"));
        played.at(10);
        must(must(Export::to(folder.path("m.glb"))).write(played.simulation().playback()));
        const auto [scene, warnings] = must(openScene(folder.path("m.glb")));
        QCOMPARE(warnings, Warnings());
        VERIFY_NEAR(modelNode(scene, "/m/Moon").get(attr::lightIntensity), 0.05, 1e-7);
        QCOMPARE(modelNode(scene, "/m/Moon").get(attr::lightExposure), 0.0);
        QCOMPARE(modelNode(scene, "/m/Lamp").get(attr::lightExposure), -2.5);
    }

    void aCameraKeepsItsFrameAndItsLimits() {
        const GltfFile file(R"("nodes": [{"name": "A", "camera": 0}, {"camera": 1}, {"camera": 2}], "cameras": [
            {"type": "perspective", "perspective": {"yfov": 0.5, "aspectRatio": 1.5, "znear": 0.3, "zfar": 40}},
            {"type": "perspective", "perspective": {"yfov": 0.5, "znear": 2}},
            {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 4, "znear": 0, "zfar": 9}}])");
        Json cameras = roundTrip(file)["cameras"];
        for (Json& camera : cameras)
            camera.erase("name");
        QCOMPARE(cameras.dump(), file.json["cameras"].dump());
        const Node halved = modelNode(file.scene({.unit = 0.5}));
        QCOMPARE(Vec3(halved.get(attr::cameraNear), halved.get(attr::cameraFar), 0), Vec3(0.15, 20, 0));
    }
};

ORRERY_SUITE(GltfLooksTest)

} // namespace orrery::test

#include "gltf_looks_test.moc"
