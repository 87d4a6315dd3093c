// What piece.vert gives, and the model's textures.
centroid in vec3 v_at;
centroid in vec3 v_normal;
centroid in vec3 v_rest;
in vec3 v_rest_normal;
centroid in vec4 v_color;
centroid in vec2 v_uv;
flat in vec4 v_surface;
flat in vec4 v_layers;
flat in vec4 v_glow;
flat in vec4 v_tint;

uniform sampler2DArray u_textures;

// The sampler repeats. The modes are 0 to repeat, 1 to clamp and 2 to mirror.
float wrap(float place, float mode) {
    if (mode < 0.5) return place;
    float border = 0.5 / float(textureSize(u_textures, 0).x);
    return clamp(mode < 1.5 ? place : 1.0 - abs(mod(place, 2.0) - 1.0), border, 1.0 - border);
}

vec4 texel_of(float layer) {
    vec2 uv = vec2(wrap(v_uv.x, mod(v_layers.w, 3.0)), wrap(v_uv.y, floor(v_layers.w / 3.0)));
    return texture(u_textures, vec3(uv, layer));
}

vec4 base_color() {
    if (v_layers.x < 0.0) return v_color;
    vec4 texel = texel_of(v_layers.x);
    return v_color * vec4(from_screen_color(texel.rgb), texel.a);
}

// A shader that can discard is slower, so only the passes that can have masks do.
void cut_out(float alpha) {
#ifdef CUTS_OUT
    if (alpha < v_surface.z) discard;
#endif
}
