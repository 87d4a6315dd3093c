// One triangle that covers the picture, and lies in the floor's plane. It is drawn with its depth clamped, so above the
// horizon it is as far away as can be.
out vec3 v_place;  // The floor's x and z, and 1, each over the distance ahead.

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    // It lies a little low, so that marks and flat rubble show on it.
    mat3x4 to_clip = mat3x4(u_projection[0], u_projection[2], u_projection[3] - 0.002 * u_projection[1]);
    v_place = inverse(mat3(to_clip[0].xyw, to_clip[1].xyw, to_clip[2].xyw)) * vec3(corner, 1.0);
    gl_Position = vec4(corner, (to_clip * v_place).z, 1.0);
}
