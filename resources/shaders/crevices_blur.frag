#include "crevices.glsl"

out vec2 pixel;

float gentler(float a, float b) {
    return abs(a) < abs(b) ? a : b;
}

void main() {
    vec2 block[9];
    for (int index = 0; index < 9; ++index)
        block[index] = creviceAt(ivec2(gl_FragCoord.xy) + ivec2(index % 3, index / 3) - 1);
    float depth = block[4].y;
    vec2 slope = vec2(gentler(block[5].y - depth, depth - block[3].y), gentler(block[7].y - depth, depth - block[1].y));
    vec2 sum = vec2(0);
    for (int index = 0; index < 9; ++index)
        sum += vec2(block[index].x, 1) * belongs(block[index], depth + dot(slope, vec2(index % 3, index / 3) - 1.0));
    pixel = vec2(max(sum.x / sum.y, 0.15), depth);
}
