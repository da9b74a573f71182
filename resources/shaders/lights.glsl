// In both lists, the lights that cast shadows come first.
uniform vec4 sunDirections[MOST_SUNS]; // Towards the sun.
uniform vec4 sunColors[MOST_SUNS];

uniform int lampCount;
uniform int shadowedLampCount;
uniform vec4 lampPlaces[MOST_LAMPS]; // w is one over the square of the range.
uniform vec4 lampAims[MOST_LAMPS];   // The cone's strength is the dot product with (the way the light goes, 1).
uniform vec4 lampColors[MOST_LAMPS];

vec3 fromSun(Spot spot, int sun) {
    return sunColors[sun].rgb * reflected(spot, sunDirections[sun].xyz);
}

vec3 fromSuns(Spot spot) {
    vec3 light = vec3(0);
#if SHADOWED_SUNS > 0
    light += fromSun(spot, 0) * sunlit(spot, 0);
#endif
#if SHADOWED_SUNS > 1
    light += fromSun(spot, 1) * sunlit(spot, 1);
#endif
    for (int sun = SHADOWED_SUNS; sun < SUNS; ++sun)
        light += fromSun(spot, sun);
    return light;
}

vec3 fromLamp(Spot spot, int lamp) {
    vec3 offset = lampPlaces[lamp].xyz - spot.position;
    float squared = max(dot(offset, offset), 1e-8);
    vec3 toLight = offset * inversesqrt(squared);
    float cone = clamp(dot(lampAims[lamp], vec4(-toLight, 1)), 0.0, 1.0);
    float far = squared * lampPlaces[lamp].w;
    return lampColors[lamp].rgb * (cone * cone * max(1.0 - far * far, 0.0) / squared) * reflected(spot, toLight);
}

vec3 fromLamps(Spot spot) {
    vec3 light = vec3(0);
#ifdef SHADOWED_LAMPS
    for (int lamp = 0; lamp < shadowedLampCount; ++lamp)
        light += fromLamp(spot, lamp) * lamplit(spot, lamp, lampPlaces[lamp].xyz);
#endif
#ifdef LAMPS
    for (int lamp = shadowedLampCount; lamp < lampCount; ++lamp)
        light += fromLamp(spot, lamp);
#endif
    return light;
}
