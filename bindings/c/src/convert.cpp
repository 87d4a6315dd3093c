#include "convert.hpp"

namespace sunder::c {
namespace {

auto style_fields_of(OneOf<sunder_material, Style> auto& x) {
    return std::tie(x.pattern, x.pieces, x.piece_size, x.plane_jitter, x.size_spread, x.weak_axis, x.sharpness,
                    x.thickness, x.relief, x.soften, x.ejecta_soften, x.roughness, x.hollow, x.brick_size,
                    x.brick_origin);
}

auto rubble_fields_of(OneOf<sunder_scene_options, RubbleOptions> auto& x) {
    return std::tie(x.max_pieces, x.max_fragments, x.crumb_size, x.max_fall);
}

auto motion_fields_of(OneOf<sunder_rigid_body_change, sunder_scene_outcome, IslandMotion> auto& x) {
    return std::tie(x.island, x.rest_to_world, x.velocity, x.angular_velocity, x.is_asleep);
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

void copy_other_fields(sunder_scene_options& into, const SceneOptions& from) {
    copy_fields(rubble_fields_of(into), rubble_fields_of(from.rubble));
}

void copy_other_fields(SceneOptions& into, const sunder_scene_options& from) {
    copy_fields(rubble_fields_of(into.rubble), rubble_fields_of(from));
}

void copy_other_fields(Contact& into, const sunder_contact& from) {
    into.prop = {.id = from.prop, .mass = from.prop_mass, .velocity = to<Vec3>(from.prop_velocity)};
}

void copy_other_fields(sunder_new_shape& into, const NewShape& from) {
    into.origin = to<sunder_vec3>(from.hull.origin);
    into.point_count = count_of(from.hull.points.size());
    into.index_count = count_of(from.hull.indices.size());
    into.points = first_of<sunder_vec3>(from.hull.points);
    into.indices = first_of<std::uint32_t>(from.hull.indices);
}

void copy_other_fields(sunder_rigid_body_change& into, const RigidBodyChange& from) {
    copy_fields(motion_fields_of(into), motion_fields_of(from.motion));
}

void copy_other_fields(sunder_scene_outcome& into, const SceneOutcome& from) {
    copy_fields(motion_fields_of(into), motion_fields_of(from.before));
}

void copy_other_fields(sunder_scene_event& into, const SceneEvent& from) {
    into.width = from.size;
}

}  // namespace sunder::c
