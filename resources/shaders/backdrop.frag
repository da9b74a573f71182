in vec2 screen;
uniform vec3 top;
uniform vec3 bottom;
out vec4 pixel;

void main() {
    pixel = vec4(mix(bottom, top, screen.y * 0.5 + 0.5), 1);
}
