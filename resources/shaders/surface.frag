#version 330 core

const int mostLights = 8;

in vec3 position;
in vec3 normal;
in vec2 uv;
flat in vec4 color;

uniform vec3 parallelView; // Zero in perspective.
uniform vec3 ambient;
uniform int lightCount;
uniform vec4 lightPositions[mostLights];
uniform vec4 lightDirections[mostLights];
uniform vec4 lightColors[mostLights];
uniform mat4 shadowClipFromEye;
uniform float shadowTexel; // In metres; zero without shadows.
uniform sampler2DShadow shadowMap;
uniform bool edged; // Darkens the border of each face, which tells touching boxes apart.
uniform bool textured;
uniform sampler2D image;

out vec4 pixel;

float sunlight(vec3 face) {
    vec3 lifted = position + (1.8 * face - lightDirections[0].xyz) * shadowTexel;
    vec3 at = (shadowClipFromEye * vec4(lifted, 1)).xyz * 0.5 + 0.5;
    vec2 spread = 0.6 / vec2(textureSize(shadowMap, 0));
    float lit = texture(shadowMap, at + vec3(spread.x, spread.y, 0)) + texture(shadowMap, at + vec3(-spread.x, spread.y, 0))
              + texture(shadowMap, at - vec3(spread.x, spread.y, 0)) + texture(shadowMap, at - vec3(-spread.x, spread.y, 0));
    bool isCovered = all(lessThan(abs(at.xy - 0.5), vec2(0.5)));
    return isCovered ? lit / 4.0 : 1.0;
}

// Leaves all but the brightest fifth as it is.
vec3 rollOff(vec3 light) {
    vec3 excess = max(light - 0.8, 0.0);
    return min(light, 0.8) + 0.2 * excess / (excess + 0.2);
}

void main() {
    vec3 toEye = -normalize(parallelView == vec3(0) ? position : parallelView);
    vec3 face = normalize(cross(normalize(dFdx(position)), normalize(dFdy(position))));
    vec3 n = dot(normal, normal) > 1e-6 ? normalize(normal) : face;
    n = dot(n, face) < 0.0 ? -n : n;

    vec3 albedo = pow(color.rgb, vec3(2.2));
    if (textured)
        albedo *= texture(image, uv).rgb;
    if (edged) {
        vec2 perPixel = max(fwidth(uv), 1e-9);
        vec2 cover = (1.0 - min(min(uv, 1.0 - uv) / (1.2 * perPixel), 1.0)) * (1.0 - smoothstep(0.1, 0.4, perPixel));
        albedo *= 1.0 - 0.5 * max(cover.x, cover.y);
    }

    vec3 light = albedo * ambient * (0.8 + 0.3 * n.y);
    for (int i = 0; i < lightCount; ++i) {
        vec3 toLight = -lightDirections[i].xyz;
        float strength = i == 0 && shadowTexel > 0.0 ? sunlight(face) : 1.0;
        if (lightPositions[i].w > 0.0) {
            vec3 offset = lightPositions[i].xyz - position;
            float cone = lightDirections[i].w;
            strength = smoothstep(cone, mix(cone, 1.0, 0.2), dot(normalize(offset), toLight)) / max(dot(offset, offset), 1e-4);
            toLight = normalize(offset);
        }
        float gloss = 0.12 * pow(max(dot(n, normalize(toLight + toEye)), 0.0), 40.0);
        light += (albedo + gloss) * lightColors[i].rgb * strength * max(dot(n, toLight), 0.0);
    }
    pixel = vec4(pow(rollOff(light), vec3(1.0 / 2.2)), color.a);
}
