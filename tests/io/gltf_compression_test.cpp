#include "engine/scene/attributes/shape.h"
#include "tests/io/gltf_file.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include <array>

namespace orrery::test {
namespace {

using Stream = std::vector<std::uint8_t>;

constexpr int unsignedByte = 5121;
constexpr int signedShort = 5122;
constexpr int unsignedShort = 5123;
constexpr int floating = 5126;

Node nodeA(const Scene& scene) {
    return scene.node(idIn(scene, "/m/A"));
}

template <class Number>
Stream packAttributes(const std::vector<Number>& numbers, std::size_t stride) {
    const std::size_t count = numbers.size() * sizeof(Number) / stride;
    Stream stream(meshopt_encodeVertexBufferBound(count, stride));
    stream.resize(meshopt_encodeVertexBuffer(stream.data(), stream.size(), numbers.data(), count, stride));
    return stream;
}

Stream packIndices(std::size_t (*encode)(unsigned char*, std::size_t, const unsigned*, std::size_t),
                   const std::vector<unsigned>& indices) {
    Stream stream(256);
    stream.resize(encode(stream.data(), stream.size(), indices.data(), indices.size()));
    return stream;
}

/// Buffer 1 is the fallback, which has no data.
struct MeshoptFile : GltfFile {
    explicit MeshoptFile(std::string name = "KHR_meshopt_compression") : GltfFile(""), extension(std::move(name)) {
        json["extensionsRequired"] = {extension};
        json["buffers"][1] = {{"byteLength", 9999}, {"extensions", {{extension, {{"fallback", true}}}}}};
    }

    /// Gives the index of a new accessor and its view. Integers are normalised unless they are scalars.
    std::size_t addPacked(const Stream& stream, const std::string& type, int componentType, std::size_t count,
                          std::size_t stride, const char* filter = "NONE", const char* mode = "ATTRIBUTES") {
        add("SCALAR", stream)
            .update({{"type", type},
                     {"componentType", componentType},
                     {"count", count},
                     {"normalized", componentType != floating && type != "SCALAR"}});
        Json& view = json["bufferViews"].back();
        Json packed = view;
        packed.update({{"count", count}, {"byteStride", stride}, {"mode", mode}, {"filter", filter}});
        view = {{"buffer", 1}, {"byteLength", count * stride}, {"byteStride", stride}};
        view["extensions"][extension] = packed;
        return json["accessors"].size() - 1;
    }

    std::string extension;
};

/// Its positions have the ID 0, and its red, green and blue corners the ID 1.
Stream dracoTriangle() {
    const std::array<Vec3f, 3> places{{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}};
    const std::array<std::uint8_t, 9> colors{255, 0, 0, 0, 255, 0, 0, 0, 255};
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int place = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    const int color = builder.AddAttribute(draco::GeometryAttribute::COLOR, 3, draco::DT_UINT8);
    builder.SetAttributeValuesForFace(place, draco::FaceIndex(0), places.data(), &places[1], &places[2]);
    builder.SetAttributeValuesForFace(color, draco::FaceIndex(0), colors.data(), &colors[3], &colors[6]);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(draco::MESH_SEQUENTIAL_ENCODING);
    draco::EncoderBuffer packed;
    if (!encoder.EncodeMeshToBuffer(*builder.Finalize(), &packed).ok())
        throw std::runtime_error("Draco cannot encode a triangle");
    return {packed.data(), packed.data() + packed.size()};
}

void makeDraco(GltfFile& file, const Stream& stream) {
    file.add("SCALAR", stream) = {{"componentType", floating}, {"type", "VEC3"}, {"count", 3}};
    file.add<float>("SCALAR",
                    {0}) = {{"componentType", unsignedByte}, {"type", "VEC3"}, {"count", 3}, {"normalized", true}};
    file.add<float>("SCALAR", {0}) = {{"componentType", unsignedShort}, {"type", "SCALAR"}, {"count", 3}};
    file.json["extensionsRequired"] = {"KHR_draco_mesh_compression"};
    file.primitive() = Json::parse(R"({"attributes": {"POSITION": 1, "COLOR_0": 2, "NORMAL": 4}, "indices": 3,
        "extensions": {"KHR_draco_mesh_compression": {"bufferView": 1, "attributes": {"POSITION": 0, "COLOR_0": 1}}}})");
    file.add<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
}

} // namespace

class GltfCompressionTest : public QObject {
    Q_OBJECT

private slots:
    void dracoKeepsWhatPlainFilesDo() {
        GltfFile file(R"("nodes": [{"name": "A", "mesh": 0},
                {"name": "B", "mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}}],
            "animations": [{"samplers": [{"input": 5, "output": 0, "interpolation": "STEP"}],
                "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
        makeDraco(file, dracoTriangle());
        file.add<float>("SCALAR", {0, 1, 2});
        const auto [scene, warnings] = must(file.open());
        const Node node = nodeA(scene);
        QVERIFY(warnings.empty());
        QVERIFY(node.get(attr::shapeVertices) == Points({{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}));
        QVERIFY(node.get(attr::shapeTriangles) == Triangles({Triangle(0, 1, 2)}));
        QVERIFY(node.get(attr::shapeColors)[1] == Vec4f(0, 1, 0, 1));
        QVERIFY(node.get(attr::shapeNormals)[2] == Vec3f(0, 0, 1));
        QCOMPARE(Played(scene).position("/m/A", 1.9), Vec3(1, 0, 0));
        QCOMPARE(Played(scene).position("/m/B/Instance 3", 0), Vec3(0, 1, 0));
    }

    void damagedDracoIsRefused() {
        Stream half = dracoTriangle();
        half.resize(half.size() / 2);
        GltfFile cut("");
        makeDraco(cut, half);
        VERIFY_FAILS(cut.open(), "the Draco data of the mesh");

        GltfFile wrong("");
        makeDraco(wrong, dracoTriangle());
        wrong.primitive()["extensions"]["KHR_draco_mesh_compression"]["attributes"]["COLOR_0"] = 7;
        VERIFY_FAILS(wrong.open(), "it lacks COLOR_0");
    }

    void meshoptDecodesEveryModeUnderEitherName() {
        meshopt_encodeIndexVersion(1);
        for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
            MeshoptFile file(name);
            const std::vector<Vec3f> square{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0.5F}};
            file.primitive()["attributes"]["POSITION"] =
                file.addPacked(packAttributes(square, 12), "VEC3", floating, 4, 12);
            file.primitive()["indices"] = file.addPacked(packIndices(meshopt_encodeIndexBuffer, {0, 1, 2, 2, 1, 3}),
                                                         "SCALAR", unsignedShort, 6, 2, "NONE", "TRIANGLES");
            const auto [scene, warnings] = must(file.open());
            QVERIFY(warnings.empty());
            QVERIFY(nodeA(scene).get(attr::shapeVertices) == Points(square));
            QVERIFY(nodeA(scene).get(attr::shapeTriangles) == Triangles({{0, 1, 2}, {2, 1, 3}}));

            file.json["buffers"][1]["uri"] = "absent fallback.bin";
            file.primitive()["mode"] = 1;
            file.primitive()["indices"] = file.addPacked(packIndices(meshopt_encodeIndexSequence, {3, 0, 1, 2}),
                                                         "SCALAR", unsignedShort, 4, 2, "NONE", "INDICES");
            QVERIFY(nodeA(file.scene()).get(attr::shapeLines) == Integers({3, 0, 1, 2}));
        }
    }

    void meshoptUndoesEveryFilter() {
        MeshoptFile file;
        const std::array<float, 12> units{0.6F, 0, -0.8F, 0, 0, 1, 0, 0, 0, 0.28F, 0.96F, 0};
        std::vector<std::int16_t> shorts(12);
        Json& attributes = file.primitive()["attributes"];
        meshopt_encodeFilterOct(shorts.data(), 3, 8, 16, units.data());
        attributes["NORMAL"] = file.addPacked(packAttributes(shorts, 8), "VEC3", signedShort, 3, 8, "OCTAHEDRAL");
        std::vector<std::uint32_t> words(9);
        meshopt_encodeFilterExp(words.data(), 3, 12, 20,
                                std::array{0.F, 0.F, 0.F, 2.5F, 0.F, -7.F, 0.F, 1.F, 0.F}.data());
        attributes["POSITION"] = file.addPacked(packAttributes(words, 12), "VEC3", floating, 3, 12, "EXPONENTIAL");
        meshopt_encodeFilterQuat(shorts.data(), 3, 8, 16, units.data());
        file.json["nodes"][1] = {{"name", "B"}, {"mesh", 0}};
        file.json["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["ROTATION"] =
            file.addPacked(packAttributes(shorts, 8), "VEC4", signedShort, 3, 8, "QUATERNION");
        const Scene scene = file.scene();
        VERIFY_NEAR(Vec3(nodeA(scene).get(attr::shapeNormals)[0]), Vec3(0.6, 0, -0.8), 1e-3);
        VERIFY_NEAR(Vec3(nodeA(scene).get(attr::shapeVertices)[1]), Vec3(2.5, 0, -7), 1e-4);
        VERIFY_NEAR(Played(scene).rotation("/m/B/Instance 3", 0), quatFromComponents(Vec4(0, 0.28, 0.96, 0)), 1e-3);

        // Opaque red, a half-clear (0.2, 0.4, 0.6) and clear cyan, in 8 and in 12 bits.
        const Stream narrow{64, 127, 193, 255, 102, 205, 0, 192, 191, 129, 63, 128};
        const std::vector<std::uint16_t> wide{1024, 2047, 64513, 4095, 1638, 64717, 0, 3072, 3071, 63489, 1023, 2048};
        for (const std::size_t accessor :
             {file.addPacked(packAttributes(narrow, 4), "VEC4", unsignedByte, 3, 4, "COLOR"),
              file.addPacked(packAttributes(wide, 8), "VEC4", unsignedShort, 3, 8, "COLOR")}) {
            attributes["COLOR_0"] = accessor;
            const Quads colors = nodeA(file.scene()).get(attr::shapeColors);
            QVERIFY(distance(colors[0], Vec4f(1, 0, 0, 1)) < 0.01F);
            QVERIFY(distance(colors[1], Vec4f(0.2, 0.4, 0.6, 0.5)) < 0.01F);
            QVERIFY(distance(colors[2], Vec4f(0, 1, 1, 0)) < 0.01F);
        }
    }

    void meshoptVersionOneHasThreeKindsOfDifference() {
        // The numbers below, as meshoptimizer 1.3 packs them: by bytes, by pairs and by rotated bits.
        const QByteArray packed = QByteArray::fromBase64(
            "odW7rgBgjAoJFBMeMcYdKCcyMTw7GABGRRUCCCCCCCCCCCCCAAAqAmMEUSYwRRJjBFEmMEUSYwRRJjAAAAAAAErejQaa0T1W6oESpsUx"
            "YvZ1HrK5JW79aSq+rRl68V02yqENhuVRQgC0tLS0tLS0tLS0tLS0tLS0tLS0tLS0tLS0tLS0tLS0tLS0tLS0tLQAAQUJDREVGR0hJSkt"
            "MTU5PUFFSU1RVVldYWVpbXF1eX2BhYmNkZWZAA05QaWVkak9XQkxdcVhmW2t2SEFNfFJnf3pUdVlAXnNTfmB5VXRaQAAAAAAAAAAAAAA"
            "AAAAAGDqAAAAQAABMg==");
        MeshoptFile file;
        file.addPacked({packed.begin(), packed.end()}, "VEC3", unsignedShort, 40, 12);
        file.json["accessors"][1]["normalized"] = false;
        file.json["accessors"][2] = file.json["accessors"][1];
        file.json["accessors"][2]["byteOffset"] = 6;
        file.primitive() = {{"attributes", {{"POSITION", 1}, {"COLOR_0", 2}}}, {"mode", 0}};
        const Node node = nodeA(file.scene());
        for (unsigned i = 0; i < 40; ++i) {
            QCOMPARE(Vec3(node.get(attr::shapeVertices)[i]),
                     Vec3((i % 5 == 0 ? i : 0) + i / 3 * 256, i * i % 7 + i * i * 37 % 256 * 256, i * 90));
            QCOMPARE(Vec3(node.get(attr::shapeColors)[i]), Vec3(60000 - i * i, i * i * 13 % 256 * 32, 0x4000));
        }
    }

    void meshoptVersionOneCarriesOnFromBlockToBlock() {
        // X rises by 1 at element 2, in a group of single bits, and by 2 and 3 in the block after the first 256.
        Stream stream{0xA1, 0b10101000, 1, 0, 0, 0, 0b100, 0, 2, 0b10101011, 4, 6};
        stream.resize(stream.size() + 19);
        stream.insert(stream.end(), {10, 20, 30, 0, 0});
        MeshoptFile file;
        file.primitive() = {{"attributes", {{"POSITION", file.addPacked(stream, "VEC3", unsignedByte, 258, 4)}}},
                            {"mode", 0}};
        file.json["accessors"][1]["normalized"] = false;
        const Points points = nodeA(file.scene()).get(attr::shapeVertices);
        QCOMPARE(Vec3(points[1].x, points[2].x, points[255].x), Vec3(10, 11, 11));
        QCOMPARE(Vec3(points[257]), Vec3(16, 20, 30));

        file.json["bufferViews"][1]["extensions"][file.extension]["count"] = 259;
        VERIFY_FAILS(file.open(), "its data is damaged");
    }

    void damagedMeshoptIsRefused() {
        const std::vector<std::array<std::string, 3>> damages{
            {"byteLength", "35", "its data is damaged"}, {"byteOffset", "-4", "past the end of its buffer"},
            {"buffer", "1", "buffer 1 cannot be read"},  {"count", "2000000000", "cannot hold"},
            {"byteStride", "6", "do not suit"},          {"filter", R"("QUATERNION")", "do not suit"},
            {"filter", R"("WAVELET")", "WAVELET"},       {"mode", R"("QUADS")", "QUADS"}};
        for (const auto& [key, value, message] : damages) {
            MeshoptFile file;
            file.addPacked(packAttributes<float>({0, 0, 0, 1, 0, 0, 0, 1, 0}, 12), "VEC3", floating, 3, 12);
            file.json["bufferViews"][1]["extensions"][file.extension][key] = Json::parse(value);
            VERIFY_FAILS(file.open(), message);
        }
    }
};

ORRERY_SUITE(GltfCompressionTest)

} // namespace orrery::test

#include "gltf_compression_test.moc"
