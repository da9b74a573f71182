// What `normalize` makes of zero is not defined.
vec3 unitOrZero(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-36));
}

vec3 unitOr(vec3 vector, vec3 fallback) {
    return dot(vector, vector) > 1e-36 ? unitOrZero(vector) : fallback;
}
