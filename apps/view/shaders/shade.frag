// Seen from below: how much of the sky a piece hides from the floor under it.
out vec4 o_shade;

void main() {
    o_shade = vec4(1.0 / (1.0 + 5.0 * max(v_at.y, 0.0)));
}
