#include "viewer/render/draw_list.h"

namespace orrery {
namespace {

constexpr Vec4f ghostColor(1, 0.8F, 0.5F, 0.35F);

struct Item {
    const Shape* shape;
    const Bytes* texture;
    bool closed;
    Instance instance;
    double depth;

    auto kind() const { return std::tuple(shape->mesh->key(), texture ? texture->digest() : Digest{}, closed); }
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
        for (const auto& [surface, placement] : picture_.ghosts)
            translucent.push_back(itemOf(surface->shape, surface->shape.meshFrame(placement), ghostColor));
        std::ranges::stable_sort(translucent, std::greater(), &Item::depth);
        list_.opaque = batch(groupedByKind(std::move(opaque)));
        list_.translucent = batch(translucent);
        list_.outlined = batch(groupedByKind(outlined()));
        if (picture_.colliders)
            list_.colliders = batch(groupedByKind(colliders()));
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
        const Vec4f color(material.get(attr::color), material.get(attr::opacity));
        Item item = itemOf(surface.shape, surface.shape.meshFrame(snapshot_.placements[surface.occurrence]),
                           color * snapshot_.appearances[surface.occurrence].tint);
        if (const Bytes& texture = material.get(attr::texture); !texture.empty() && !surface.shape.mesh->uvs.empty())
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
    std::vector<Item> colliders() {
        const Moment& moment = *picture_.moment;
        std::vector<Item> items;
        for (std::size_t world = 0; world < moment.worlds.size(); ++world) {
            const auto& cooked = moment.worlds[world].colliders;
            if (!cooked || (picture_.onlyWorld != noIndex && picture_.onlyWorld != world))
                continue;
            for (std::size_t body = 0; body < cooked->size(); ++body) {
                const std::size_t occurrence = moment.playback->worlds[world].bodies[body];
                if (!snapshot_.appearances[occurrence].exists)
                    continue;
                const BodyState* state = moment.stateOf(occurrence);
                const Vec4f color(worldColor(world), state && state->sleeping ? 0.55F : 1);
                for (const ColliderPart& part : (*cooked)[body]->parts)
                    items.push_back(itemOf(part.shape, part.meshFrame(snapshot_.placements[occurrence].pose), color));
            }
        }
        return items;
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
    DrawList list_;
};

} // namespace

DrawList DrawList::of(const Picture& picture) {
    return Collector(picture).collect();
}

} // namespace orrery
