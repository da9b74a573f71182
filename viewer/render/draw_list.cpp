#include "viewer/render/draw_list.h"

#include "engine/core/primitive_meshes.h"

namespace orrery {
namespace {

constexpr Vec4f ghostColor(1, 0.8F, 0.5F, 0.35F);
constexpr std::size_t mostTerrainTriangles = 60'000;

struct Item {
    const Shape* shape;
    const Bytes* texture;
    bool closed;
    Instance instance;
    double depth;

    auto kind() const {
        return std::tuple(shape->mesh->key(), shape->type, texture ? texture->digest() : Digest{}, closed);
    }
};

class Collector {
public:
    explicit Collector(const Picture& picture) : picture_(picture), snapshot_(picture.moment->snapshot) {}

    DrawList collect() && {
        std::vector<Item> opaque;
        std::vector<Item> translucent;
        for (const Surface& surface : snapshot_.timeline->surfaces()) {
            if (!picture_.shows(surface.occurrence))
                continue;
            const Item item = itemOf(surface);
            if (item.instance.color.a > 0)
                (item.instance.color.a < 1 ? translucent : opaque).push_back(item);
        }
        list_.sceneBounds = list_.bounds;
        for (const auto& [surface, placement] : picture_.ghosts) {
            const Shape& shape = snapshot_.shapeOf(*surface);
            translucent.push_back(itemOf(shape, shape.meshFrame(placement), ghostColor));
        }
        if (picture_.colliders)
            addColliders();
        for (const auto& [shape, meshFrame, fill, wires] : picture_.figures) {
            if (fill.a > 0)
                translucent.push_back(itemOf(shape, meshFrame, fill));
            if (wires.a > 0)
                wires_.push_back(itemOf(shape, meshFrame, wires));
        }
        addStrokes();

        std::ranges::stable_sort(translucent, std::greater(), &Item::depth);
        list_.opaque = batch(groupedByKind(std::move(opaque)));
        list_.translucent = batch(translucent);
        list_.outlined = batch(groupedByKind(outlined()));
        list_.wires = batch(groupedByKind(std::move(wires_)));
        list_.surfaceWires = batch(surfaceWires_);
        return std::move(list_);
    }

private:
    Item itemOf(const Shape& shape, Placement frame, const Vec4f& color) {
        frame.pose.position -= picture_.view.pose.position;
        const Bounds bounds = transformed(shape.mesh->bounds(), frame);
        list_.bounds.add(bounds);
        const glm::mat4 rows(transpose(frame.matrix()));
        const bool closed =
            shape.type != ShapeType::Mesh && shape.type != ShapeType::Plane && determinant(frame.stretch) > 0;
        return {&shape,
                nullptr,
                closed,
                {{rows[0], rows[1], rows[2]}, color},
                dot(bounds.centre(), picture_.view.forward())};
    }

    Item itemOf(const Surface& surface) {
        const Material& material = *surface.material;
        const Shape& shape = snapshot_.shapeOf(surface);
        const Vec4f color(material.get(attr::color), material.get(attr::opacity));
        Item item = itemOf(shape, shape.meshFrame(snapshot_.placements[surface.occurrence]),
                           color * snapshot_.appearances[surface.occurrence].tint);
        if (!picture_.colors.empty())
            item.instance.color = Vec4f(picture_.colors[surface.occurrence], item.instance.color.a);
        else if (const Bytes& texture = material.get(attr::texture); !texture.empty() && !shape.mesh->uvs.empty())
            item.texture = &texture;
        return item;
    }

    std::vector<Item> outlined() {
        std::vector<std::size_t> tops = picture_.outlined;
        std::ranges::sort(tops);
        std::vector<Item> items;
        std::size_t coveredUntil = 0;
        for (const std::size_t top : tops) {
            if (top < coveredUntil)
                continue;
            coveredUntil = snapshot_.timeline->occurrences()[top].end;
            for (const Surface& surface : snapshot_.timeline->surfacesBelow(top))
                if (picture_.shows(surface.occurrence))
                    items.push_back(itemOf(surface));
        }
        return items;
    }

    /// Hidden bodies too, since they collide. Sleepers are paler.
    void addColliders() {
        const Moment& moment = *picture_.moment;
        for (std::size_t world = 0; world < moment.worlds.size(); ++world) {
            if (picture_.onlyWorld != noIndex && picture_.onlyWorld != world)
                continue;
            for (const std::size_t body : moment.playback->worlds[world].bodies) {
                const Collider* collider = moment.colliderOf(body);
                const BodyState* state = moment.stateOf(body);
                const Pose& pose = snapshot_.placements[body].pose;
                const Vec4f color(worldColor(world), state && state->sleeping ? 0.55F : 1);
                if (collider && collider->voxels)
                    addTerrainCollider(*collider, pose, color);
                else if (collider)
                    for (const ColliderPart& part : collider->parts)
                        wires_.push_back(itemOf(part.shape, part.meshFrame(pose), color));
            }
        }
    }

    /// It collides as it is drawn, so a box around it does, and faint edges while they are few.
    void addTerrainCollider(const Collider& terrain, const Pose& pose, const Vec4f& color) {
        static const Shape box{ShapeType::Box, primitive::box()};
        const Transform around{.position = terrain.bounds.centre(), .scale = terrain.bounds.size()};
        wires_.push_back(itemOf(box, Placement{pose}.child(around), color));
        std::size_t triangles = 0;
        for (const ColliderPart& part : terrain.parts)
            triangles += part.shape.mesh->triangles.size();
        if (triangles <= mostTerrainTriangles)
            for (const ColliderPart& part : terrain.parts)
                surfaceWires_.push_back(itemOf(part.shape, part.meshFrame(pose), Vec4f(Vec3f(color), 0.35F)));
    }

    void addStrokes() {
        for (const auto& [from, to, color] : picture_.strokes)
            for (const Vec3& end : {from - picture_.view.pose.position, to - picture_.view.pose.position}) {
                list_.bounds.add(end);
                list_.strokes.push_back({Vec3f(end), color});
            }
    }

    /// Nearest first within a kind, which spares shading what is hidden.
    static std::vector<Item> groupedByKind(std::vector<Item> items) {
        std::ranges::sort(items, {}, [](const Item& item) { return std::pair(item.kind(), item.depth); });
        return items;
    }

    std::vector<Batch> batch(const std::vector<Item>& items) {
        std::vector<Batch> batches;
        for (std::size_t index = 0; index < items.size(); ++index) {
            const Item& item = items[index];
            if (index == 0 || item.kind() != items[index - 1].kind())
                batches.push_back({item.shape, item.texture, item.closed, list_.instances.size()});
            list_.instances.push_back(item.instance);
            ++batches.back().count;
        }
        return batches;
    }

    const Picture& picture_;
    const Snapshot& snapshot_;
    std::vector<Item> wires_;
    std::vector<Item> surfaceWires_;
    DrawList list_;
};

} // namespace

DrawList DrawList::of(const Picture& picture) {
    return Collector(picture).collect();
}

} // namespace orrery
