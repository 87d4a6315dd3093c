// The floor, the blood that lies on it, and the backdrop into which it fades.
in vec3 v_place;

uniform sampler2D u_blood;  // How deep stains lie, and how deep pools do.
uniform sampler2D u_shade;
uniform sampler2D u_mirror;
uniform sampler3D u_noise;
uniform vec3 u_blood_color;
uniform bool u_is_wet;
uniform bool u_is_outdoors;

out vec4 o_color;

float depth_of_blood(vec2 place) {
    vec2 depths = texture(u_blood, place).rg;
    return depths.r + depths.g;
}

// A liquid rises steeply at its edge, and is level inside.
float height_of_blood(vec2 place) {
    float depth = max(depth_of_blood(place) - 0.12, 0.0);
    return 1.0 - exp(-2.2 * depth);
}

float grid_line(vec2 at) {
    vec2 width = fwidth(at);
    vec2 away = abs(fract(at + 0.5) - 0.5);
    vec2 line = clamp((0.005 - away) / width + 0.5, 0.0, 1.0) * min(0.01 / width, 1.0);
    return max(line.x, line.y);
}

// What a level liquid mirrors: the pieces, and past them a dark studio with strips of light.
vec3 mirrored_in(Surface wet) {
    vec3 to_eye = normalize(u_eye.xyz - wet.at);
    vec3 onward = reflect(-to_eye, wet.normal);
    vec3 light = vec3(0.05, 0.055, 0.07);
    float off_strip = abs(onward.y - 0.37);
    float strip = smoothstep(0.007, 0.002, off_strip) + 0.07 * smoothstep(0.10, 0.0, off_strip);
    light += vec3(4.2, 4.2, 4.6) * strip * smoothstep(0.0, 0.8, sin(15.0 * atan(onward.x, onward.z)));
    light += vec3(7.0, 7.0, 7.5) * softbox(onward, vec3(0.35, 0.93, 0.10), 0.90, 0.1);
    light += vec3(9.0, 8.4, 7.5) * softbox(onward, u_sun.xyz, 0.95, 0.1);

    vec4 clip = u_projection * vec4(wet.at + 0.25 * vec3(wet.normal.x, 0.0, wet.normal.z), 1.0);
    vec4 pieces = texture(u_mirror, 0.5 + 0.5 * clip.xy / clip.w);
    float share = 0.045 + 0.5 * pow(1.0 - clamp(dot(wet.normal, to_eye), 0.0, 1.0), 4.0);
    return share * (light * (1.0 - pieces.a) + 1.1 * pieces.rgb) * wet.openness;
}

vec3 wet_floor(Surface dry, vec3 dry_light, vec2 place) {
    float depth = depth_of_blood(place);
    float cover = clamp((depth - 0.12) / max(fwidth(depth), 0.02) + 0.5, 0.0, 1.0);
    cover *= smoothstep(0.5, 0.46, max(abs(place.x - 0.5), abs(place.y - 0.5)));

    vec2 across = vec2(1.2 / float(textureSize(u_blood, 0).x), 0.0);
    float height = height_of_blood(place);
    vec2 slope = vec2(height_of_blood(place + across.xy), height_of_blood(place + across.yx)) - height;
    vec3 swell = texture(u_noise, vec3(dry.at.xz * 0.17, 0.4)).rgb - 0.5;
    Surface wet = dry;
    wet.normal = normalize(vec3(-1.1 * slope.x + 0.06 * swell.x, 1.0, -1.1 * slope.y + 0.06 * swell.y));
    // The floor shows through a thin film, and a deep one is dark.
    wet.color = u_blood_color * mix(1.15, 0.28 + 0.1 * swell.z, smoothstep(0.15, 0.95, height));
    return mix(dry_light, diffuse_light(wet) + mirrored_in(wet), cover);
}

// With the shadows that lie on it.
Surface floor_at(vec3 at, vec2 place, vec3 color) {
    float shade = 0.55 * textureLod(u_shade, place, 1.5).r + 0.6 * textureLod(u_shade, place, 3.5).r;
    float sunlight = sunlight_at(at, vec3(0.0, 0.3, 0.0), 2.6) * (1.0 - 0.3 * shade);
    return Surface(at, vec3(0.0, 1.0, 0.0), color, 0.0, 0.8, sunlight, 1.0 - 0.8 * min(shade, 1.0));
}

const vec3 haze = vec3(0.56, 0.65, 0.72);

// From 0 to 1, with features about 1 across. It is eased between texels, so that no grid shows.
float soft_noise(vec2 at) {
    vec2 cell = floor(at) + smoothstep(0.0, 1.0, fract(at));
    return textureLod(u_noise, vec3(cell + 0.5, 0.5) / 32.0, 0.0).r;
}

float rough_noise(vec2 at) {
    return 0.58 * soft_noise(at) + 0.28 * soft_noise(2.3 * at + 7.0) + 0.14 * soft_noise(5.1 * at + 3.0);
}

// With thin clouds, and two ranges of hills. `ray` is a unit vector above the horizon.
vec3 sky_toward(vec3 ray) {
    vec3 sky = mix(haze, vec3(0.09, 0.26, 0.62), 1.0 - exp(-6.0 * ray.y));
    float cloud = smoothstep(0.52, 0.85, rough_noise(2.4 * ray.xz / (ray.y + 0.12)));
    sky = mix(sky, vec3(0.8), 0.75 * cloud * smoothstep(0.02, 0.1, ray.y));

    vec2 bearing = normalize(ray.xz);
    float far_hills = 0.062 * rough_noise(6.0 * bearing + 11.0) - ray.y;
    float near_hills = 0.026 * rough_noise(9.0 * bearing) - ray.y;
    sky = mix(sky, vec3(0.33, 0.44, 0.54), clamp(far_hills / u_eye.w, 0.0, 1.0));
    return mix(sky, vec3(0.19, 0.29, 0.25), clamp(near_hills / u_eye.w, 0.0, 1.0));
}

// Grass, which is worn to the earth in the middle of the stage.
vec3 field_at(vec3 at, vec2 place) {
    float farness = 1.0 - exp(-length(at) / 45.0);
    float patches = mix(rough_noise(0.9 * at.xz), 0.5, min(2.0 * farness, 1.0));
    vec3 grass = mix(vec3(0.08, 0.16, 0.035), vec3(0.19, 0.24, 0.06), patches);
    float wear = smoothstep(2.1, 0.9, length(at.xz * vec2(0.6, 0.8)) + 1.6 * (patches - 0.5));
    vec3 lit = diffuse_light(floor_at(at, place, mix(grass, vec3(0.25, 0.21, 0.125), 0.8 * wear)));
    return mix(lit, vec3(0.22, 0.32, 0.19), farness);
}

void main() {
    vec3 at = vec3(v_place.x, 0.0, v_place.y) / max(v_place.z, 1e-6);
    vec2 place = at.xz / (2.0 * floor_reach) + 0.5;
    if (u_is_outdoors) {
        vec3 ray = normalize(vec3(v_place.x, 0.0, v_place.y) - u_eye.xyz * v_place.z);
        o_color = vec4(develop(v_place.z > 0.0 ? field_at(at, place) : sky_toward(ray)), 1.0);
        return;
    }

    // The floor shows only in a pool of light.
    float lit = 1.001 * exp(-dot(at, at) / 30.0) - 0.001;
    if (lit <= 0.0) {
        o_color = vec4(develop(backdrop_color), 1.0);
        return;
    }

    Surface surface = floor_at(at, place, vec3(0.335, 0.34, 0.35) * (1.0 - 0.2 * grid_line(at.xz)));
    vec3 light = diffuse_light(surface);
    if (u_is_wet) light = wet_floor(surface, light, place);

    // A little noise hides banding.
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    o_color = vec4(develop(mix(backdrop_color, light, lit)) + dither / 255.0, 1.0);
}
