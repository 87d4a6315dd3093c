// Two triangles of floor, which reach past where it has faded away, and then one of backdrop behind everything.
out vec2 v_place;

const float extent = 15.0;
const vec2 corners[9] = vec2[](vec2(-1, -1), vec2(1, -1), vec2(1, 1), vec2(-1, -1), vec2(1, 1), vec2(-1, 1),
                               vec2(-1, -1), vec2(3, -1), vec2(-1, 3));

void main() {
    vec2 corner = corners[gl_VertexID];
    if (gl_VertexID < 6) {
        v_place = extent * corner;
        // It lies a little low, so that marks and flat rubble show on it.
        gl_Position = u_projection * vec4(v_place.x, -0.002, v_place.y, 1.0);
    } else {
        v_place = vec2(extent);
        gl_Position = vec4(corner, 0.999998, 1.0);
    }
}
