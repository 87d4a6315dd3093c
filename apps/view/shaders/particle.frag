in vec2 v_place;
flat in vec4 v_color;
flat in uint v_haze;

uniform sampler3D u_noise;

out vec4 o_color;

void main() {
    if (v_haze != 0u) {
        vec3 place = vec3(v_place * 0.05, float(v_haze >> 20u) / 4096.0);
        float wisp = 0.65 * texture(u_noise, place).r + 0.35 * texture(u_noise, place * 2.9).g;
        float density = smoothstep(0.0, 0.9, (1.0 - length(v_place)) * 2.2 * wisp - 0.1);
        o_color = vec4(to_screen_color(v_color.rgb * (1.0 + 0.25 * v_place.y)), v_color.a * density);
        return;
    }
    // A tear: round at the head, and drawn out behind.
    float width = mix(0.35, 1.0, smoothstep(-1.0, 0.5, v_place.y));
    float outward = length(vec2(v_place.x / width, v_place.y * abs(v_place.y)));
    float glint = smoothstep(0.42, 0.0, length(v_place - vec2(0.25, 0.5)));
    vec3 light = v_color.rgb * (1.15 - 0.6 * outward * outward) + vec3(0.45, 0.3, 0.3) * glint * glint;
    o_color = vec4(to_screen_color(light), v_color.a * smoothstep(1.0, 0.75, outward));
}
