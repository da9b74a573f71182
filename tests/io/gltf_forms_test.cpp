#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/node.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/attributes/transform.h"
#include "tests/io/gltf_file.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <array>

namespace orrery::test {
namespace {

const Points triangle({{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});

/// Of a model that opens without a warning.
Node cleanNode(const Result<LoadedScene>& loaded) {
    const auto [scene, warnings] = must(loaded);
    if (!warnings.empty())
        throw std::runtime_error(warnings.front());
    return scene.node(idIn(scene, "/m/A"));
}

Result<LoadedScene> openAsText(const GltfFile& file, const std::string& uri, const QString& name = "m.gltf") {
    Json json = file.json;
    json["buffers"][0] = {{"byteLength", file.buffer().size()}, {"uri", uri}};
    return openScene(file.folder.write(name, json.dump()));
}

} // namespace

/// The ways in which glTF may be written, what must be refused, and what is left out.
class GltfFormsTest : public QObject {
    Q_OBJECT

private slots:
    void aBufferMayBePaddedAndOfAnyMediaType() {
        const GltfFile file("");
        const QByteArray padded = QByteArray::fromStdString(file.buffer() + "padding!");
        file.folder.write("a+b c.bin", viewOf(padded));
        for (const std::string& uri : {std::string("a+b%20c.bin"), "data:;base64," + padded.toBase64().toStdString(),
                                       "data:model/x-any," + padded.toPercentEncoding().toStdString()})
            QVERIFY(cleanNode(openAsText(file, uri)).get(attr::shapeVertices) == triangle);
    }

    void aBufferThatCannotBeHadIsNamed() {
        GltfFile file("");
        file.folder.write("short.bin", "1234");
        VERIFY_FAILS(openAsText(file, "short.bin"), R"("short.bin" cannot be read: it has 4 bytes instead of 36)");
        VERIFY_FAILS(openAsText(file, "gone.bin"), "gone.bin");
        file.json["buffers"][1] = {{"byteLength", 4}, {"uri", "unused.bin"}};
        QVERIFY(cleanNode(file.open()).get(attr::shapeVertices) == triangle);
    }

    void indicesMayBeSparseAlone() {
        GltfFile file("");
        file.add<std::uint8_t>("SCALAR", {0, 1}) = Json::parse(R"({"componentType": 5123, "count": 3, "type": "SCALAR",
            "sparse": {"count": 2, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 2}}})");
        file.add<std::uint16_t>("SCALAR", {2, 1});
        file.primitive()["indices"] = 1;
        QVERIFY(cleanNode(file.open()).get(attr::shapeTriangles) == Triangles({Triangle(2, 1, 0)}));
    }

    void wholeNumbersMayHaveAFraction() {
        GltfFile file(R"("nodes": [{"name": "A", "mesh": 0.0, "skin": null, "extras": {"size": 2.0}}])");
        file.add<std::int16_t>("VEC3", {9, 9, 9, 0, 0, 0, 1, 0, 0, 0, 1, 0})
            .update({{"byteOffset", 6.0}, {"count", 3.0}});
        file.json["bufferViews"][1]["byteStride"] = 6.0;
        file.primitive()["attributes"]["POSITION"] = 1.0;
        const Node node = cleanNode(file.open());
        QVERIFY(node.get(attr::shapeVertices) == triangle);
        QCOMPARE(node.get(attr::metadata), std::string(R"({"size":2.0})"));
    }

    void aBinaryFileMayHaveOtherChunksAndAnyName() {
        const GltfFile file("");
        std::string glb = file.glb() + std::string("\4\0\0\0XTRAmore", 12);
        QVERIFY(cleanNode(openScene(file.folder.write("m.dat", glb))).get(attr::shapeVertices) == triangle);
        VERIFY_FAILS(openScene(file.folder.write("m.glb", glb.substr(0, glb.size() - 20))), "cut short");
        glb[4] = 3;
        VERIFY_FAILS(openScene(file.folder.write("m.glb", glb)), "version 3");
    }

    void theLastOfTwoEqualKeysCounts() {
        const ScratchFolder folder;
        const QString path = folder.write("m.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
            "nodes": [{"name": "A", "translation": [1, 0, 0], "translation": [2, 0, 0]}]})");
        const Scene scene = must(openScene(path)).scene;
        QCOMPARE(scene.node(idIn(scene, "/m/A")).get(attr::position), Vec3(2, 0, 0));
    }

    void anEmptyImageCostsOnlyItsTexture() {
        GltfFile file(R"("images": [{"uri": "empty.png"}], "textures": [{"source": 0}],
            "materials": [{"normalTexture": {"index": 0}}])");
        file.folder.write("empty.png", "");
        file.primitive()["material"] = 0;
        VERIFY_MENTIONS(must(file.open()).warnings, "empty.png");
    }

    void whatWeCannotFollowIsRefusedByName() {
        const std::vector<std::array<std::string, 3>> changes{
            {"/asset/version", R"("3.0")", "version 3.0"},
            {"/asset/version", R"("10.0")", "version 10.0"},
            {"/asset/minVersion", R"("2.1")", "version 2.1"},
            {"/extensionsRequired", R"(["KHR_mesh_quantization", "VENDOR_fur"])", "it needs VENDOR_fur,"},
            {"/accessors/0/byteOffset", R"("12")", "accessors[0].byteOffset must be a whole number"},
            {"/meshes/0/primitives/0/indices", "0.5", "meshes[0].primitives[0].indices must be"},
            {"/accessors/0/type", R"("VEC9")", "VEC9"}};
        for (const auto& [place, value, message] : changes) {
            GltfFile file("");
            file.json[Json::json_pointer(place)] = Json::parse(value);
            VERIFY_FAILS(file.open(), message);
            file.folder.write("m.bin", file.buffer());
            VERIFY_FAILS(openAsText(file, "m.bin", "m.json"), message);
        }
        const GltfFile later(R"("asset": {"version": "2.7", "minVersion": "2.0"})");
        QVERIFY(cleanNode(later.open()).get(attr::shapeVertices) == triangle);
    }

    void whatIsLeftOutIsNamed() {
        const std::vector<std::array<std::string, 3>> changes{
            {"/extensionsUsed", R"(["KHR_materials_unlit", "KHR_animation_pointer"])", ": KHR_animation_pointer"},
            {"/nodes/0/extensions", R"({"VENDOR_undeclared": {}})", "VENDOR_undeclared"},
            {"/meshes/0/primitives/0/attributes/TEXCOORD_2", "1", "attribute TEXCOORD_2"},
            {"/meshes/0/primitives/0/attributes/COLOR_1", "0", "attribute COLOR_1"},
            {"/meshes/0/primitives/0/attributes/_HEAT", "0", "attribute _HEAT"},
            {"/meshes/0/primitives/0/targets", R"([{"TEXCOORD_0": 1}])", "morphing of TEXCOORD_0"},
            {"/meshes/0/primitives/0/targets", R"([{"COLOR_0": 0}])", "morphing of COLOR_0"},
            {"/meshes/0/primitives/0", R"({"attributes": {"POSITION": 0}, "mode": 0, "targets": [{"POSITION": 0}]})",
             "do not move points"},
            {"/meshes/0/primitives/1", "{}", "it has no positions"},
            {"/nodes/0/extensions", R"({"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 0, "_ID": 0}}})", "_ID"},
            {"/scenes", R"([{"nodes": [0]}, {"name": "Night", "nodes": [0]}])", R"(default one are left out: "Night")"},
            {"/meshes/1", R"({"name": "Spare", "primitives": []})", R"(no node has are left out: "Spare")"},
            {"/meshes/0/extras", R"({"part": 7})", "extras of meshes"}};
        for (const auto& [place, value, warning] : changes) {
            GltfFile file("");
            file.add<float>("VEC2", {0, 0, 1, 0, 0, 1});
            file.json[Json::json_pointer(place)] = Json::parse(value);
            const Warnings warnings = must(file.open()).warnings;
            VERIFY_MENTIONS(warnings, warning);
            QCOMPARE(warnings.size(), 1U);
        }
        const GltfFile stray(R"("scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}, {"name": "Stray"}])");
        VERIFY_MENTIONS(must(stray.open()).warnings, "Stray");
    }
};

ORRERY_SUITE(GltfFormsTest)

} // namespace orrery::test

#include "gltf_forms_test.moc"
