in vec2 screen;
uniform sampler2D mask;
uniform float width; // In pixels.
out vec4 pixel;

float coverAround(vec2 at, vec2 a, vec2 b) {
    return min(1.2 * (texture(mask, at + a).a + texture(mask, at - a).a + texture(mask, at + b).a + texture(mask, at - b).a), 1.0);
}

// A dark rim keeps the line readable against its own colour.
void main() {
    vec2 at = screen * 0.5 + 0.5;
    vec2 reach = width / vec2(textureSize(mask, 0));
    float line = coverAround(at, reach, vec2(reach.x, -reach.y));
    float rim = 0.45 * coverAround(at, vec2(2.2 * reach.x, 0), vec2(0, 2.2 * reach.y));
    pixel = vec4(vec3(1.0, 0.72, 0.18) * line, max(line, rim) * (1.0 - texture(mask, at).a));
}
