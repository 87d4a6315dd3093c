// Generated from bindings/c/include by tools/bindings/generate.py. Do not edit.
// The fields that each C struct shares with its C++ twin, under the same names. Pointers are converted where used.
#pragma once

#include <sunder/sunder.h>
#include <sunder/sunder.hpp>

#include <concepts>
#include <tuple>

namespace sunder::c {

template <class T, class... Twins>
concept OneOf = (std::same_as<std::remove_const_t<T>, Twins> || ...);

auto fields_of(OneOf<sunder_material, Material> auto& x) {
    return std::tie(x.density, x.toughness, x.grain, x.grain_axis, x.interior_color, x.bleeds, x.stiffness, x.tension,
                    x.compression, x.shear, x.hardness, x.fracture_energy, x.tension_across, x.fracture_energy_across,
                    x.bullet_hole, x.interior);
}

auto fields_of(OneOf<sunder_mesh_options, MeshOptions> auto& x) {
    return std::tie(x.form, x.sources, x.at_rest);
}

auto fields_of(OneOf<sunder_primitive, Primitive> auto& x) {
    return std::tie(x.surface, x.slot, x.first_index, x.index_count, x.first_vertex, x.vertex_count, x.has_tangents,
                    x.uv_set_count, x.color_set_count);
}

auto fields_of(OneOf<sunder_vertex_source, VertexSource> auto& x) {
    return std::tie(x.part, x.triangle, x.weights, x.tag);
}

auto fields_of(OneOf<sunder_mesh_audit, MeshAudit> auto& x) {
    return std::tie(x.closed, x.open_skin_edges, x.volume, x.area);
}

auto fields_of(OneOf<sunder_hull_audit, HullAudit> auto& x) {
    return std::tie(x.watertight, x.manifold, x.sphere, x.volume);
}

auto fields_of(OneOf<sunder_fragment, LiveFragment> auto& x) {
    return std::tie(x.id, x.parent, x.first_child, x.child_count, x.depth, x.volume, x.cell_volume, x.cell_center,
                    x.mass, x.tag, x.kept, x.island, x.form, x.anchored, x.collider_of, x.instance);
}

auto fields_of(OneOf<sunder_bond, LiveBond> auto& x) {
    return std::tie(x.a, x.b, x.area, x.centroid, x.normal, x.kind, x.id, x.health);
}

auto fields_of(OneOf<sunder_island, Island> auto& x) {
    return std::tie(x.id, x.parent, x.fragment_count, x.anchored);
}

auto fields_of(OneOf<sunder_anchor, Anchor> auto& x) {
    return std::tie(x.bounds_min, x.bounds_max);
}

auto fields_of(OneOf<sunder_hit, Hit> auto& x) {
    return std::tie(x.fragment, x.point, x.normal, x.joints, x.weights, x.uv);
}

auto fields_of(OneOf<sunder_cell_face, CellFace> auto& x) {
    return std::tie(x.a, x.b, x.area);
}

auto fields_of(OneOf<sunder_graph_mode_options, GraphModeOptions> auto& x) {
    return std::tie(x.count, x.blur);
}

auto fields_of(OneOf<sunder_load, Load> auto& x) {
    return std::tie(x.at, x.force);
}

auto fields_of(OneOf<sunder_settle_options, SettleOptions> auto& x) {
    return std::tie(x.work, x.strained_use);
}

auto fields_of(OneOf<sunder_bond_stress, BondStress> auto& x) {
    return std::tie(x.bond, x.a, x.b, x.at, x.tension, x.compression, x.shear, x.use, x.strengthening);
}

auto fields_of(OneOf<sunder_fragment_change, FragmentChange> auto& x) {
    return std::tie(x.id, x.parent, x.island, x.form, x.collider_of);
}

auto fields_of(OneOf<sunder_passage, Passage> auto& x) {
    return std::tie(x.depth, x.energy_left);
}

auto fields_of(OneOf<sunder_thrown, Thrown> auto& x) {
    return std::tie(x.island, x.velocity);
}

auto fields_of(OneOf<sunder_plug, PlugSummary, Plug> auto& x) {
    return std::tie(x.parent, x.island, x.direction, x.volume, x.tag, x.mass);
}

auto fields_of(OneOf<sunder_wound, Wound> auto& x) {
    return std::tie(x.at, x.normal, x.area, x.severity, x.kind, x.fragment, x.island, x.joints, x.weights);
}

auto fields_of(OneOf<sunder_bake_report, BakeReport> auto& x) {
    return std::tie(x.triangles, x.shells, x.sheets, x.bounds_min, x.bounds_max, x.shortfall);
}

auto fields_of(OneOf<sunder_repair, Repair> auto& x) {
    return std::tie(x.kind, x.part, x.count, x.at);
}

auto fields_of(OneOf<sunder_assembly_options, AssemblyOptions> auto& x) {
    return std::tie(x.gap, x.rest_margin, x.gravity);
}

auto fields_of(OneOf<sunder_cut_options, CutOptions> auto& x) {
    return std::tie(x.keeper);
}

auto fields_of(OneOf<sunder_part, Part> auto& x) {
    return std::tie(x.slot, x.interior_slot, x.role, x.keep_group, x.tag);
}

auto fields_of(OneOf<sunder_bake_options, BakeOptions> auto& x) {
    return std::tie(x.pieces, x.seed, x.pattern, x.plane_jitter, x.size_spread, x.weak_axis, x.sharpness,
                    x.min_fraction, x.max_depth, x.concavity, x.collider_points, x.thickness, x.relief, x.soften,
                    x.ejecta_soften, x.piece_size, x.rest_margin, x.gravity, x.roughness, x.hollow, x.brick_size,
                    x.brick_origin);
}

auto fields_of(OneOf<sunder_mode_options, ModeOptions> auto& x) {
    return std::tie(x.count, x.frontier);
}

auto fields_of(OneOf<sunder_blood_options, BloodOptions> auto& x) {
    return std::tie(x.tick_rate, x.speed_scale, x.gravity, x.up, x.longest_flight, x.amount, x.stain_scale, x.bpm,
                    x.color, x.fluid, x.max_wounds, x.max_stains, x.max_pools, x.max_ribbons);
}

auto fields_of(OneOf<sunder_spray, Spray> auto& x) {
    return std::tie(x.at, x.normal, x.seed, x.count, x.tick, x.pulse, x.kind);
}

auto fields_of(OneOf<sunder_drop, Drop> auto& x) {
    return std::tie(x.velocity, x.diameter);
}

auto fields_of(OneOf<sunder_stain, Stain> auto& x) {
    return std::tie(x.at, x.normal, x.along, x.radius, x.aspect, x.tick, x.seed);
}

auto fields_of(OneOf<sunder_feel, Feel> auto& x) {
    return std::tie(x.trauma, x.hit_stop, x.shake);
}

auto fields_of(OneOf<sunder_pool, Pool> auto& x) {
    return std::tie(x.at, x.normal, x.radius, x.area, x.seed);
}

auto fields_of(OneOf<sunder_wound_state, OpenWound> auto& x) {
    return std::tie(x.opened, x.body, x.flow);
}

auto fields_of(OneOf<sunder_blood_totals, BloodTotals> auto& x) {
    return std::tie(x.wounds, x.drops, x.stains);
}

auto fields_of(OneOf<sunder_strike_options, StrikeOptions> auto& x) {
    return std::tie(x.scope, x.threshold, x.keeper);
}

auto fields_of(OneOf<sunder_reached, Reached> auto& x) {
    return std::tie(x.bond, x.severity);
}

auto fields_of(OneOf<sunder_bond_damage, BondDamage> auto& x) {
    return std::tie(x.bond, x.amount);
}

auto fields_of(OneOf<sunder_damage_options, DamageOptions> auto& x) {
    return std::tie(x.keeper);
}

auto fields_of(OneOf<sunder_body_options, BodyOptions> auto& x) {
    return std::tie(x.frontier, x.budget);
}

auto fields_of(OneOf<sunder_decal_options, DecalOptions> auto& x) {
    return std::tie(x.slots, x.mark_triangles, x.fade, x.lift, x.color);
}

auto fields_of(OneOf<sunder_shot, Shot> auto& x) {
    return std::tie(x.radius, x.body, x.island);
}

auto fields_of(OneOf<sunder_interior_look, InteriorLook> auto& x) {
    return std::tie(x.color, x.tile_size, x.roughness, x.metalness);
}

auto fields_of(OneOf<sunder_launch, Launch> auto& x) {
    return std::tie(x.center, x.velocity, x.angular_velocity, x.throw_velocity, x.reference_mass);
}

auto fields_of(OneOf<sunder_throw, Throw> auto& x) {
    return std::tie(x.velocity, x.at, x.radial_speed, x.reference_mass, x.spin);
}

auto fields_of(OneOf<sunder_island_motion, IslandMotion> auto& x) {
    return std::tie(x.island, x.rest_to_world, x.velocity, x.angular_velocity, x.is_asleep);
}

auto fields_of(OneOf<sunder_placed_batch, PlacedBatch> auto& x) {
    return std::tie(x.batch, x.rest_to_world);
}

auto fields_of(OneOf<sunder_new_shape, NewShape> auto& x) {
    return std::tie(x.id, x.frame_to_rest);
}

auto fields_of(OneOf<sunder_rigid_body_change, RigidBodyChange> auto& x) {
    return std::tie(x.is_held, x.mass);
}

auto fields_of(OneOf<sunder_placed_shape, PlacedShape> auto& x) {
    return std::tie(x.id, x.move);
}

auto fields_of(OneOf<sunder_passing_pair, PassingPair> auto& x) {
    return std::tie(x.passes, x.island, x.other, x.prop);
}

auto fields_of(OneOf<sunder_prop_push, PropPush> auto& x) {
    return std::tie(x.velocity, x.prop);
}

auto fields_of(OneOf<sunder_scene_event, SceneEvent> auto& x) {
    return std::tie(x.kind, x.island, x.at, x.direction, x.energy, x.part_tag, x.tag, x.body_tag);
}

auto fields_of(OneOf<sunder_scene_outcome, SceneOutcome> auto& x) {
    return std::tie(x.tag);
}

auto fields_of(OneOf<sunder_scene_options, SceneOptions> auto& x) {
    return std::tie(x.tick_rate, x.work, x.builds_meshes, x.gravity, x.collisions, x.settles, x.streams, x.stream_key);
}

auto fields_of(OneOf<sunder_place_options, PlaceOptions> auto& x) {
    return std::tie(x.is_held, x.velocity, x.angular_velocity, x.tag, x.frontier, x.max_shards);
}

auto fields_of(OneOf<sunder_attack_options, AttackOptions> auto& x) {
    return std::tie(x.only, x.ignored, x.threshold, x.tag);
}

auto fields_of(OneOf<sunder_contact, Contact> auto& x) {
    return std::tie(x.island, x.other, x.at, x.normal);
}

auto fields_of(OneOf<sunder_scene_hit, SceneHit> auto& x) {
    return std::tie(x.island, x.point, x.normal, x.distance);
}

}  // namespace sunder::c
