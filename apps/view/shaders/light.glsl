// A photographer's studio: one sun that casts shadows, a soft sky, and softboxes that show in what is wet.
uniform sampler2DShadow u_shadows;

const vec3 sun_color = vec3(2.6, 2.35, 2.0);
const vec3 sky_color = vec3(0.33, 0.38, 0.47);
const vec3 bounce_color = vec3(0.19, 0.175, 0.16);
const vec3 backdrop_color = vec3(0.016, 0.020, 0.029);

// 1 in full sun. `softness` is the width of the edge, in texels.
float sunlight_at(vec3 at, vec3 normal, float softness) {
    const vec2 taps[6] = vec2[](vec2(0.95, 0.25), vec2(0.15, 0.55), vec2(-0.65, 0.75), vec2(-0.55, -0.15),
                                vec2(-0.25, -0.95), vec2(0.42, -0.42));
    vec3 lifted = at + (normal * 0.0018 + u_sun.xyz * 0.0008) * u_sun.w;
    vec3 place = (u_sun_projection * vec4(lifted, 1.0)).xyz * 0.5 + 0.5;
    vec2 texel = softness / vec2(textureSize(u_shadows, 0));
    float lit = 0.0;
    for (int i = 0; i < 6; ++i) {
        lit += texture(u_shadows, vec3(place.xy + taps[i] * texel, place.z));
    }
    // Shadows fade out toward the edge of their map.
    return mix(lit / 6.0, 1.0, smoothstep(0.45, 0.5, max(abs(place.x - 0.5), abs(place.y - 0.5))));
}

float softbox(vec3 direction, vec3 toward, float size, float blur) {
    float edge = 0.012 + blur * blur * 0.9;
    return smoothstep(size - edge, size + edge * 0.5, dot(direction, normalize(toward))) / (1.0 + 14.0 * blur * blur);
}

vec3 surroundings(vec3 direction, float roughness) {
    vec3 light = mix(bounce_color, sky_color, smoothstep(-0.2 - roughness, 0.3 + roughness, direction.y));
    light += vec3(5.0, 5.2, 5.6) * softbox(direction, vec3(-0.15, 0.80, -0.60), 0.90, roughness);
    light += vec3(3.2, 3.4, 4.0) * softbox(direction, vec3(0.90, 0.40, 0.20), 0.93, roughness);
    light += vec3(4.0, 3.8, 3.4) * softbox(direction, u_sun.xyz, 0.95, roughness);
    return light;
}

struct Surface {
    vec3 at;
    vec3 normal;
    vec3 color;
    float metallic;
    float roughness;
    float sunlight;
    float openness;  // How much of the sky it sees.
};

vec3 diffuse_light(Surface surface) {
    vec3 sky = mix(bounce_color, sky_color, 0.5 + 0.5 * surface.normal.y);
    sky += vec3(0.16, 0.18, 0.22) * max(dot(surface.normal, vec3(0.88, 0.2, 0.43)), 0.0);
    vec3 sun = sun_color * max(dot(surface.normal, u_sun.xyz), 0.0) * surface.sunlight * 0.5;
    return surface.color * (1.0 - surface.metallic) * (sky * surface.openness + sun);
}

vec3 reflected_light(Surface surface) {
    vec3 to_eye = normalize(u_eye.xyz - surface.at);
    vec3 head_on = mix(vec3(0.035), surface.color, surface.metallic);
    float grazing = pow(1.0 - clamp(dot(surface.normal, to_eye), 0.0, 1.0), 5.0);
    vec3 share = head_on + (1.0 - head_on) * grazing * 0.6 * pow(1.0 - surface.roughness, 2.0);
    vec3 mirrored = surroundings(reflect(-to_eye, surface.normal), surface.roughness) * surface.openness;

    // The sun's glint, by the GGX distribution.
    float spread = pow(max(surface.roughness, 0.12), 4.0);
    float facing = max(dot(surface.normal, normalize(to_eye + u_sun.xyz)), 0.0);
    float lobe = spread / pow(facing * facing * (spread - 1.0) + 1.0, 2.0);
    float sun = min(lobe * 0.125, 60.0) * max(dot(surface.normal, u_sun.xyz), 0.0) * surface.sunlight;
    return share * mirrored + head_on * sun_color * sun;
}

// Highlights roll off, and the rest keeps its colour.
vec3 develop(vec3 light) {
    const float knee = 0.6;
    float peak = max(max(light.r, light.g), light.b);
    if (peak > knee) {
        float rolled = 1.0 - (1.0 - knee) * (1.0 - knee) / (peak + 1.0 - 2.0 * knee);
        light = mix(light * rolled / peak, vec3(rolled), 1.0 - 1.0 / (1.0 + 0.25 * (peak - rolled)));
    }
    return to_screen_color(light);
}
