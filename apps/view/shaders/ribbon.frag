centroid in vec3 v_at;
centroid in vec3 v_normal;
centroid in vec3 v_color;

out vec4 o_color;

void main() {
    Surface surface = Surface(v_at, normalize(v_normal), v_color * 0.9, 0.0, 0.24, 1.0, 1.0);
    o_color = vec4(develop(diffuse_light(surface) + reflected_light(surface) * 0.8), 1.0);
}
