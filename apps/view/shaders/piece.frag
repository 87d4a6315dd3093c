uniform sampler3D u_noise;

out vec4 o_color;

// Four numbers from -1 to 1, with features about 1 across.
vec4 noise(vec3 at) {
    return texture(u_noise, at / 32.0) * 2.0 - 1.0;
}

// Turned, so that its grid does not line up with the coarse noise's.
vec4 fine_noise(vec3 at) {
    return noise(mat3(0.8, 0.36, -0.48, -0.6, 0.48, -0.64, 0.0, 0.8, 0.6) * at);
}

// Courses of blocks, each with its own shade. Returns 0 in the joints between them, and 1 elsewhere.
float lay_blocks(inout Surface surface, vec2 block, float along, float wobble) {
    float course = floor(v_rest.z / block.y + 0.02);
    vec2 place = vec2(along + 0.5 * block.x * course, v_rest.z) / block + vec2(0.0, 0.02);
    vec2 inset = (0.5 - abs(fract(place) - 0.5)) * block;
    float edge = min(inset.x, inset.y) + 0.002 * wobble;
    float blur = max(length(fwidth(v_rest)), 0.002);
    vec4 own = texelFetch(u_noise, ivec3(floor(place), 0) & 31, 0) - 0.5;
    surface.color *= (1.0 + 0.34 * own.x) * vec3(1.0 + 0.10 * own.y, 1.0, 1.0 - 0.14 * own.y);
    return smoothstep(0.005 - blur, 0.005 + blur, edge);
}

// Bricks or tiles that may be only a few pixels high. Their joints and their own shades fade before they would flicker.
void lay_far_courses(inout Surface surface, vec2 block, float joint, vec3 joint_color) {
    float course = floor(v_rest.z / block.y + 0.02);
    // They run along whichever level axis the face lies nearer to, as the joints that it breaks along do.
    float along = abs(v_rest_normal.x) > abs(v_rest_normal.y) ? v_rest.y : v_rest.x;
    vec2 place = vec2(along + 0.5 * block.x * course, v_rest.z) / block + vec2(0.0, 0.02);
    vec2 pixel = vec2(fwidth(v_rest.x + v_rest.y), fwidth(v_rest.z)) / block + 1e-4;
    vec2 width = joint / block;
    vec2 inset = 0.5 - abs(fract(place) - 0.5);
    vec2 line = clamp((0.5 * max(width, pixel) - inset) / pixel + 0.5, 0.0, 1.0) * min(width / pixel, 1.0);
    line = mix(line, width, smoothstep(0.25, 0.6, pixel));
    vec4 own = (texelFetch(u_noise, ivec3(floor(place), 0) & 31, 0) - 0.5) * smoothstep(1.2, 0.4, pixel.y);
    surface.color *= (1.0 + 0.4 * own.x) * vec3(1.0 + 0.12 * own.y, 1.0, 1.0);
    surface.color = mix(surface.color, joint_color, max(line.x, line.y));
}

// As `Finish` numbers them.
const int stone = 1, wood = 2, plaster = 3, blocks = 4, bricks = 5, metal = 6, brickwork = 8, tiles = 9;

// They are solid textures, so they need no UVs. Grit shows only from close by.
void finish(inout Surface surface, int kind) {
    bool is_smooth = kind == plaster || kind == blocks || kind == metal || kind >= brickwork;
    vec4 coarse = noise(v_rest * (kind == wood ? vec3(2.5, 55.0, 55.0) : vec3(is_smooth ? 3.0 : 19.0)));
    vec4 fine = fine_noise(v_rest * (kind == wood ? vec3(9.0) : vec3(is_smooth ? 46.0 : 64.0)));
    float nearness = smoothstep(0.003, 0.001, u_eye.w * distance(u_eye.xyz, surface.at));
    vec4 grit = nearness * (kind == wood ? noise(v_rest * vec3(14.0, 420.0, 420.0)) : fine_noise(v_rest.zxy * 380.0));
    vec3 bump = vec3(0.0);
    if (kind == stone || kind == bricks) {
        surface.color *= 1.0 + 0.2 * coarse.w + (0.32 - 0.16 * nearness) * fine.w + 0.4 * grit.w;
        bump = (1.0 - 0.5 * nearness) * (0.2 * coarse.xyz + 0.26 * fine.xyz) + 0.2 * grit.xyz;
    } else if (kind == wood) {
        surface.color *= 1.0 + 0.34 * coarse.w + 0.12 * fine.w + 0.35 * grit.w;
        bump = 0.12 * coarse.xyz + 0.15 * grit.xyz;
    } else if (kind == metal) {
        float brushing = nearness * noise(v_rest * vec3(700.0, 8.0, 8.0)).w;
        surface.color *= 1.0 + 0.3 * coarse.w + 0.05 * fine.w + 0.12 * brushing;
        bump = 0.1 * coarse.xyz;
    } else if (is_smooth) {
        surface.color *= 1.0 + 0.10 * coarse.w + 0.06 * fine.w;
        bump = 0.06 * coarse.xyz + (0.12 - 0.08 * nearness) * fine.xyz + 0.08 * grit.xyz;
    }
    if (kind == blocks) {
        float face = lay_blocks(surface, vec2(0.5, 0.25), v_rest.x + v_rest.y, fine.w);
        surface.color *= mix(0.55, 1.0, face);
    } else if (kind == bricks) {
        float face = lay_blocks(surface, vec2(0.225, 0.075), v_rest.x, fine.w);
        surface.color = mix(vec3(0.36, 0.33, 0.29) * (1.0 + 0.4 * grit.w), surface.color, face);
    } else if (kind == brickwork) {
        lay_far_courses(surface, vec2(2.0 / 9.0, 0.075), 0.01, vec3(0.5, 0.44, 0.36));
    } else if (kind == tiles) {
        lay_far_courses(surface, vec2(0.3, 0.2), 0.025, 0.3 * surface.color);
    }
    surface.normal = normalize(surface.normal + bump - surface.normal * dot(bump, surface.normal));
}

// The tangents come from how the UVs change across the screen, so a mesh needs none.
vec3 mapped_normal(vec3 normal) {
    vec3 across = cross(dFdy(v_at), normal);
    vec3 upward = cross(normal, dFdx(v_at));
    vec3 tangent = across * dFdx(v_uv.x) + upward * dFdy(v_uv.x);
    vec3 bitangent = -(across * dFdx(v_uv.y) + upward * dFdy(v_uv.y));
    float size = sqrt(max(max(dot(tangent, tangent), dot(bitangent, bitangent)), 1e-30));
    return normalize(mat3(tangent / size, bitangent / size, normal) * (texel_of(v_layers.y).xyz * 2.0 - 1.0));
}

void main() {
    vec4 base = base_color();
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
    // The floor hides the sky from what is close over it.
    float openness = v_glow.w * mix(0.62, 1.0, smoothstep(0.0, 0.3, v_at.y + 0.25 * max(normal.y, 0.0)));
    Surface surface =
        Surface(v_at, normal, base.rgb, v_surface.x, v_surface.y, sunlight_at(v_at, normal, 1.3), openness);
    if (v_layers.y >= 0.0) surface.normal = mapped_normal(normal);
    if (v_layers.z >= 0.0) {
        vec4 texel = texel_of(v_layers.z);
        surface.roughness *= texel.g;
        surface.metallic *= texel.b;
    }
    if (v_surface.w > 0.5) finish(surface, int(v_surface.w + 0.5));
    surface.color = mix(surface.color, v_tint.rgb, v_tint.a);
    cut_out(base.a);

    vec3 body = diffuse_light(surface) + v_glow.rgb;
    vec3 gloss = reflected_light(surface);
#ifdef IS_CLEAR
    // What glass reflects is not thinned by its clearness.
    float cover = clamp(base.a + 0.8 * max(gloss.r, gloss.b), 0.001, 1.0);
    o_color = vec4(develop((body * base.a + gloss * min(10.0 * base.a, 1.5)) / cover), cover);
#else
    o_color = vec4(develop(body + gloss), 1.0);
#endif
}
