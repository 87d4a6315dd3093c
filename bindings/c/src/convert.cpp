#include "convert.hpp"

namespace sunder::c {
namespace {

auto style_fields_of(OneOf<sunder_material, Style> auto& x) {
    return std::tie(x.pattern, x.pieces, x.piece_size, x.plane_jitter, x.size_spread, x.weak_axis, x.sharpness,
                    x.thickness, x.relief, x.soften, x.ejecta_soften);
}

}  // namespace

void copy_other_fields(sunder_material& into, const Material& from) {
    const Style style = from.style.value_or(Style{});
    into.has_style = to<sunder_bool>(from.style.has_value());
    copy_fields(style_fields_of(into), style_fields_of(style));
}

void copy_other_fields(Material& into, const sunder_material& from) {
    if (from.has_style != 0) copy_fields(style_fields_of(into.style.emplace()), style_fields_of(from));
}

void copy_other_fields(sunder_hit& into, const Hit& from) {
    into.part = from.source.part;
    into.triangle = from.source.triangle;
    into.barycentric = to<sunder_vec3>(from.source.weights);
}

}  // namespace sunder::c
