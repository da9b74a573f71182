// Both vary linearly across the screen, and are given as factors of x, y and 1.
uniform vec3 depth;
uniform vec3 withinReach;

out vec2 screen; // From -1 to 1.

void main() {
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(screen, dot(depth, vec3(screen, 1)), 1);
    gl_ClipDistance[0] = dot(withinReach, vec3(screen, 1));
}
