#include "engine/io/importer/polygons/parsing.h"
#include "engine/io/importer/polygons/ply_file.h"
#include "engine/io/importer/polygons/readers.h"

#include <algorithm>
#include <array>

namespace orrery::polygons {
namespace {

using ply::Element;
using ply::Row;
using ply::Type;
using Names = std::initializer_list<std::string_view>;

/// A property of an element, under any of its names, which it marks as read. The element may lack it.
class Column {
public:
    Column(Element& element, Names names, bool isList = false) {
        const auto found = std::ranges::find_if(element.properties, [&](const ply::Property& property) {
            return property.countType.has_value() == isList && std::ranges::count(names, property.name) > 0;
        });
        if (found != element.properties.end()) {
            index_ = static_cast<std::size_t>(found - element.properties.begin());
            type_ = found->type;
            found->isRead = true;
        }
    }

    explicit operator bool() const { return index_.has_value(); }
    std::span<const double> list(const Row& row) const { return index_ ? row[*index_] : std::span<const double>(); }
    double number(const Row& row, double fallback = 0) const { return index_ ? row[*index_].front() : fallback; }
    /// Of a colour, from 0 to 1.
    double share(const Row& row, double fallback = 0) const {
        const double whole = type_.kind == Type::Real                          ? 1
                             : type_.kind == Type::Unsigned && type_.size == 2 ? 65535
                                                                               : 255;
        return index_ ? number(row) / whole : fallback;
    }

private:
    std::optional<std::size_t> index_;
    Type type_;
};

struct ColorColumns {
    explicit ColorColumns(Element& element)
        : red(element, {"red", "r", "diffuse_red"}), green(element, {"green", "g", "diffuse_green"}),
          blue(element, {"blue", "b", "diffuse_blue"}), alpha(element, {"alpha", "diffuse_alpha"}) {}

    explicit operator bool() const { return red && green && blue; }
    Vec4 in(const Row& row) const { return {red.share(row), green.share(row), blue.share(row), alpha.share(row, 1)}; }

    Column red, green, blue, alpha;
};

class PlyReader {
public:
    PlyReader(ModelDraft& draft, std::string_view bytes) : draft_(draft), file_(bytes) {}

    Model read() {
        const auto elements = file_.elements();
        const auto vertices = std::ranges::find(elements, "vertex", &Element::name);
        if (vertices == elements.end() || std::ranges::count(elements, "vertex", &Element::name) > 1)
            throw Malformed("its header must have one element \"vertex\"");
        vertexCount_ = vertices->count;
        for (Element& element : elements)
            readElement(element);
        file_.expectEnd();

        scaleIfBytes(model_.colors);
        scaleIfBytes(faceColors_);
        if (patches_.empty())
            patches_[0] = model_.points(0, countOf(model_.positions));
        addLooks();
        model_.groups.emplace_back();
        for (auto& [look, patch] : patches_) {
            patch.look = look < model_.looks.size() ? look : absent;
            std::ranges::for_each(patch.corners, [&](Corner& corner) { complete(corner); });
            model_.groups.back().patches.push_back(std::move(patch));
        }
        model_.uvs.insert(model_.uvs.end(), faceUvs_.begin(), faceUvs_.end());
        model_.colors.insert(model_.colors.end(), faceColors_.begin(), faceColors_.end());
        return std::move(model_);
    }

private:
    void forEachRow(const Element& element, const auto& visit) {
        for (std::int64_t index = 0; index < element.count && !element.properties.empty(); ++index) {
            visit(file_.readRow(element, index));
            reportReading(draft_, file_.shareRead());
        }
    }

    static Column required(Element& element, Names names, bool isList = false) {
        const Column column(element, names, isList);
        if (!column)
            throw Malformed(fmt::format("its element \"{}\" has no {} \"{}\"", element.name,
                                        isList ? "list" : "property", *names.begin()));
        return column;
    }

    void readElement(Element& element) {
        if (element.count == 0)
            return;
        if (element.name == "vertex")
            readVertices(element);
        else if (element.name == "face")
            readFaces(element);
        else if (element.name == "tristrips")
            readStrips(element);
        else if (element.name == "edge" && Column(element, {"vertex1"}))
            readEdges(element);
        else if (element.name == "material")
            readMaterials(element);
        else
            return skip(element);
        warnOfUnread(element);
    }

    void warnOfUnread(const Element& element) {
        std::vector<std::string> names;
        for (const ply::Property& property : element.properties)
            if (!property.isRead)
                names.push_back(cleanName(property.name));
        if (!names.empty())
            draft_.warn(
                fmt::format("properties of its element \"{}\" are left out: {}", element.name, fmt::join(names, ", ")));
    }

    void skip(const Element& element) {
        draft_.warn(fmt::format("its element \"{}\" is left out", cleanName(element.name)));
        forEachRow(element, [](const Row& /*row*/) {});
    }

    void readVertices(Element& element) {
        const Column x = required(element, {"x"}), y = required(element, {"y"}), z(element, {"z"});
        const Column nx(element, {"nx", "normal_x"}), ny(element, {"ny", "normal_y"}), nz(element, {"nz", "normal_z"});
        const Column u(element, {"u", "s", "tx", "texture_u"}), v(element, {"v", "t", "ty", "texture_v"});
        const ColorColumns color(element);
        if (!z)
            draft_.warn("its vertices have no property \"z\", so they lie flat");
        forEachRow(element, [&](const Row& row) {
            model_.positions.emplace_back(x.number(row), y.number(row), z.number(row));
            if (nx && ny && nz)
                model_.normals.emplace_back(nx.number(row), ny.number(row), nz.number(row));
            if (u && v)
                model_.uvs.emplace_back(u.number(row), v.number(row));
            if (color)
                model_.colors.emplace_back(color.in(row));
        });
    }

    void readFaces(Element& element) {
        const Column indices = required(element, {"vertex_indices", "vertex_index"}, true);
        const Column uvs(element, {"texcoord"}, true), look(element, {"material_index", "texnumber"});
        const ColorColumns color(element);
        std::vector<Corner> face;
        forEachRow(element, [&](const Row& row) {
            face.clear();
            const auto pairs = uvs.list(row);
            for (const double index : indices.list(row)) {
                Corner corner = cornerAt(index);
                if (pairs.size() == 2 * indices.list(row).size()) {
                    corner.uv = countOf(faceUvs_);
                    faceUvs_.emplace_back(pairs[2 * face.size()], pairs[2 * face.size() + 1]);
                }
                corner.color = color ? countOf(faceColors_) : absent;
                face.push_back(corner);
            }
            if (color)
                faceColors_.emplace_back(color.in(row));
            const double number = look.number(row);
            if (!face.empty())
                patches_[number >= 0 && number < absent ? static_cast<std::uint32_t>(number) : absent].addFace(face);
        });
    }

    /// −1 starts a new strip.
    void readStrips(Element& element) {
        const Column indices = required(element, {"vertex_indices", "vertex_index"}, true);
        forEachRow(element, [&](const Row& row) {
            const auto strip = indices.list(row);
            for (std::size_t at = 0, length = 0; at < strip.size(); ++at) {
                length = strip[at] == -1 ? 0 : length + 1;
                const std::size_t flip = (length + 1) % 2;
                if (length >= 3)
                    patches_[0].addFace(std::array{cornerAt(strip[at - 2 + flip]), cornerAt(strip[at - 1 - flip]),
                                                   cornerAt(strip[at])});
            }
        });
    }

    void readEdges(Element& element) {
        const Column from = required(element, {"vertex1"}), to = required(element, {"vertex2"});
        forEachRow(element, [&](const Row& row) {
            patches_[0].addFace(std::array{cornerAt(from.number(row)), cornerAt(to.number(row))});
        });
    }

    void readMaterials(Element& element) {
        const ColorColumns color(element);
        const Column red(element, {"specular_red"}), green(element, {"specular_green"}),
            blue(element, {"specular_blue"});
        const Column power(element, {"specular_power"}), opacity(element, {"opacity"});
        forEachRow(element, [&](const Row& row) {
            model_.looks.push_back({.diffuse = color ? Vec3(color.in(row)) : Vec3(1),
                                    .specular = {red.share(row), green.share(row), blue.share(row)},
                                    .shininess = power.number(row),
                                    .opacity = opacity.share(row, 1)});
        });
    }

    void addLooks() {
        const auto textures = file_.textures();
        model_.looks.resize(std::max(model_.looks.size(), textures.size()), {.diffuse = Vec3(1)});
        for (std::size_t look = 0; look < model_.looks.size() && !textures.empty(); ++look)
            model_.looks[look].maps[MapRole::Color].file = textures[std::min(look, textures.size() - 1)];
    }

    /// Faces may come before the vertices, so it is completed later.
    Corner cornerAt(double index) const {
        if (!(index >= 0 && index < double(vertexCount_) && index == std::trunc(index)))
            file_.refuse(
                fmt::format("there is no vertex {}; the file has {}, which count from 0", index, vertexCount_));
        return {static_cast<std::uint32_t>(index)};
    }

    /// A face's own texture coordinates win over its vertices', and its own colour does not.
    void complete(Corner& corner) const {
        const Corner vertex = model_.vertex(corner.position);
        corner.normal = vertex.normal;
        corner.uv = corner.uv == absent || faceUvs_.empty() ? vertex.uv : countOf(model_.uvs) + corner.uv;
        if (vertex.color != absent)
            corner.color = vertex.color;
    }

    ModelDraft& draft_;
    ply::File file_;
    Model model_;
    std::int64_t vertexCount_ = 0;
    std::map<std::uint32_t, Patch> patches_; // By their looks.
    std::vector<Vec2f> faceUvs_;
    std::vector<Vec4f> faceColors_;
};

} // namespace

Result<Model> readPly(ModelDraft& draft) {
    return parseModel(
        draft, [&](std::string_view bytes) { return PlyReader(draft, bytes).read(); }, ply::File::isBinary);
}

} // namespace orrery::polygons
