// Stains and pools, seen from above, as the library's own structs give them.
layout(location = 0) in vec3 a_at;
layout(location = 1) in float a_radius;
layout(location = 2) in uint a_seed;
#ifdef STAINS
layout(location = 3) in vec3 a_along;
layout(location = 4) in float a_aspect;
#endif

out vec2 v_place;  // In radii.
flat out float v_radius;
flat out uint v_seed;

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
#ifdef STAINS
    v_place = 2.0 * corner;
    float slim = sqrt(a_aspect);
    vec2 offset = a_along.xz * v_place.x / slim + vec2(-a_along.z, a_along.x) * v_place.y * slim;
#else
    v_place = 1.25 * corner;
    vec2 offset = v_place;
#endif
    v_radius = a_radius;
    v_seed = a_seed;
    gl_Position = vec4((a_at.xz + offset * a_radius) / floor_reach, 0.0, 1.0);
}
