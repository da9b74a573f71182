#include "vertex.glsl"
#include "color.glsl"

out vec3 position; // Relative to the eye.
out vec3 normal;
out vec2 uv;
out vec2 secondUv;
out vec4 paint;
flat out vec4 color;

void main() {
    position = vec4(vertex, 1) * rows;
    // The cofactors turn normals under any scale, and inside out under a mirror.
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    vec3 turned = vertexNormal * mat3(cross(y, z), cross(z, x), cross(x, y));
    float size = max(max(abs(turned.x), abs(turned.y)), abs(turned.z));
    normal = size > 0.0 ? normalize(turned / (dot(x, cross(y, z)) < 0.0 ? -size : size)) : vec3(0);
    uv = vertexUv;
    secondUv = vertexSecondUv;
    paint = vertexColor;
    color = vec4(linearFromSrgb(instanceColor.rgb), instanceColor.a);
    gl_Position = clipFromEye * vec4(position, 1);
}
