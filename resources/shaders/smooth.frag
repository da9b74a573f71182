uniform sampler2D image;
out vec4 pixel;

float brightness(vec4 color) {
    return color.r + 2.0 * color.g + color.b + color.a;
}

// Blurs along edges and not across them, in the manner of FXAA.
void main() {
    vec2 texel = 1.0 / vec2(textureSize(image, 0));
    vec2 at = gl_FragCoord.xy * texel;
    float lowLeft = brightness(texture(image, at + vec2(-0.5, -0.5) * texel));
    float lowRight = brightness(texture(image, at + vec2(0.5, -0.5) * texel));
    float highLeft = brightness(texture(image, at + vec2(-0.5, 0.5) * texel));
    float highRight = brightness(texture(image, at + vec2(0.5, 0.5) * texel));
    vec2 along = vec2(lowLeft + lowRight - highLeft - highRight, lowRight + highRight - lowLeft - highLeft);
    float contrast = max(abs(along.x), abs(along.y));
    if (contrast < 0.2)
        discard;
    vec2 reach = along / contrast * texel;
    pixel = 0.5 * (texture(image, at + 0.8 * reach) + texture(image, at - 0.8 * reach));
}
