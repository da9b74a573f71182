#include "viewer/render/culling.h"

namespace orrery {

Frustum::Frustum(const Mat4& clipFromEye) {
    const Mat4 rows = transpose(clipFromEye);
    sides_ = {Vec4f(rows[3] + rows[0]), Vec4f(rows[3] - rows[0]), Vec4f(rows[3] + rows[1]), Vec4f(rows[3] - rows[1])};
}

ScreenArea ScreenArea::of(const Box& box, const glm::mat4& clipFromEye) {
    ScreenArea area;
    for (int corner = 0; corner < 8; ++corner) {
        const Vec3f offset = mix(-box.half, box.half, glm::bvec3(corner & 1, corner & 2, corner & 4));
        const Vec4f clip = clipFromEye * Vec4f(box.centre + offset, 1);
        const Vec2f point = Vec2f(clip) / clip.w * 0.5F + 0.5F;
        if (!(clip.w > 0) || any(isnan(point)))
            return {Vec2f(0), Vec2f(1)};
        const Vec2f onScreen = clamp(point, 0.0F, 1.0F);
        area.add({onScreen, onScreen});
    }
    return area;
}

} // namespace orrery
