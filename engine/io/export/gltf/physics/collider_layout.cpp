#include "engine/io/export/gltf/physics/collider_layout.h"

#include <algorithm>

namespace orrery::exporting::gltf {

bool collidesShapeByShape(const BodyDef& body) {
    const ColliderRecipe& recipe = body.collider;
    if (body.isTerrain() || recipe.offset != Vec3(0) || recipe.rotation != noRotation)
        return false;
    const auto isDecomposed = [&](const ColliderRecipe::Source& source) {
        return recipe.dynamic && source.shape.type == ShapeType::Mesh && !source.isHull;
    };
    return recipe.type == ColliderType::Mesh ||
           (recipe.type == ColliderType::Auto &&
            (recipe.isAnimated || std::ranges::none_of(recipe.sources, isDecomposed)));
}

} // namespace orrery::exporting::gltf
