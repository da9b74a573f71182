layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertexNormal;
layout(location = 2) in vec2 vertexUv;
layout(location = 3) in vec2 vertexSecondUv;
layout(location = 4) in vec4 vertexColor;
layout(location = 5) in mat3x4 rows;
layout(location = 8) in vec4 instanceColor;

uniform mat4 clipFromEye;

invariant gl_Position;
