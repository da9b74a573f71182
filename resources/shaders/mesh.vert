#version 330 core

layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in mat3x4 rows;
layout(location = 6) in vec4 instanceColor;

uniform mat4 clipFromEye;

out vec3 position; // Relative to the eye.
out vec3 normal;
out vec2 uv;
flat out vec4 color;

void main() {
    position = vec4(vertex, 1) * rows;
    // The cofactors turn normals under any scale. Their sign is settled per fragment.
    vec3 x = rows[0].xyz, y = rows[1].xyz, z = rows[2].xyz;
    vec3 turned = vertexNormal * mat3(cross(y, z), cross(z, x), cross(x, y));
    float size = max(max(abs(turned.x), abs(turned.y)), abs(turned.z));
    normal = size > 0.0 ? normalize(turned / size) : vec3(0);
    uv = vertexUv;
    color = instanceColor;
    gl_Position = clipFromEye * vec4(position, 1);
}
