#pragma once

#include "recorders/bullet/shapes.h"

namespace orrery::detail {

/// Notices that a body's shape has changed, which Bullet tells nobody, without reading all of it at every step.
class ShapeWatch {
public:
    /// True at the first call too.
    bool hasChanged(const btCollisionShape* shape) {
        Fingerprint outline;
        readsHeights_ = stepsToWait_ == 0;
        samples_ = 0;
        heights_ = {};
        if (shape)
            add(outline, *shape);
        const bool isNewOutline = outline.value() != outline_;
        if (isNewOutline && !readsHeights_ && samples_ > 0) {
            stepsToWait_ = 0;
            return hasChanged(shape);
        }
        const bool hasNewHeights = readsHeights_ && heights_.value() != lastHeights_;
        outline_ = outline.value();
        if (readsHeights_)
            lastHeights_ = heights_.value();
        stepsToWait_ = readsHeights_ ? samples_ / samplesPerStep : stepsToWait_ - 1;
        return isNewOutline || hasNewHeights;
    }

private:
    static constexpr int samplesPerStep = 1024;
    static constexpr int mostChildrenToFollow = 32;

    void add(Fingerprint& outline, const btCollisionShape& shape) {
        const int type = shape.getShapeType();
        outline.add(static_cast<const void*>(&shape), type);
        switch (type) {
        case BOX_SHAPE_PROXYTYPE:
        case CAPSULE_SHAPE_PROXYTYPE:
        case CYLINDER_SHAPE_PROXYTYPE: {
            const auto& convex = static_cast<const btConvexInternalShape&>(shape);
            return outline.add(convex.getImplicitShapeDimensions(), convex.getMarginNV());
        }
        case SPHERE_SHAPE_PROXYTYPE: return outline.add(static_cast<const btSphereShape&>(shape).getRadius());
        case COMPOUND_SHAPE_PROXYTYPE: {
            const auto& compound = static_cast<const btCompoundShape&>(shape);
            const int count = compound.getNumChildShapes();
            outline.add(compound.getUpdateRevision(), count);
            for (int index = 0; count <= mostChildrenToFollow && index < count; ++index) {
                outline.add(compound.getChildTransform(index));
                add(outline, *compound.getChildShape(index));
            }
            break;
        }
        case TERRAIN_SHAPE_PROXYTYPE: addHeights(static_cast<const btHeightfieldTerrainShape&>(shape)); break;
        default: break;
        }
        btVector3 least;
        btVector3 most;
        shape.getAabb(btTransform::getIdentity(), least, most);
        outline.add(least, most);
    }

    void addHeights(const btHeightfieldTerrainShape& shape) {
        const int width = shape.*&TerrainFields::m_heightStickWidth;
        const int length = shape.*&TerrainFields::m_heightStickLength;
        samples_ += width * length;
        for (int y = 0; readsHeights_ && y < length; ++y)
            for (int x = 0; x < width; ++x)
                heights_.add((shape.*&TerrainFields::getRawHeightFieldValue)(x, y));
    }

    uint64_t outline_ = 0;
    uint64_t lastHeights_ = 0;
    int stepsToWait_ = 0; // Until heights are read again.
    // Of the call in hand.
    Fingerprint heights_;
    int samples_ = 0;
    bool readsHeights_ = false;
};

} // namespace orrery::detail
