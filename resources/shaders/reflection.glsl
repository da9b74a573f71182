// A point of a surface, as light meets it.
struct Spot {
    vec3 position;
    vec3 toEye;
    vec3 face; // The normal of its triangle. Both normals are on the side of the eye.
    vec3 normal;
    float facing; // The cosine between the normal and the eye.
    vec3 diffuse;
    vec3 specular; // Head on.
    float roughness;
};

// The share of a light that reaches the eye, by glTF's model. A matt white surface that faces the light returns 1.
vec3 reflected(Spot spot, vec3 toLight) {
    vec3 halfway = normalize(toLight + spot.toEye);
    float lit = max(dot(spot.normal, toLight), 0.0);
    float aligned = max(dot(spot.normal, halfway), 0.0);
    float alpha = spot.roughness * spot.roughness;
    float alpha2 = alpha * alpha;
    float spread = aligned * aligned * (alpha2 - 1.0) + 1.0;
    float hiding = (lit + sqrt(mix(lit * lit, 1.0, alpha2)))
                 * (spot.facing + sqrt(mix(spot.facing * spot.facing, 1.0, alpha2)));
    float grazing = 1.0 - clamp(dot(halfway, spot.toEye), 0.0, 1.0);
    float fresnel = grazing * grazing * grazing * grazing * grazing;
    return lit * (spot.diffuse * (0.96 * (1.0 - fresnel))
                  + mix(spot.specular, vec3(1), fresnel) * (alpha2 / (spread * spread * hiding)));
}
