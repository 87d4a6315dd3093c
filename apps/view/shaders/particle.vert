// Each instance is a run of one spray's particles, and each particle is two triangles that face the eye.
layout(location = 0) in vec4 a_from;    // And the spray's age in seconds.
layout(location = 1) in vec4 a_normal;  // And its speed scale.
layout(location = 2) in vec4 a_color;   // And its size.
layout(location = 3) in uvec4 a_spray;  // Its seed, the run's first index, its count, and its kind.

uniform float u_gravity;

out vec2 v_place;
flat out vec4 v_color;
flat out uint v_haze;  // 0 for a drop; for haze, a number of its own.

// As `Particles::Kind` numbers them.
const uint drops = 0u, haze = 1u, cloud = 2u, fire = 3u;

const vec2 corners[6] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1));

// A drop is drawn over the way that it goes in part of a frame, and larger than it is, or it could not be seen.
vec3 place_drop(Drop drop, float age) {
    float landing = time_to_floor(a_from.xyz, drop, u_gravity);
    vec3 head = position_after(a_from.xyz, drop, min(age, landing), u_gravity);
    vec3 tail = position_after(a_from.xyz, drop, max(min(age, landing) - 0.007, 0.0), u_gravity);
    vec3 to_eye = u_eye.xyz - head;

    float radius = (0.0008 + 0.0052 * drop.size) * 1.5 * a_color.w + 0.0012;
    float least = 0.9 * u_eye.w * length(to_eye);
    v_color = vec4(a_color.rgb, age < landing ? min(radius / least, 1.0) : 0.0);
    radius = max(radius, least);

    vec3 across = normalize(cross(head - tail + vec3(1e-6, 1e-5, 0.0), to_eye));
    vec3 along = normalize(cross(to_eye, across));
    // The picture's own space has y toward the head.
    return (v_place.y > 0.0 ? head : tail) + (across * v_place.x + along * v_place.y) * radius;
}

vec3 place_haze(Drop drop, float age, uint kind) {
    float longest = kind == cloud ? 3.0 : kind == fire ? 0.4 : 0.15 + 4.5 * a_color.w;
    float life = (0.35 + 0.65 * unit_from(drop.bits)) * longest;
    float spent = min(age / life, 1.0);
    float travel = (1.0 - exp((kind == cloud ? -1.2 : -9.0) * age)) * a_color.w * (3.4 - 3.2 * sqrt(drop.size));
    if (kind != haze) travel *= 0.5;
    float rise = kind == haze ? -0.25 * age * age : 0.3 * a_color.w * age;
    vec3 center = a_from.xyz + normalize(drop.velocity) * travel + vec3(0.0, rise, 0.0);
    float radius = a_color.w * (0.22 + 0.78 * sqrt(spent));
    v_color = vec4(a_color.rgb, 0.34 * (1.0 - spent) * (1.0 - spent));
    if (kind == cloud) v_color.a = 0.55 * (1.0 - spent) * (1.0 - spent);
    if (kind == fire) v_color = vec4(a_color.rgb * mix(3.0, 0.3, sqrt(spent)), 1.0 - spent);
    v_haze = drop.bits | 1u;

    vec3 to_eye = normalize(u_eye.xyz - center);
    vec3 across = normalize(cross(vec3(0.0, 1.0, 0.0), to_eye));
    // It is drawn at its near side, so that what it came out of does not cut it in half.
    return center + (across * v_place.x + cross(to_eye, across) * v_place.y + to_eye * 0.7) * radius;
}

void main() {
    uint index = a_spray.y + uint(gl_VertexID / 6);
    Drop drop = launch(a_spray.x, index, a_normal.xyz, a_normal.w);
    v_place = corners[gl_VertexID % 6];
    v_haze = 0u;
    vec3 at = a_spray.w == drops ? place_drop(drop, a_from.w) : place_haze(drop, a_from.w, a_spray.w);
    gl_Position = index < a_spray.z && v_color.a > 0.0 ? u_projection * vec4(at, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
}
