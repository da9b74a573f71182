#include "viewer/render/draw_list.h"

#include "engine/core/primitive_meshes.h"
#include "engine/scene/attributes/look.h"
#include "engine/scene/attributes/material.h"

#include <algorithm>
#include <bit>
#include <unordered_map>
#include <utility>

namespace orrery {
namespace {

constexpr Vec4f ghostColor(1, 0.8F, 0.5F, 0.35F);
constexpr std::size_t mostTerrainTriangles = 60'000;

struct KindKey {
    const Mesh* mesh = nullptr;
    const Finish* finish = nullptr;
    ShapeType type = ShapeType::None;
    bool mirrored = false;

    bool operator==(const KindKey&) const = default;
};

struct KindHash {
    std::size_t operator()(const KindKey& key) const noexcept {
        return std::bit_cast<std::size_t>(key.mesh) * 31 + std::bit_cast<std::size_t>(key.finish) + key.mirrored;
    }
};

/// A colour made to stand out from the backdrop, for the modes that have no light to do that.
Vec3f inkOn(const Backdrop& backdrop, const Vec3f& color) {
    return backdrop.top.g > 0.5F ? 0.5F * color : mix(color, Vec3f(1), 0.25F);
}

class Collector {
public:
    explicit Collector(const Picture& picture)
        : picture_(picture), tableau_(picture.moment->tableau), frustum_(picture.view.clipFromEye(1, 2)),
          forward_(picture.view.forward()),
          depthPerDistance_(1 / std::hypot(1, length(picture.view.size) / 2 * picture.view.metresPerPixel(1))),
          plain_(held(Finish::plain())) {}

    DrawList collect() && {
        const Timeline& timeline = *tableau_.timeline;
        list_.opaque.reserve(timeline.surfaces().size());
        for (const Surface& surface : timeline.surfaces())
            if (picture_.shows(surface.occurrence))
                addSurface(surface);
        for (const Surface& sketch : timeline.sketches())
            if (picture_.shows(sketch.occurrence))
                add(list_.sketches, itemOf(sketch));
        list_.sceneReach = list_.reach;

        for (const auto& [surface, placement] : picture_.ghosts) {
            const Shape& shape = tableau_.shapeOf(*surface);
            add(list_.translucent, itemOf(shape, shape.meshPlacement(placement), ghostColor));
        }
        if (picture_.colliders)
            addColliders();
        for (const auto& [shape, meshPlacement, fill, wires] : picture_.figures) {
            add(list_.translucent, itemOf(shape, meshPlacement, fill));
            add(list_.wires, itemOf(shape, meshPlacement, wires));
        }
        addStrokes();
        addOutlined();
        return std::move(list_);
    }

private:
    /// A material as it is drawn.
    struct Look {
        const Finish* finish = nullptr;
        Vec4f color{1};
    };

    const Finish* held(const Finish& finish) {
        return &list_.finishes.try_emplace(finish.digest(), finish).first->second;
    }

    const Look& lookOf(const Material& material) {
        const auto [entry, isNew] = looks_.try_emplace(&material);
        const bool isPlain = !picture_.colors.empty() || picture_.shading == Shading::Wireframe;
        if (isNew)
            entry->second = {isPlain ? plain_ : held(Finish::of(material)),
                             Vec4f(material.get(attr::color), material.get(attr::opacity))};
        return entry->second;
    }

    std::uint32_t kindOf(const Shape& shape, const Finish* finish, bool mirrored) {
        const auto [entry, isNew] = kinds_.try_emplace({shape.mesh.get(), finish, shape.type, mirrored},
                                                       static_cast<std::uint32_t>(list_.kinds.size()));
        if (isNew)
            list_.kinds.push_back({&shape, finish, mirrored});
        return entry->second;
    }

    Item itemOf(const Shape& shape, const Mat3& linear, const Vec3& position, const Look& look) {
        const Vec3 origin = position - picture_.view.pose.position;
        const Bounds& local = shape.mesh->bounds();
        const Mat3 rows = transpose(linear);
        return {{{Vec4f(rows[0], origin.x), Vec4f(rows[1], origin.y), Vec4f(rows[2], origin.z)}, look.color},
                {origin + linear * local.centre(),
                 Mat3(abs(linear[0]), abs(linear[1]), abs(linear[2])) * (local.size() / 2.0)},
                kindOf(shape, look.finish, determinant(linear) < 0)};
    }

    Item itemOf(const Shape& shape, const Placement& meshPlacement, const Vec4f& color) {
        return itemOf(shape, meshPlacement.linear(), meshPlacement.pose.position, {plain_, color});
    }

    Item itemOf(const Surface& surface) {
        Look look = lookOf(*surface.material);
        look.color *= tableau_.appearances[surface.occurrence].tint;
        if (!picture_.colors.empty())
            look.color = Vec4f(picture_.colors[surface.occurrence], look.color.a);
        if (picture_.shading != Shading::Shaded)
            look.color = Vec4f(inkOn(picture_.backdrop, look.color), look.color.a);
        const Shape& shape = tableau_.shapeOf(surface);
        const Placement& placement = tableau_.placements[surface.occurrence];
        Mat3 linear = placement.linear();
        for (int axis = 0; axis < 3; ++axis)
            linear[axis] *= shape.meshScale[axis];
        return itemOf(shape, linear, placement.pose.position, look);
    }

    /// False if it is off screen.
    bool addToReach(const Box& box) {
        if (!frustum_.meets(box))
            return false;
        const double depth = dot(box.centre, forward_);
        const double spread = dot(box.half, abs(forward_));
        const double away = length(max(abs(box.centre) - box.half, 0.0F));
        const double nearest =
            picture_.view.orthographic ? depth - spread : std::max(depth - spread, away * depthPerDistance_);
        list_.reach.bounds.add(box.bounds());
        list_.reach.nearest = std::min(list_.reach.nearest, nearest);
        list_.reach.farthest = std::max(list_.reach.farthest, depth + spread);
        return true;
    }

    void add(std::vector<Item>& items, const Item& item) {
        if (item.instance.color.a > 0 && addToReach(item.box))
            items.push_back(item);
    }

    void addSurface(const Surface& surface) {
        const Item item = itemOf(surface);
        const float opacity = item.instance.color.a;
        if (opacity <= 0)
            return;
        const bool isOnScreen = addToReach(item.box);
        const bool isOpaque =
            picture_.shading == Shading::Wireframe || (picture_.shading == Shading::Shaded && opacity >= 1);
        if (isOpaque)
            list_.opaque.push_back(item);
        if (isOnScreen && (!isOpaque || list_.kinds[item.kind].hasAlpha(AlphaMode::Blend)))
            list_.translucent.push_back(item);
    }

    void addOutlined() {
        const Timeline& timeline = *tableau_.timeline;
        std::vector<std::size_t> tops = picture_.outlined;
        std::ranges::sort(tops);
        for (const auto surfaces : {timeline.surfaces(), timeline.sketches()}) {
            auto top = tops.begin();
            std::size_t coveredUntil = 0;
            for (const Surface& surface : tops.empty() ? surfaces.first(0) : surfaces) {
                for (; top != tops.end() && *top <= surface.occurrence; ++top)
                    coveredUntil = std::max(coveredUntil, timeline.occurrences()[*top].end);
                if (surface.occurrence >= coveredUntil || !picture_.shows(surface.occurrence))
                    continue;
                Item item = itemOf(surface);
                item.instance.color.a = 1;
                add(list_.outlined, item);
            }
        }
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
                const Pose& pose = tableau_.placements[body].pose;
                const Vec4f color(worldColor(world), state && state->sleeping ? 0.55F : 1);
                if (collider && collider->voxels)
                    addTerrainCollider(*collider, pose, color);
                else if (collider)
                    for (const ColliderPart& part : collider->parts)
                        add(list_.wires, itemOf(part.shape, part.meshPlacement(pose), color));
            }
        }
    }

    /// It collides as it is drawn, so a box around it does, and faint edges while they are few.
    void addTerrainCollider(const Collider& terrain, const Pose& pose, const Vec4f& color) {
        static const Shape box{ShapeType::Box, primitive::box()};
        const Transform around{.position = terrain.bounds.centre(), .scale = terrain.bounds.size()};
        add(list_.wires, itemOf(box, Placement{pose}.child(around), color));
        std::size_t triangles = 0;
        for (const ColliderPart& part : terrain.parts)
            triangles += part.shape.mesh->triangles.size();
        if (triangles <= mostTerrainTriangles)
            for (const ColliderPart& part : terrain.parts)
                add(list_.surfaceWires, itemOf(part.shape, part.meshPlacement(pose), Vec4f(Vec3f(color), 0.35F)));
    }

    void addStrokes() {
        for (const auto& [from, to, color] : picture_.strokes) {
            const Vec3f start = from - picture_.view.pose.position;
            const Vec3f end = to - picture_.view.pose.position;
            if (addToReach({(start + end) / 2.0F, abs(end - start) / 2.0F}))
                list_.strokes.insert(list_.strokes.end(), {{start, color}, {end, color}});
        }
    }

    const Picture& picture_;
    const Tableau& tableau_;
    Frustum frustum_;
    Vec3f forward_;
    double depthPerDistance_; // At the corners of a perspective view.
    DrawList list_;
    const Finish* plain_;
    std::unordered_map<const Material*, Look> looks_;
    std::unordered_map<KindKey, std::uint32_t, KindHash> kinds_;
};

} // namespace

DrawList DrawList::of(const Picture& picture) {
    return Collector(picture).collect();
}

} // namespace orrery
