// A piece as the wet floor reflects it: lit, but with no shadow and no gloss.
out vec4 o_color;

void main() {
    vec4 base = base_color();
    cut_out(base.a);
    vec3 normal = normalize(gl_FrontFacing ? v_normal : -v_normal);
    o_color = vec4(diffuse_light(Surface(v_at, normal, mix(base.rgb, v_tint.rgb, v_tint.a), 0.0, 1.0, 1.0, 1.0)), 1.0);
}
