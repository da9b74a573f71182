uniform mat4 sunFromEye[MOST_SHADOWED_SUNS];
// Cubes in a sun's axes, smallest first: centre, and 1 / side.
uniform vec4 cascades[MOST_SHADOWED_SUNS * MOST_CASCADES];
uniform int cascadeCount;
uniform float sunTexel;
uniform sampler2DArrayShadow sunShadows;
uniform sampler2DArray sunDepths; // The same maps, to read instead of compare.

uniform mat4 lampClipFromEye[MOST_LAMP_MAPS];
uniform vec4 lampMaps[MOST_LAMP_MAPS]; // For a lamp: its first map, 1 if it has six, and the map's width at 1 m.
uniform float lampTexel;
uniform sampler2DArrayShadow lampShadows;

// The tangent of a sun's apparent radius, and the widest half-shadow as a share of a map.
const float sunSize = 0.035;
const float widestBlur = 0.01;

const mat2 goldenTurn = mat2(-0.7373688, 0.6754903, -0.6754903, -0.7373688);

// A unit vector that differs between neighbouring pixels, so that few samples leave a fine grain instead of bands.
vec2 scatter() {
    float angle = 6.2831853 * fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    return vec2(cos(angle), sin(angle));
}

// `at` is the place in the map, its layer and the depth. `slope` is how the surface's depth changes across the map.
// It gives its own derivatives, since it may run for a pixel and not for its neighbours.
float compared(sampler2DArrayShadow maps, vec4 at, vec2 slope, vec2 offset) {
    return textureGrad(maps, at + vec4(offset, 0, dot(slope, offset)), vec2(0), vec2(0));
}

float litInSquare(sampler2DArrayShadow maps, vec4 at, vec2 slope, float reach) {
    return 0.25 * (compared(maps, at, slope, vec2(reach, reach)) + compared(maps, at, slope, vec2(-reach, reach))
                   + compared(maps, at, slope, vec2(reach, -reach)) + compared(maps, at, slope, vec2(-reach, -reach)));
}

float litInDisc(sampler2DArrayShadow maps, vec4 at, vec2 slope, float radius, vec2 way, int samples) {
    float lit = 0.0;
    for (int index = 0; index < samples; ++index, way = goldenTurn * way)
        lit += compared(maps, at, slope, way * radius * sqrt((float(index) + 0.5) / float(samples)));
    return lit / float(samples);
}

// A shadow grows softer with the distance from what casts it.
float softlyLit(vec4 at, vec2 slope) {
    const int probes = 8;
    vec2 way = scatter();
    float blocked = 0.0, gaps = 0.0;
    for (int index = 0; index < probes; ++index, way = goldenTurn * way) {
        vec2 offset = way * widestBlur * sqrt(float(index) / float(probes - 1));
        float gap = at.w + dot(slope, offset) - textureLod(sunDepths, vec3(at.xy + offset, at.z), 0.0).r;
        blocked += gap > 0.0 ? 1.0 : 0.0;
        gaps += max(gap, 0.0);
    }
    float lit = 1.0;
    if (blocked > 0.0)
        lit = litInDisc(sunShadows, at, slope, clamp(sunSize * gaps / blocked, 1.1 * sunTexel, widestBlur), way, 14);
    return lit;
}

float sunlit(Spot spot, int sun) {
    vec3 place = mat3(sunFromEye[sun]) * spot.position;
    vec3 face = mat3(sunFromEye[sun]) * spot.face;
    vec4 at = vec4(0);
    for (int cascade = MOST_CASCADES - 1; cascade >= 0; --cascade) {
        vec4 cube = cascades[sun * MOST_CASCADES + cascade];
        vec3 inside = (place - cube.xyz) * cube.w;
        if (cascade == MOST_CASCADES - 1 || all(lessThan(abs(inside), vec3(0.49))))
            at = vec4(inside, sun * cascadeCount + min(cascade, cascadeCount - 1));
    }
    vec3 lifted = at.xyz + 1.1 * sunTexel * face;
    at = vec4(0.5 + lifted.xy, at.w, 0.5 - lifted.z - 0.7 * sunTexel);
    vec2 slope = face.xy / max(face.z, 0.15);
#ifdef QUICK
    return litInSquare(sunShadows, at, slope, 0.55 * sunTexel);
#else
    return softlyLit(at, slope);
#endif
}

float lamplit(Spot spot, int lamp, vec3 lampPlace) {
#ifdef QUICK
    const float blur = 1.0; // In texels.
#else
    const float blur = 4.0;
#endif
    vec3 away = spot.position - lampPlace;
    float texel = lampMaps[lamp].z * lampTexel * length(away);
    away += texel * ((blur + 1.0) * spot.face - unitOrZero(away));
    vec3 size = abs(away);
    int axis = size.x > max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    int map = int(lampMaps[lamp].x) + int(lampMaps[lamp].y) * (2 * axis + int(away[axis] < 0.0));
    vec4 clip = lampClipFromEye[map] * vec4(lampPlace + away, 1);
    vec3 place = clip.xyz / max(clip.w, 1e-12) * 0.5 + 0.5;
    vec4 at = vec4(place.xy, map, place.z);
#ifdef QUICK
    return litInSquare(lampShadows, at, vec2(0), 0.6 * blur * lampTexel);
#else
    return litInDisc(lampShadows, at, vec2(0), blur * lampTexel, scatter(), 12);
#endif
}
