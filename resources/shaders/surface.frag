// Each feature of a material or of the lighting is a macro, so that a surface pays only for what it has.
#include "color.glsl"
#include "vectors.glsl"
#include "maps.glsl"
#include "reflection.glsl"
#include "shadows.glsl"
#include "lights.glsl"
#include "environment.glsl"
#include "crevices.glsl"

in vec3 position;
in vec3 normal;
in vec4 paint;
flat in vec4 color;

uniform vec3 parallelView; // Zero in perspective.
uniform float exposure;
uniform float metallic;
uniform float roughness;
uniform vec3 reflectance;
uniform float specular;
uniform vec3 sheen;
uniform float sheenRoughness;
uniform vec3 emissive;
uniform float cutoff;
uniform float normalScale;
uniform float occlusionStrength;
uniform sampler2D colorMap;
uniform sampler2D metallicRoughnessMap;
uniform sampler2D normalMap;
uniform sampler2D emissiveMap;
uniform sampler2D occlusionMap;
uniform sampler2D specularMap;
uniform sampler2D specularTintMap;
uniform sampler2D sheenMap;
uniform sampler2D sheenRoughnessMap;

out vec4 pixel;

vec4 colorTexel(vec2 at) {
#ifdef OWN_ANISOTROPY
    // One or four sharper samples along the pixel's longer side on the image.
    vec2 size = vec2(textureSize(colorMap, 0));
    vec2 stepAcross = dFdx(at), stepUp = dFdy(at);
    float across = length(stepAcross * size), up = length(stepUp * size);
    float longer = max(max(across, up), 1e-9), narrow = max(min(across, up), max(longer / 4.0, 1.0));
    vec2 span = (across > up ? stepAcross : stepUp) * max(1.0 - narrow / longer, 0.0);
    float level = log2(narrow) - 0.01; // Below zero, it counts as enlarged.
    vec4 sum = vec4(0);
    int samples = longer > 1.4 * narrow ? 4 : 1;
    for (int index = 0; index < samples; ++index)
        sum += textureLod(colorMap, at + span * (float(index) - 0.5 * float(samples - 1)) / 3.0, level);
    return sum / float(samples);
#else
    return texture(colorMap, at);
#endif
}

// The tangents come from how position and UVs change across the screen, so any mirroring of either is followed.
vec3 bumped(vec3 outward, vec2 at) {
    vec3 bump = (texture(normalMap, at).xyz * 2.0 - 1.0) * vec3(normalScale, normalScale, 1);
    vec3 across = dFdx(position), up = dFdy(position);
    vec2 uvAcross = dFdx(at), uvUp = dFdy(at);
    float handedness = sign(uvAcross.x * uvUp.y - uvAcross.y * uvUp.x);
    vec3 alongU = handedness * (across * uvUp.y - up * uvAcross.y);
    vec3 alongV = handedness * (up * uvAcross.x - across * uvUp.x);
    vec3 tangent = unitOrZero(alongU - outward * dot(outward, alongU));
    vec3 bitangent = cross(outward, tangent);
    bitangent *= -sign(dot(bitangent, alongV));
    return normalize(bump.x * tangent + bump.y * bitangent + max(bump.z, 1e-3) * outward);
}

// How much of the pixel the border of a box's face covers. It tells touching boxes apart.
float border() {
    vec2 perPixel = max(fwidth(uv), 1e-9);
    vec2 cover = (1.0 - min(min(uv, 1.0 - uv) / (1.2 * perPixel), 1.0)) * (1.0 - smoothstep(0.1, 0.4, perPixel));
    return max(cover.x, cover.y);
}

// Sets all that the material decides.
void coat(inout Spot spot, vec3 albedo) {
    vec2 finish = vec2(metallic, roughness);
#ifdef METALLIC_ROUGHNESS_MAP
    finish *= texture(metallicRoughnessMap, uvOf(METALLIC_ROUGHNESS_MAP)).bg;
#endif
    vec4 gloss = vec4(reflectance, specular);
#ifdef SPECULAR_TINT_MAP
    gloss.rgb *= texture(specularTintMap, uvOf(SPECULAR_TINT_MAP)).rgb;
#endif
#ifdef SPECULAR_MAP
    gloss.a *= texture(specularMap, uvOf(SPECULAR_MAP)).a;
#endif
    gloss.rgb = min(gloss.rgb, 1.0) * gloss.a;
    spot.diffuse = albedo * (1.0 - finish.x);
    spot.specular = mix(gloss.rgb, albedo, finish.x);
    spot.edgeOn = mix(gloss.a, 1.0, finish.x);
    spot.passing = 1.0 - vec2(max(gloss.r, max(gloss.g, gloss.b)), gloss.a);
    spot.roughness = finish.y;
#ifdef GLOSSY
    // A highlight is kept as wide as a pixel, or it would sparkle.
    vec3 turning = fwidth(spot.normal);
    spot.roughness = sqrt(sqrt(pow(max(finish.y, 0.06), 4.0) + min(0.1 * dot(turning, turning), 0.03)));
#endif

    vec4 fibres = vec4(sheen, sheenRoughness);
#ifdef SHEEN_MAP
    fibres.rgb *= texture(sheenMap, uvOf(SHEEN_MAP)).rgb;
#endif
#ifdef SHEEN_ROUGHNESS_MAP
    fibres.a *= texture(sheenRoughnessMap, uvOf(SHEEN_ROUGHNESS_MAP)).a;
#endif
    spot.sheen = fibres.rgb;
    spot.sheenRoughness = max(fibres.a, 0.15);
}

Spot spotOf(vec3 albedo) {
    Spot spot;
    spot.position = position;
    spot.toEye = -unitOr(parallelView == vec3(0) ? position : parallelView, vec3(0, 0, -1));
    spot.face = unitOr(cross(unitOrZero(dFdx(position)), unitOrZero(dFdy(position))), spot.toEye);
#ifdef NORMALS
    vec3 outward = dot(normal, normal) > 1e-6 ? unitOrZero(normal) : spot.face;
#else
    vec3 outward = gl_FrontFacing ? spot.face : -spot.face;
#endif
    float side = dot(outward, spot.face) < 0.0 ? -1.0 : 1.0;
#ifdef NORMAL_MAP
    outward = bumped(outward, uvOf(NORMAL_MAP));
#endif
    spot.normal = side * outward;
    spot.facing = max(dot(spot.normal, spot.toEye), 1e-3);
    coat(spot, albedo);
    return spot;
}

vec3 lightLeaving(Spot spot) {
    vec3 light = fromEnvironment(spot);
#ifdef CREVICES
    light *= openness();
#endif
#ifdef OCCLUSION_MAP
    light *= mix(1.0, texture(occlusionMap, uvOf(OCCLUSION_MAP)).r, occlusionStrength);
#endif
    light += fromSuns(spot) + fromLamps(spot);
#ifdef EMISSIVE_MAP
    return light + emissive * texture(emissiveMap, uvOf(EMISSIVE_MAP)).rgb;
#else
    return light + emissive;
#endif
}

void main() {
    vec4 base = vec4(color.rgb, 1);
#ifdef COLOR_MAP
    base *= colorTexel(uvOf(COLOR_MAP));
#endif
#ifdef VERTEX_COLORS
    base *= paint;
#endif
#ifdef BLENDED
    pixel.a = color.a * base.a;
#else
    pixel.a = color.a;
#endif

#if defined(UNLIT)
    pixel.rgb = srgbFromLinear(base.rgb);
#elif defined(X_RAY)
    float rim = 1.0 - spotOf(base.rgb).facing;
    rim *= rim;
#ifdef BORDERED
    rim = max(0.2 * rim, border());
#endif
    pixel = vec4(srgbFromLinear(base.rgb), pixel.a * mix(0.14, 0.8, rim));
#else
#ifdef BORDERED
    base.rgb *= 1.0 - 0.45 * border();
#endif
    pixel.rgb = srgbFromLinear(TONE_MAPPING(min(exposure * lightLeaving(spotOf(base.rgb)), 1e4)));
#endif

#ifdef CUTOUT
    if (base.a < cutoff)
        discard;
#endif
#ifdef POINTS
    if (distance(gl_PointCoord, vec2(0.5)) > 0.52)
        discard;
#endif
}
