// The edge of a pane catches the light.
out vec4 o_color;

void main() {
    o_color = vec4(to_screen_color(mix(v_color.rgb, vec3(1.0), 0.6)), 0.7);
}
