#include "engine/io/importer/gltf/meshes.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

namespace orrery::gltf {
namespace {

using Indices = std::vector<std::uint32_t>;
using AccessorsByName = std::map<std::string, int>;

/// The corners of points, lines or triangles.
struct Corners {
    std::size_t each = 3;
    Indices list;
};

/// Unrolls strips, loops and fans.
Result<Corners> cornersOf(int mode, Indices order) {
    Indices list;
    switch (mode) {
    case TINYGLTF_MODE_POINTS: return Corners{1, std::move(order)};
    case TINYGLTF_MODE_LINE: return Corners{2, std::move(order)};
    case TINYGLTF_MODE_TRIANGLES: return Corners{3, std::move(order)};
    case TINYGLTF_MODE_LINE_LOOP:
    case TINYGLTF_MODE_LINE_STRIP:
        if (mode == TINYGLTF_MODE_LINE_LOOP && order.size() > 2)
            order.push_back(order.front());
        for (std::size_t end = 1; end < order.size(); ++end)
            list.insert(list.end(), {order[end - 1], order[end]});
        return Corners{2, std::move(list)};
    case TINYGLTF_MODE_TRIANGLE_STRIP:
        for (std::size_t first = 0; first + 2 < order.size(); ++first)
            list.insert(list.end(), {order[first], order[first + 1 + first % 2], order[first + 2 - first % 2]});
        return Corners{3, std::move(list)};
    case TINYGLTF_MODE_TRIANGLE_FAN:
        for (std::size_t last = 2; last < order.size(); ++last)
            list.insert(list.end(), {order[last - 1], order[last], order[0]});
        return Corners{3, std::move(list)};
    default: return fail("its mode {} is unknown", mode);
    }
}

class PrimitiveReader {
public:
    PrimitiveReader(const tinygltf::Mesh& mesh, const tinygltf::Primitive& primitive, Accessors& accessors,
                    ModelDraft& draft)
        : mesh_(mesh), primitive_(primitive), accessors_(accessors), draft_(draft) {}

    Result<MeshPart> read(Materials& materials) {
        if (!primitive_.attributes.contains("POSITION"))
            return fail("it has no positions");
        const auto positions = accessors_.elements(primitive_.attributes.at("POSITION"), 3);
        ORRERY_TRY(positions);
        vertexCount_ = positions->size();
        MeshPart part;
        ORRERY_TRY(readFaces(part));

        const Look& look = materials.look(primitive_.material);
        part.name = look.name.empty() ? mesh_.name : look.name;
        part.material = look.material;
        part.vertices = list<Vec3f>(primitive_.attributes, "POSITION");
        part.normals = normals();
        part.uvs = uvs(look.uvs);
        part.secondUvs = uvs(look.secondUvs);
        part.colors = list<Vec4f>(primitive_.attributes, "COLOR_0", 3);
        readWeights(part.skin);
        if (!part.normals.empty())
            part.tangents = list<Vec4f>(primitive_.attributes, "TANGENT");
        readMorphs(part);
        warnOfUnread(primitive_.attributes, "the vertex attribute");
        return part;
    }

    void warn(std::string_view problem) {
        draft_.warn(fmt::format("in the mesh \"{}\", {}", cleanName(mesh_.name, "without a name"), problem));
    }

private:
    Status readFaces(MeshPart& part) {
        Result<Indices> order = primitive_.indices < 0 ? Indices(vertexCount_) : accessors_.indices(primitive_.indices);
        ORRERY_TRY(order);
        if (primitive_.indices < 0)
            std::iota(order->begin(), order->end(), 0U);
        auto corners = cornersOf(primitive_.mode, *std::move(order));
        ORRERY_TRY(corners);
        dropBroken(*corners);
        Indices& list = corners->list;
        if (list.empty())
            return fail("it has nothing to draw");
        keepUsed(list);

        std::vector<Triangle> triangles;
        for (std::size_t first = 0; corners->each == 3 && first < list.size(); first += 3)
            triangles.emplace_back(list[first], list[first + 1], list[first + 2]);
        part.triangles = Triangles(std::move(triangles));
        if (corners->each == 2)
            part.lines = Integers({list.begin(), list.end()});
        return {};
    }

    void dropBroken(Corners& corners) {
        Indices whole;
        whole.reserve(corners.list.size());
        for (std::size_t first = 0; first + corners.each <= corners.list.size(); first += corners.each)
            if (const auto face = std::span(corners.list).subspan(first, corners.each);
                std::ranges::max(face) < vertexCount_)
                whole.insert(whole.end(), face.begin(), face.end());
        if (whole.size() < corners.list.size())
            warn("faces that lack a vertex are left out");
        corners.list = std::move(whole);
    }

    /// Primitives often share one list of vertices, of which each uses a few.
    void keepUsed(Indices& corners) {
        Indices places(vertexCount_, 0);
        for (const std::uint32_t corner : corners)
            places[corner] = 1;
        for (std::uint32_t vertex = 0; vertex < vertexCount_; ++vertex)
            if (std::exchange(places[vertex], static_cast<std::uint32_t>(kept_.size())) != 0)
                kept_.push_back(vertex);
        for (std::uint32_t& corner : corners)
            corner = places[corner];
    }

    /// An item for each kept vertex, or none.
    template <class Item>
    std::vector<Item> items(const AccessorsByName& attributes, const std::string& name,
                            std::size_t narrowest = Item::length()) {
        const auto found = attributes.find(name);
        if (found == attributes.end())
            return {};
        read_.insert(&*found);
        auto elements = accessors_.elements(found->second, narrowest, Item::length());
        if (elements && elements->size() < vertexCount_)
            elements = fail("it has {} entries for {} vertices", elements->size(), vertexCount_);
        if (!elements) {
            warn(fmt::format("{} is left out: {}", name, elements.error().message));
            return {};
        }
        std::vector<Item> picked;
        picked.reserve(kept_.size());
        for (const std::uint32_t vertex : kept_)
            picked.push_back(elements->template at<Item>(vertex));
        return picked;
    }

    template <class Item>
    SharedArray<Item> list(const AccessorsByName& attributes, const std::string& name,
                           std::size_t narrowest = Item::length()) {
        return SharedArray<Item>(items<Item>(attributes, name, narrowest));
    }

    /// None if many have no direction: flat shading is better than black.
    Points normals() {
        std::vector<Vec3f> directions = items<Vec3f>(primitive_.attributes, "NORMAL");
        std::size_t zeros = 0;
        for (Vec3f& normal : directions) {
            const float size = length(normal);
            zeros += size < 1e-6F ? 1 : 0;
            if (std::abs(size - 1) > 1e-3F)
                normal = size < 1e-6F ? Vec3f(0, 1, 0) : normal / size;
        }
        if (zeros * 10 <= directions.size())
            return Points(std::move(directions));
        warn("NORMAL is left out: many of the normals have no direction");
        return {};
    }

    TexCoords uvs(int set) { return list<Vec2f>(primitive_.attributes, fmt::format("TEXCOORD_{}", set)); }

    void readWeights(PartSkin& skin) {
        if (!primitive_.attributes.contains("JOINTS_0"))
            return;
        Influences influences(kept_.size());
        for (int set = 0; primitive_.attributes.contains(fmt::format("JOINTS_{}", set)); ++set) {
            const auto joints = items<Vec4f>(primitive_.attributes, fmt::format("JOINTS_{}", set));
            const auto weights = items<Vec4f>(primitive_.attributes, fmt::format("WEIGHTS_{}", set));
            for (std::size_t vertex = 0; vertex < std::min(joints.size(), weights.size()); ++vertex)
                for (int place = 0; place < 4; ++place)
                    if (joints[vertex][place] >= 0)
                        influences.add(vertex, static_cast<std::size_t>(joints[vertex][place]), weights[vertex][place]);
        }
        skin.sets = influences.sets();
    }

    void readMorphs(MeshPart& part) {
        const auto& names = member(mesh_.extras, "targetNames").Get<tinygltf::Value::Array>();
        for (const AccessorsByName& target : primitive_.targets) {
            const std::size_t index = part.morphs.size();
            part.morphs.push_back({index < names.size() ? names[index].Get<std::string>() : "",
                                   list<Vec3f>(target, "POSITION"), list<Vec3f>(target, "NORMAL"),
                                   index < mesh_.weights.size() ? mesh_.weights[index] : 0,
                                   part.tangents.empty() ? Points() : list<Vec3f>(target, "TANGENT")});
            warnOfUnread(target, "the morphing of");
        }
    }

    /// Without the mesh's name, so that a file of many meshes gives one warning.
    void warnOfUnread(const AccessorsByName& attributes, std::string_view kind) {
        for (const auto& attribute : attributes)
            if (!read_.contains(&attribute))
                draft_.warn(fmt::format("{} {} is left out", kind, cleanName(attribute.first)));
    }

    const tinygltf::Mesh& mesh_;
    const tinygltf::Primitive& primitive_;
    Accessors& accessors_;
    ModelDraft& draft_;
    std::size_t vertexCount_ = 0;
    Indices kept_;
    std::set<const AccessorsByName::value_type*> read_;
};

} // namespace

std::vector<MeshPart> readMesh(const tinygltf::Mesh& mesh, Accessors& accessors, Materials& materials,
                               ModelDraft& draft) {
    std::vector<MeshPart> parts;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        PrimitiveReader reader(mesh, primitive, accessors, draft);
        if (auto part = reader.read(materials))
            parts.push_back(*std::move(part));
        else
            reader.warn("a primitive is left out: " + part.error().message);
    }
    return parts;
}

} // namespace orrery::gltf
