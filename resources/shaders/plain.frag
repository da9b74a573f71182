#ifdef COLOR_MAP
#include "maps.glsl"
#endif

flat in vec4 color;
in float vertexAlpha;

uniform float opacity;
uniform float cutoff;
uniform sampler2D colorMap;

out vec4 pixel;

void main() {
#ifdef CUTOUT
    float alpha = 1.0;
#ifdef COLOR_MAP
    alpha *= texture(colorMap, uvOf(COLOR_MAP)).a;
#endif
#ifdef VERTEX_COLORS
    alpha *= vertexAlpha;
#endif
    if (alpha < cutoff)
        discard;
#endif
    pixel = vec4(color.rgb, color.a * opacity);
}
