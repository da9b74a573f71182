// A map's macro is its number, if the surface has that map.
in vec2 uv;
in vec2 secondUv;

uniform vec4 mapAxes[MOST_MAPS];
uniform vec4 mapOrigins[MOST_MAPS]; // z is 1 for a map on the second UVs.

vec2 uvOf(int map) {
#ifdef LAID_OUT
    return mat2(mapAxes[map]) * (mapOrigins[map].z > 0.5 ? secondUv : uv) + mapOrigins[map].xy;
#else
    return uv;
#endif
}
