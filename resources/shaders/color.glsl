vec3 linearFromSrgb(vec3 color) {
    return mix(color / 12.92, pow((max(color, 0.0) + 0.055) / 1.055, vec3(2.4)), greaterThan(color, vec3(0.04045)));
}

// Three square roots follow the power of 1 / 2.4 to a fortieth of a level, at a fraction of its cost in software.
vec3 srgbFromLinear(vec3 light) {
    light = clamp(light, 0.0, 1.0);
    vec3 second = sqrt(light), fourth = sqrt(second), eighth = sqrt(fourth);
    vec3 curved = 0.645074 * second + 0.709063 * fourth - 0.335612 * eighth - 0.018526 * light;
    return mix(12.92 * light, curved, greaterThan(light, vec3(0.0031308)));
}

// The shoulder of Khronos PBR Neutral: dimmer colours stay as they are, and brighter ones keep their hue.
vec3 neutral(vec3 light) {
    const float knee = 0.76, room = 1.0 - knee;
    float peak = max(max(light.r, light.g), max(light.b, knee));
    float shown = 1.0 - room * room / (peak + room - knee);
    return mix(vec3(shown), light * (shown / peak), 1.0 / (1.0 + 0.15 * (peak - shown)));
}

// Narkowicz's fit of the ACES curve.
vec3 filmic(vec3 light) {
    light *= 0.7;
    return light * (2.51 * light + 0.03) / (light * (2.43 * light + 0.59) + 0.14);
}

vec3 clipped(vec3 light) {
    return light;
}
