#include "vectors.glsl"

uniform sampler2D depths;
uniform mat4 eyeFromClip;

out vec2 pixel; // The share of ambient light that arrives, and the depth.

const int samples = 8;
const float radius = 0.075; // As a share of the image's height.

// In perspective, a depth of zero is infinitely far, and has no point.
vec3 pointAt(ivec2 texel, float depth) {
    vec4 point = eyeFromClip * vec4((vec2(texel) + 0.5) * 2.0 / vec2(textureSize(depths, 0)) - 1.0, depth, 1);
    return point.xyz / point.w;
}

// Beyond the image there is nothing, which has a depth of zero.
float depthAt(ivec2 texel) {
    ivec2 inside = clamp(texel, ivec2(0), textureSize(depths, 0) - 1);
    return texelFetch(depths, inside, 0).r * float(inside == texel);
}

// Along the surface, on the side where it does not break off.
vec3 tangentAt(ivec2 texel, ivec2 way, float depth, vec3 point) {
    float ahead = depthAt(texel + way) - depth, behind = depth - depthAt(texel - way);
    float next = max(depth + (abs(ahead) < abs(behind) ? ahead : behind), 0.5 * depth);
    return unitOrZero(pointAt(texel + way, next) - point);
}

// Each pixel of a block of three by three looks in other directions, and crevices_blur.frag averages the block.
void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    float depth = depthAt(texel);
    if (depth <= 0.0) {
        pixel = vec2(1, 0);
        return;
    }
    vec3 point = pointAt(texel, depth);
    vec3 normal = cross(tangentAt(texel, ivec2(1, 0), depth, point), tangentAt(texel, ivec2(0, 1), depth, point));
    normal *= inversesqrt(max(dot(normal, normal), 1e-12));
    float pixels = radius * float(textureSize(depths, 0).y);
    float reach = max(2.0 * pixels * distance(pointAt(texel + ivec2(0, 1), depth), point), 1e-7 * length(point) + 1e-18);

    float phase = float(texel.x % 3 + 3 * (texel.y % 3)) / 9.0;
    vec2 way = vec2(cos(6.2831853 * phase), sin(6.2831853 * phase));
    float hidden = 0.0;
    for (int index = 0; index < samples; ++index) {
        float share = (float(index) + fract(4.0 * phase) + 0.5) / float(samples);
        ivec2 other = texel + ivec2(round(way * (1.0 + pixels * share * (0.4 + 0.6 * share))));
        other = clamp(other, ivec2(0), textureSize(depths, 0) - 1);
        float otherDepth = texelFetch(depths, other, 0).r;
        vec3 offset = (pointAt(other, max(otherDepth, 1e-3 * depth)) - point) / reach;
        float squared = dot(offset, offset);
        float rise = dot(normal, offset) * inversesqrt(squared + 1e-5) - 0.12;
        hidden += otherDepth > 0.0 && rise > 0.0 && squared < 1.0 ? rise * (1.0 - squared) : 0.0;
        way = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688) * way;
    }
    pixel = vec2(1.0 - 3.2 * hidden / float(samples), depth);
}
