#version 330 core

out vec2 screen; // From -1 to 1.

// One triangle that covers the screen, at the far plane.
void main() {
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(screen, 1, 1);
}
