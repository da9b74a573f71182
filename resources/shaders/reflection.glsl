// A point of a surface, as light meets it.
struct Spot {
    vec3 position;
    vec3 toEye;
    vec3 face; // The normal of its triangle. Both normals are on the side of the eye.
    vec3 normal;
    float facing; // The cosine between the normal and the eye.
    vec3 diffuse;
    vec3 specular;    // Head on.
    float edgeOn;     // What that grows to.
    vec2 passing;     // The share of light that gets to the diffuse colour, head on and edge on.
    float roughness;
    vec3 sheen;
    float sheenRoughness;
};

// Both layers together, given the light that each would return if it were white. `fresnel` is 0 head on and 1 edge on.
vec3 layered(Spot spot, float fresnel, float matt, float glossy) {
    return spot.diffuse * (mix(spot.passing.x, spot.passing.y, fresnel) * matt)
         + mix(spot.specular, vec3(spot.edgeOn), fresnel) * glossy;
}

#ifdef SHEEN
// Roughly the share of an even light that a white sheen returns.
float sheenCover(Spot spot) {
    float grazing = 1.0 - min(spot.facing, 1.0);
    return mix(0.28 * spot.sheenRoughness * spot.sheenRoughness * spot.sheenRoughness, 0.7, grazing * grazing * grazing);
}

// The fibres take their share from what lies below them.
vec3 underSheen(Spot spot, vec3 below, float fibres) {
    return below * (1.0 - max(spot.sheen.r, max(spot.sheen.g, spot.sheen.b)) * sheenCover(spot)) + spot.sheen * fibres;
}
#endif

// The share of a light that reaches the eye, by glTF's model. A matt white surface that faces the light returns 1.
vec3 reflected(Spot spot, vec3 toLight) {
    vec3 halfway = unitOrZero(toLight + spot.toEye);
    float lit = clamp(dot(spot.normal, toLight), 0.0, 1.0);
    float aligned = clamp(dot(spot.normal, halfway), 0.0, 1.0);
    float alpha = spot.roughness * spot.roughness;
    float alpha2 = alpha * alpha;
    float spread = aligned * aligned * (alpha2 - 1.0) + 1.0;
    float hiding = (lit + sqrt(mix(lit * lit, 1.0, alpha2)))
                 * (spot.facing + sqrt(mix(spot.facing * spot.facing, 1.0, alpha2)));
    float grazing = 1.0 - clamp(dot(halfway, spot.toEye), 0.0, 1.0);
    vec3 share = layered(spot, grazing * grazing * grazing * grazing * grazing, 1.0, alpha2 / (spread * spread * hiding));
#ifdef SHEEN
    // The Charlie distribution, with the visibility term of Neubelt and Pettineo.
    float sharpness = 1.0 / (spot.sheenRoughness * spot.sheenRoughness);
    float fibres = (2.0 + sharpness) * pow(max(1.0 - aligned * aligned, 1e-6), 0.5 * sharpness);
    share = underSheen(spot, share, fibres / (8.0 * (lit + spot.facing - lit * spot.facing)));
#endif
    return lit * share;
}
