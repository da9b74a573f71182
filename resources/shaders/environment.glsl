uniform vec3 environment; // The colour and strength of the light from all around.

// What a matt surface gathers: more from above than from below.
float gathered(vec3 normal) {
    return 0.8 + 0.3 * normal.y;
}

// An upright rectangle of light, whose size is given at a distance of 1.
float softBox(vec3 direction, vec3 centre, vec2 halfSize, float blur) {
    vec3 ahead = normalize(centre), right = normalize(cross(ahead, vec3(0, 1, 0)));
    vec2 at = abs(vec2(dot(direction, right), dot(direction, cross(right, ahead)))) / max(dot(direction, ahead), 1e-3);
    vec2 cover = 1.0 - smoothstep(halfSize - blur, halfSize + blur, at);
    return cover.x * cover.y;
}

// A round patch of light that fades over about `width` radians.
float glow(vec3 direction, vec3 centre, float width) {
    float falloff = 1.0 + (1.0 - dot(normalize(direction), normalize(centre))) / (2.0 * width * width);
    return 1.0 / (falloff * falloff);
}

// A photographer's studio, as a surface of that roughness mirrors it.
float mirrored(vec3 direction, float roughness) {
#ifdef GLOSSY
    float blur = 0.02 + 3.2 * roughness * roughness;
    // The floor gleams below the tall lights, which gives upright metal its streaks.
    vec3 level = vec3(direction.x, 0.15 * direction.y, direction.z);
    float ground = 0.3 + 0.25 * (1.0 + direction.y)
                 + (1.0 + direction.y) * (1.9 * glow(level, vec3(1, 0, 0.25), 0.1 + 0.5 * blur)
                                          + 1.5 * glow(level, vec3(-1, 0, -0.25), 0.16 + 0.5 * blur)
                                          + 1.3 * glow(level, vec3(-0.25, 0, 1), 0.22 + 0.5 * blur));
    float walls = 0.14 + 0.6 * abs(direction.y) + 0.8 * glow(direction, vec3(-0.5, 0.55, -0.85), 0.5);
    float studio = mix(ground, walls, smoothstep(-blur, blur, direction.y))
                 + 4.5 * softBox(direction, vec3(-0.45, 1.0, 0.55), vec2(0.42, 0.32), blur)
                 + 3.0 * softBox(direction, vec3(1.0, 0.45, 0.25), vec2(0.16, 0.34), blur)
                 + 2.2 * softBox(direction, vec3(-1.0, 0.4, -0.25), vec2(0.14, 0.3), blur)
                 + 1.6 * softBox(direction, vec3(-0.1, 0.7, -1.0), vec2(0.6, 0.14), blur);
    return mix(studio, gathered(direction), smoothstep(0.35, GLOSSY_BELOW, roughness));
#else
    return gathered(direction);
#endif
}

vec3 fromEnvironment(Spot spot) {
    // Rough surfaces brighten less towards their edges, and mirror a direction nearer to their normal.
    float grazing = 1.0 - spot.facing;
    float fresnel = grazing * grazing * grazing * grazing * grazing * (1.0 - spot.roughness) * (1.0 - spot.roughness);
    vec3 mirror = mix(reflect(-spot.toEye, spot.normal), spot.normal, 0.9 * spot.roughness * spot.roughness);
    vec3 share = layered(spot, fresnel, gathered(spot.normal), mirrored(unitOr(mirror, spot.normal), spot.roughness));
#ifdef SHEEN
    share = underSheen(spot, share, sheenCover(spot) * gathered(spot.normal));
#endif
    return environment * share;
}
