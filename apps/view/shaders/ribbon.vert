layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_normal;
layout(location = 2) in vec3 a_color;

centroid out vec3 v_at;
centroid out vec3 v_normal;
centroid out vec3 v_color;

void main() {
    v_at = a_position;
    v_normal = a_normal;
    v_color = a_color;
    gl_Position = u_projection * vec4(a_position, 1.0);
}
