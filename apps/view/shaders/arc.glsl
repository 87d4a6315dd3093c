// A drop's flight, from the same hash and by the same rules as the library's: see "Spatter" in docs/effects.md.
uint permute(uint x) {
    uint state = 747796405u * x + 2891336453u;
    uint word = 277803737u * ((state >> ((state >> 28u) + 4u)) ^ state);
    return (word >> 22u) ^ word;
}

float unit_from(uint bits) {
    return float(bits >> 8u) / 16777216.0;
}

struct Drop {
    vec3 velocity;
    float size;  // 0 for the smallest and fastest, up to 1.
    uint bits;
};

Drop launch(uint seed, uint index, vec3 normal, float speed_scale) {
    uint size_bits = permute(seed + 0x9E3779B9u * index);
    uint tilt_bits = permute(size_bits);
    uint turn_bits = permute(tilt_bits);
    float size = unit_from(size_bits) * unit_from(size_bits);
    float forward = 1.0 - unit_from(tilt_bits) * (1.0 - cos(radians(32.0)));
    float angle = 2.0 * pi * unit_from(turn_bits);

    vec3 side = normalize(cross(normal, abs(normal.x) < 0.9 ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 1.0, 0.0)));
    vec3 outward = side * cos(angle) + cross(normal, side) * sin(angle);
    vec3 direction = normal * forward + outward * sqrt(1.0 - forward * forward);
    return Drop(direction * (40.0 - 32.0 * size) * speed_scale, size, permute(turn_bits));
}

vec3 position_after(vec3 from, Drop drop, float seconds, float gravity) {
    return from + (drop.velocity - vec3(0.0, 0.5 * gravity * seconds, 0.0)) * seconds;
}

float time_to_floor(vec3 from, Drop drop, float gravity) {
    float rise = drop.velocity.y;
    return (rise + sqrt(rise * rise + 2.0 * gravity * max(from.y, 0.0))) / max(gravity, 1e-6);
}
