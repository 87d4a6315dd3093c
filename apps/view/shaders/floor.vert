// One triangle that covers the picture. Each pixel finds its own point of the floor.
out vec3 v_ray;

void main() {
    vec2 corner = vec2(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0);
    vec4 ahead = inverse(u_projection) * vec4(corner, 0.9, 1.0);
    v_ray = ahead.xyz / ahead.w - u_eye.xyz;
    gl_Position = vec4(corner, 0.0, 1.0);
}
