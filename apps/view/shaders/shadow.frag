void main() {
    if (v_surface.z > 0.0) cut_out(base_color().a);
}
