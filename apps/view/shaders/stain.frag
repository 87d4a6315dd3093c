in vec2 v_place;
flat in float v_radius;
flat in uint v_seed;

uniform sampler2DArray u_splats;
uniform sampler3D u_noise;

out vec4 o_depths;

void main() {
#ifdef STAINS
    float layer = float(v_seed % uint(textureSize(u_splats, 0).z));
    o_depths = vec4(0.8 * texture(u_splats, vec3(v_place / 4.0 + 0.5, layer)).r, 0.0, 0.0, 0.0);
#else
    // The floor is not quite even, so a pool creeps out in lobes. One of a drop or two lies within its stains.
    vec2 cell = gl_FragCoord.xy / 1400.0;
    float uneven = texture(u_noise, vec3(cell, 0.3)).r + 0.4 * texture(u_noise, vec3(cell.yx * 2.7, 0.7)).r - 0.7;
    float rim = v_radius * smoothstep(0.03, 0.12, v_radius) + 0.3 * uneven * min(v_radius, 0.4);
    o_depths = vec4(0.0, clamp((rim - length(v_place) * v_radius) / 0.022, 0.0, 3.0), 0.0, 0.0);
#endif
}
