// Bullet marks, tracers and the lines of overlays: a position and a colour, and no texture.
layout(location = 0) in vec3 a_position;
layout(location = 1) in vec3 a_color;

centroid out vec3 v_color;

void main() {
    v_color = a_color;
    // A hair toward the eye, so that a line which lies on a surface shows.
    gl_Position = u_projection * vec4(mix(a_position, u_eye.xyz, 0.0005), 1.0);
}
