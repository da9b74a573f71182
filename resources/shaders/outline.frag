#version 330 core

in vec2 screen;
uniform sampler2D mask;
uniform float width; // In pixels.
out vec4 pixel;

void main() {
    vec2 at = screen * 0.5 + 0.5;
    vec2 reach = width / vec2(textureSize(mask, 0));
    float around = texture(mask, at + reach).a + texture(mask, at - reach).a
                 + texture(mask, at + vec2(reach.x, -reach.y)).a + texture(mask, at - vec2(reach.x, -reach.y)).a;
    pixel = vec4(1.0, 0.66, 0.2, min(1.2 * around, 1.0) * (1.0 - texture(mask, at).a));
}
