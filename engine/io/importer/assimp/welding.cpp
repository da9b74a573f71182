#include "engine/io/importer/assimp/welding.h"

#include "engine/io/importer/assimp/normals.h"

#include <algorithm>
#include <bit>
#include <string_view>
#include <utility>

namespace orrery::assimp {
namespace {

/// Calls `visit` with each list that has an entry for every vertex.
void forEachList(auto& mesh, const auto& visit) {
    visit(mesh.vertices);
    visit(mesh.normals);
    visit(mesh.uvs);
    visit(mesh.secondUvs);
    visit(mesh.colors);
    for (auto& set : mesh.skin.sets) {
        visit(set.indices);
        visit(set.weights);
    }
    for (auto& morph : mesh.morphs) {
        visit(morph.offsets);
        visit(morph.normalOffsets);
    }
}

/// Tells corners apart by their entries in any number of lists.
class Sorter {
public:
    explicit Sorter(std::span<const unsigned> corners) : corners_(corners) {}

    template <class T>
    void add(std::span<const T> list, bool isByCorner = false) {
        if (!list.empty())
            lists_.push_back({reinterpret_cast<const char*>(list.data()), sizeof(T), isByCorner});
    }

    struct Kinds {
        std::vector<unsigned> ofCorner;
        std::vector<unsigned> firstCorner; // Of each kind.
    };

    Kinds sort() const {
        constexpr unsigned vacant = ~0U;
        std::vector<unsigned> table(std::bit_ceil(2 * corners_.size() + 1), vacant);
        Kinds kinds;
        for (unsigned corner = 0; corner < corners_.size(); ++corner) {
            std::size_t slot = hashOf(corner) & (table.size() - 1);
            while (table[slot] != vacant && !areAlike(kinds.firstCorner[table[slot]], corner))
                slot = (slot + 1) & (table.size() - 1);
            if (table[slot] == vacant) {
                table[slot] = static_cast<unsigned>(kinds.firstCorner.size());
                kinds.firstCorner.push_back(corner);
            }
            kinds.ofCorner.push_back(table[slot]);
        }
        return kinds;
    }

private:
    struct List {
        const char* bytes = nullptr;
        std::size_t entrySize = 0;
        bool isByCorner = false;
    };

    std::string_view entry(const List& list, unsigned corner) const {
        return {list.bytes + list.entrySize * (list.isByCorner ? corner : corners_[corner]), list.entrySize};
    }

    std::size_t hashOf(unsigned corner) const {
        std::size_t hash = 0;
        for (const List& list : lists_)
            hash = 31 * hash + std::hash<std::string_view>()(entry(list, corner));
        return hash;
    }

    bool areAlike(unsigned a, unsigned b) const {
        return std::ranges::all_of(lists_, [&](const List& list) { return entry(list, a) == entry(list, b); });
    }

    std::span<const unsigned> corners_;
    std::vector<List> lists_;
};

template <class T>
std::vector<T> gather(std::span<const T> list, std::span<const unsigned> indices) {
    std::vector<T> gathered;
    if (!list.empty())
        for (const unsigned index : indices)
            gathered.push_back(list[index]);
    return gathered;
}

std::vector<Vec3f> cornerNormals(const Points& vertices, std::span<const unsigned> corners) {
    Sorter byPlace(corners);
    byPlace.add(vertices.items());
    const auto [placeOfCorner, firstCorner] = byPlace.sort();
    return smoothNormals(gather(vertices.items(), gather(corners, firstCorner)), placeOfCorner);
}

} // namespace

MeshPart weld(const MeshPart& mesh, std::span<const unsigned> corners, unsigned cornersPerFace, bool smooths) {
    const bool makesNormals = smooths && cornersPerFace == 3;
    const std::vector<Vec3f> normals = makesNormals ? cornerNormals(mesh.vertices, corners) : std::vector<Vec3f>();
    Sorter sorter(corners);
    sorter.add(std::span(normals), true);
    forEachList(mesh, [&](const auto& list) { sorter.add(list.items()); });
    const auto [indices, firstCorner] = sorter.sort();

    MeshPart part = mesh;
    const std::vector<unsigned> kept = gather(corners, firstCorner);
    forEachList(part, [&]<class T>(SharedArray<T>& list) { list = SharedArray<T>(gather(list.items(), kept)); });
    if (makesNormals)
        part.normals = Points(gather(std::span(normals), firstCorner));
    if (cornersPerFace == 2)
        part.lines = Integers({indices.begin(), indices.end()});
    if (cornersPerFace == 3) {
        std::vector<Triangle> triangles;
        for (std::size_t corner = 0; corner < indices.size(); corner += 3)
            triangles.emplace_back(indices[corner], indices[corner + 1], indices[corner + 2]);
        part.triangles = Triangles(std::move(triangles));
    }
    return part;
}

} // namespace orrery::assimp
