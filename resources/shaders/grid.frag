in vec2 screen;

uniform vec3 eye;
uniform vec3 eyeInTile; // The eye modulo a hundred cells, which a float holds precisely.
uniform vec3 right;
uniform vec3 up;
uniform vec3 forward;
uniform float cell;
uniform float coarseness; // From 0 to 1, on the way to cells ten times as large.
uniform float reach;
uniform vec3 lineColor;

out vec4 pixel;

const int axis = AXIS; // The grid's normal.
const bool orthographic = bool(ORTHOGRAPHIC);

vec2 inPlane(vec3 point) {
    return axis == 0 ? point.zy : axis == 1 ? point.xz : point.xy;
}

float lines(vec2 at, vec2 perPixel, float spacing) {
    vec2 pixelsAway = abs(fract(at / spacing + 0.5) - 0.5) * spacing / perPixel;
    vec2 cover = (1.0 - min(pixelsAway, 1.0)) * (1.0 - smoothstep(0.08, 0.4, perPixel / spacing));
    return max(cover.x, cover.y);
}

void main() {
    vec3 across = screen.x * right + screen.y * up;
    vec3 origin = orthographic ? across : vec3(0);
    vec3 direction = orthographic ? forward : forward + across;
    // A pixel on the horizon is clipped away, but its neighbours' derivatives still use it.
    float slope = direction[axis] < 0.0 ? min(direction[axis], -1e-9) : max(direction[axis], 1e-9);
    float along = -(eye[axis] + origin[axis]) / slope;
    vec3 position = origin + along * direction;

    vec2 at = inPlane(position + eyeInTile);
    vec2 perPixel = max(fwidth(inPlane(position)), 1e-9 * cell);
    float alpha = max(0.2 * (1.0 - coarseness) * lines(at, perPixel, cell),
                      max(mix(0.36, 0.2, coarseness) * lines(at, perPixel, 10.0 * cell), 0.36 * lines(at, perPixel, 100.0 * cell)));

    const vec3 red = vec3(0.9, 0.33, 0.33), green = vec3(0.45, 0.75, 0.28), blue = vec3(0.3, 0.53, 0.95);
    vec2 onAxis = 1.0 - min(abs(inPlane(position + eye)) / (1.2 * perPixel), 1.0);
    vec3 color = mix(mix(lineColor, axis == 1 ? blue : green, sqrt(onAxis.x)), axis == 0 ? blue : red, sqrt(onAxis.y));
    alpha = max(alpha, 0.7 * max(onAxis.x, onAxis.y));
    if (!orthographic)
        alpha *= 1.0 - smoothstep(0.2 * reach, reach, length(position));
    pixel = alpha > 0.004 ? vec4(color, alpha) : vec4(0);
}
