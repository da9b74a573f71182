// At half the image's size: the share of ambient light that arrives, and the depth.
uniform sampler2D crevices;
uniform vec2 creviceScale;   // Its texels to a pixel of the image.
uniform vec2 depthTolerance; // Relative and absolute.

vec2 creviceAt(ivec2 texel) {
    return texelFetch(crevices, clamp(texel, ivec2(0), textureSize(crevices, 0) - 1), 0).xy;
}

// 1 if a texel has the depth that the surface should have there, and 0 if it is of another surface.
float belongs(vec2 crevice, float depth) {
    float tolerance = depthTolerance.x * abs(depth) + depthTolerance.y;
    return 1.0 - min(abs(crevice.y - depth), tolerance) / tolerance;
}

// Of the fragment that is being shaded.
float openness() {
    vec2 at = gl_FragCoord.xy * creviceScale - 0.5;
    vec2 slope = vec2(dFdx(gl_FragCoord.z), dFdy(gl_FragCoord.z)) / creviceScale;
    vec2 sum = vec2(0.85, 1) * 1e-3;
    for (int corner = 0; corner < 4; ++corner) {
        vec2 texel = floor(at) + vec2(corner & 1, corner >> 1);
        vec2 crevice = creviceAt(ivec2(texel));
        vec2 share = 1.05 - abs(texel - at);
        sum += vec2(crevice.x, 1) * share.x * share.y * belongs(crevice, gl_FragCoord.z + dot(slope, texel - at));
    }
    return sum.x / sum.y;
}
