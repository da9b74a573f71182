#version 330 core

flat in vec4 color;
uniform float opacity;
out vec4 pixel;

void main() {
    pixel = vec4(color.rgb, color.a * opacity);
}
