centroid in vec3 v_color;

out vec4 o_color;

void main() {
    o_color = vec4(to_screen_color(v_color), 1.0);
}
