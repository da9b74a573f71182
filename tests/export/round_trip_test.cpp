#include "engine/io/export/model_export.h"
#include "engine/io/opening/opening.h"
#include "engine/scene/attributes/deformation.h"
#include "engine/scene/attributes/shape.h"
#include "engine/scene/edits.h"
#include "engine/timeline/surfaces.h"
#include "tests/export/written_gltf.h"
#include "tests/io/gltf_file.h"
#include "tests/support/scenes.h"
#include "tests/support/suite.h"

namespace orrery::test {
namespace {

using Doubles = std::vector<double>;

double depthOf(const Scene& scene) {
    return visibleExtent(Played(scene).at(0).tableau).bounds.max.z;
}

/// Six bones, at depths 1 to 6, pull on the first vertex with the weights 1 to 6. The others follow the first bone.
constexpr double depthOfSixBones = 91.0 / 21;

std::string colladaOfSixBones() {
    std::string nodes;
    std::string binds;
    for (int bone = 1; bone <= 6; ++bone) {
        nodes += fmt::format(R"(<node id="b{0}" sid="b{0}" type="JOINT"><translate>0 0 {0}</translate></node>)", bone);
        binds += "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 ";
    }
    const auto source = [](const char* id, const char* kind, const std::string& values, int count, int stride,
                           const char* parameters) {
        return fmt::format(R"(<source id="{0}"><{1}_array id="{0}s" count="{3}">{2}</{1}_array><technique_common>
            <accessor source="#{0}s" count="{4}" stride="{5}">{6}</accessor></technique_common></source>)",
                           id, kind, values, count * stride, count, stride, parameters);
    };
    return fmt::format(
        R"(<COLLADA version="1.4.1">
        <library_geometries><geometry id="g"><mesh>{}{}<vertices id="v"><input semantic="POSITION" source="#p"/></vertices>
            <triangles count="1"><input semantic="VERTEX" source="#v" offset="0"/>
                <input semantic="TEXCOORD" source="#t" offset="0" set="0"/>
                <input semantic="TEXCOORD" source="#t" offset="0" set="1"/>
                <input semantic="TEXCOORD" source="#t" offset="0" set="2"/><p>0 1 2</p></triangles>
        </mesh></geometry></library_geometries>
        <library_controllers><controller id="c"><skin source="#g">{}{}{}
            <joints><input semantic="JOINT" source="#j"/><input semantic="INV_BIND_MATRIX" source="#m"/></joints>
            <vertex_weights count="3"><input semantic="JOINT" source="#j" offset="0"/>
                <input semantic="WEIGHT" source="#w" offset="1"/>
                <vcount>6 1 1</vcount><v>0 0 1 1 2 2 3 3 4 4 5 5 0 0 0 0</v></vertex_weights>
        </skin></controller></library_controllers>
        <library_visual_scenes><visual_scene id="s">{}<node id="A"><instance_controller url="#c"/></node>
        </visual_scene></library_visual_scenes><scene><instance_visual_scene url="#s"/></scene></COLLADA>)",
        source("p", "float", "0 0 0 1 0 0 0 1 0", 3, 3, R"(<param name="X"/><param name="Y"/><param name="Z"/>)"),
        source("t", "float", "0 0 1 0 0 1", 3, 2, R"(<param name="S"/><param name="T"/>)"),
        source("j", "Name", "b1 b2 b3 b4 b5 b6", 6, 1, R"(<param name="JOINT" type="name"/>)"),
        source("m", "float", binds, 6, 16, R"(<param name="TRANSFORM" type="float4x4"/>)"),
        source("w", "float", "1 2 3 4 5 6", 6, 1, R"(<param name="WEIGHT" type="float"/>)"), nodes);
}

} // namespace

/// From a model, through a saved scene, to glTF.
class RoundTripTest : public QObject {
    Q_OBJECT

    ScratchFolder folder_;

    Scene saved(const Scene& scene) const {
        must(saveScene(scene, folder_.path("saved.orrery")));
        return must(openScene(folder_.path("saved.orrery"))).scene;
    }

    Warnings write(const Scene& scene) const {
        Played played(saved(scene));
        return must(must(Export::to(folder_.path("out.glb"))).write(played.simulation().playback()));
    }

    WrittenGltf written(const Scene& scene) const {
        write(scene);
        return WrittenGltf(folder_.path("out.glb"));
    }

    static Doubles listIn(const WrittenGltf& file, const std::string& place, std::size_t mesh = 0) {
        return file.numbers(file.json["meshes"].at(mesh)["primitives"][0].at(Json::json_pointer(place)));
    }

private slots:
    void creditsStayWithTheirModel() {
        const GltfFile file(R"("asset": {"version": "2.0", "copyright": "© The maker", "extras": {"license": "CC0"}})");
        const Json asset = written(file.scene()).json["asset"];
        QCOMPARE(asset.at("copyright").get<std::string>(), std::string("© The maker"));
        QCOMPARE(asset.at("extras").dump(), std::string(R"({"license":"CC0"})"));
        QCOMPARE(written(GltfFile("").scene()).json["asset"].size(), 2U);
    }

    void eachModelThatIsWrittenIsCreditedOnce() {
        const Json asset = written(sceneOf(R"(
            {"id": 1, "name": "A", "asset": {"copyright": "One", "metadata": {"n": 1}}},
            {"id": 2, "name": "B", "asset": {"copyright": "Two", "metadata": {"n": 2}}},
            {"id": 3, "name": "C", "asset": {"copyright": "One"}, "shape": {"type": "box"}},
            {"id": 4, "name": "D", "asset": {"copyright": "Hidden"}, "visible": false})"))
                               .json["asset"];
        QCOMPARE(asset.at("copyright").get<std::string>(), std::string("One; Two"));
        QCOMPARE(asset.at("extras").dump(), std::string(R"({"models":[{"n":1},{"n":2}]})"));
    }

    void tangentsStayInTheFrameOfTheirVertices() {
        GltfFile file(R"("nodes": [{"name": "A", "mesh": 0, "scale": [-1, 2, 1]}, {"name": "B", "mesh": 1}])");
        file.add<float>("VEC3", {0, 0, 1, 0, 0, 1, 0, 0, 1});
        file.add<float>("VEC4", {1, 0, 0, 1, 0, 2, 0, -1, -1, 0, 0, 1});
        file.add<float>("VEC4", {0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1});
        file.primitive() = Json::parse(R"({"attributes": {"POSITION": 0, "NORMAL": 1, "TANGENT": 2},
            "targets": [{"POSITION": 1, "TANGENT": 0}]})");
        file.json["meshes"][1] = file.json["meshes"][0];
        file.json["meshes"][1]["primitives"][0]["attributes"]["TANGENT"] = 3;
        const Scene scene = file.scene({.unit = 0.5, .up = 2});
        const WrittenGltf out = written(scene);
        QCOMPARE(listIn(out, "/attributes/POSITION"), Doubles({0, 0, 0, 0.5, 0, 0, 0, 0.5, 0}));
        QCOMPARE(listIn(out, "/attributes/TANGENT"), Doubles({1, 0, 0, 1, 0, 1, 0, -1, -1, 0, 0, 1}));
        QCOMPARE(listIn(out, "/targets/0/TANGENT"), Doubles({0, 0, 0, 1, 0, 0, 0, 1, 0}));
        QCOMPARE(listIn(out, "/attributes/TANGENT", 1), Doubles({0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1}));

        const Scene flat = must(setAttribute(scene, idIn(scene, "/m/A"), attr::shapeNormals, Points()));
        VERIFY_MENTIONS(write(flat), "tangents are left out");
    }

    void aVertexKeepsEveryBone() {
        GltfFile file(R"("nodes": [{"name": "A", "mesh": 0, "skin": 0}], "skins": [{"joints": [1, 2, 3, 4, 5, 6]}])");
        for (int bone = 1; bone <= 6; ++bone)
            file.json["nodes"].push_back({{"translation", {0, 0, bone}}});
        file.add<std::uint8_t>("VEC4", {0, 1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0});
        file.add<float>("VEC4", {1, 2, 3, 4, 1, 0, 0, 0, 0, 0, 0, 0});
        file.add<std::uint8_t>("VEC4", {4, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
        file.add<float>("VEC4", {5, 6, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0});
        file.primitive()["attributes"].update({{"JOINTS_0", 1}, {"WEIGHTS_0", 2}, {"JOINTS_1", 3}, {"WEIGHTS_1", 4}});
        const Scene scene = file.scene();
        VERIFY_NEAR(depthOf(scene), depthOfSixBones, 1e-5);
        const WrittenGltf out = written(scene);
        QCOMPARE(listIn(out, "/attributes/JOINTS_0"), Doubles({5, 4, 3, 2, 0, 0, 0, 0, 0, 0, 0, 0}));
        QCOMPARE(listIn(out, "/attributes/JOINTS_1"), Doubles({1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}));
        VERIFY_NEAR(depthOf(must(openScene(folder_.path("out.glb"))).scene), depthOfSixBones, 1e-5);

        VERIFY_FAILS(setAttribute(scene, idIn(scene, "/m/A"), attr::skinWeights, Quads(std::vector(4, Vec4f(1)))),
                     "4 entries for 3 vertices");
    }

    void otherFormatsKeepEveryBoneAndTwoUvSets() {
        const auto [scene, warnings] = must(openScene(folder_.write("six.dae", colladaOfSixBones())));
        VERIFY_NEAR(depthOf(saved(scene)), depthOfSixBones, 1e-5);
        QCOMPARE(scene.node(idIn(scene, "/six/A")).get(attr::shapeSecondUvs).size(), 3U);
        QCOMPARE(warnings, Warnings({"UV set 3 is left out, since a mesh keeps two"}));
    }
};

ORRERY_SUITE(RoundTripTest)

} // namespace orrery::test

#include "round_trip_test.moc"
