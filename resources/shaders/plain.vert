#include "vertex.glsl"

flat out vec4 color;
out vec2 uv;
out vec2 secondUv;
out float vertexAlpha;

void main() {
    color = instanceColor;
    uv = vertexUv;
    secondUv = vertexSecondUv;
    vertexAlpha = vertexColor.a;
    gl_Position = clipFromEye * vec4(vec4(vertex, 1) * rows, 1);
}
