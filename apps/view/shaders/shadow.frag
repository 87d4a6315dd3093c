void main() {
    if (v_surface.z > 0.0 && base_color().a < v_surface.z) discard;
}
