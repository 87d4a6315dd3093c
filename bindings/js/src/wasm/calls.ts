// Generated from bindings/c/include by tools/bindings/generate.py. Do not edit.
// The constants of the C API, and the arguments of each call. A pointer or a handle is a number.

export const none = 4294967295;
export const finest = 4294967295;
export const noJoint = 65535;
export const maxBatchTriangles = 4096;
export const unlimitedWork = 18446744073709551615n;
export const maxModules = 16384;
export const maxBores = 256;
export const wholePlane = 1e+30;
export const maxWaitingAttacks = 4096;

export const status = {
  ok: 0,
  invalidInput: 1,
  invalidOption: 2,
  unknownId: 3,
  limitExceeded: 4,
  canceled: 5,
  unsupported: 6,
  retiredId: 7,
  overBudget: 8,
  mismatch: 9,
  invalidHandle: 10,
  outOfMemory: 11,
  failed: 12,
} as const;

/** The calls that return a status. */
export interface Calls {
  sunder_bytes_create: [out: number];
  sunder_bytes_destroy: [bytes: number];
  sunder_bytes_read: [bytes: number, data: number, count: number];
  sunder_material_defaults: [preset: number, out: number];
  sunder_mesh_options_defaults: [out: number];
  sunder_mesh_create: [out: number];
  sunder_mesh_destroy: [mesh: number];
  sunder_mesh_read: [mesh: number, out: number];
  sunder_mesh_primitives: [mesh: number, out: number, capacity: number, count: number];
  sunder_mesh_sources: [mesh: number, out: number, capacity: number, count: number];
  sunder_audit_mesh: [mesh: number, out: number];
  sunder_hulls_create: [out: number];
  sunder_hulls_destroy: [hulls: number];
  sunder_hulls_read: [hulls: number, out: number, capacity: number, count: number];
  sunder_audit_hulls: [hulls: number, out: number, capacity: number, count: number];
  sunder_find_islands: [fragments: number, fragmentCount: number, bonds: number, bondCount: number, groups: number];
  sunder_progress_create: [out: number];
  sunder_progress_destroy: [progress: number];
  sunder_progress_read: [progress: number, done: number];
  sunder_progress_cancel: [progress: number];
  sunder_graph_mode_options_defaults: [out: number];
  sunder_find_modes: [
    masses: number, cellCount: number, faces: number, faceCount: number, options: number, services: number, out: number,
  ];
  sunder_modes_destroy: [modes: number];
  sunder_modes_read: [modes: number, out: number, capacity: number, count: number];
  sunder_modes_faces: [modes: number, out: number, capacity: number, count: number];
  sunder_modes_respond: [modes: number, cell: number, impulse: number, out: number, capacity: number, count: number];
  sunder_modes_partition: [modes: number, cell: number, impulse: number, out: number, capacity: number, count: number];
  sunder_modes_least_impulse: [modes: number, cell: number, pieces: number, out: number];
  sunder_stress_options_defaults: [out: number];
  sunder_settle_options_defaults: [out: number];
  sunder_outcome_create: [out: number];
  sunder_outcome_destroy: [outcome: number];
  sunder_outcome_read: [outcome: number, out: number];
  sunder_outcome_fragments: [outcome: number, change: number, out: number, capacity: number, count: number];
  sunder_outcome_bonds: [outcome: number, change: number, out: number, capacity: number, count: number];
  sunder_outcome_islands: [outcome: number, change: number, out: number, capacity: number, count: number];
  sunder_outcome_batches: [outcome: number, change: number, out: number, capacity: number, count: number];
  sunder_outcome_broken: [outcome: number, out: number, capacity: number, count: number];
  sunder_outcome_channel: [outcome: number, index: number, entry: number, exit: number, wallArea: number];
  sunder_outcome_openings: [outcome: number, entry: number, exit: number];
  sunder_outcome_passages: [outcome: number, out: number, capacity: number, count: number];
  sunder_outcome_passage: [outcome: number, index: number, entry: number, exit: number, material: number];
  sunder_outcome_thrown: [outcome: number, out: number, capacity: number, count: number];
  sunder_outcome_strained: [outcome: number, out: number, capacity: number, count: number];
  sunder_outcome_plug_summaries: [outcome: number, out: number, capacity: number, count: number];
  sunder_outcome_summary_material: [outcome: number, index: number, out: number];
  sunder_outcome_share_ejecta: [outcome: number, out: number];
  sunder_outcome_ejecta: [outcome: number, out: number, capacity: number, count: number];
  sunder_outcome_plug: [outcome: number, index: number, mesh: number, cell: number, material: number];
  sunder_wound_defaults: [out: number];
  sunder_outcome_wounds: [outcome: number, out: number, capacity: number, count: number];
  sunder_outcome_follow: [outcome: number, point: number, fragment: number, island: number];
  sunder_asset_load: [data: number, count: number, allocator: number, out: number];
  sunder_asset_destroy: [asset: number];
  sunder_asset_save: [asset: number, attachment: number, count: number, out: number];
  sunder_asset_attachment: [asset: number, data: number, count: number];
  sunder_asset_digest: [asset: number, out: number];
  sunder_asset_fragments: [asset: number, out: number, capacity: number, count: number];
  sunder_asset_material: [asset: number, fragment: number, out: number];
  sunder_asset_frontier: [asset: number, pieces: number, out: number, capacity: number, count: number];
  sunder_asset_bonds: [asset: number, pieces: number, out: number, capacity: number, count: number];
  sunder_asset_mesh: [asset: number, fragment: number, options: number, out: number];
  sunder_asset_collider: [asset: number, fragment: number, out: number];
  sunder_asset_compound: [asset: number, fragment: number, out: number];
  sunder_asset_cell: [asset: number, fragment: number, out: number];
  sunder_asset_ejecta: [asset: number, out: number];
  sunder_asset_modes: [asset: number, out: number];
  sunder_asset_mode_cells: [asset: number, out: number, capacity: number, count: number];
  sunder_asset_report: [asset: number, out: number];
  sunder_asset_repairs: [asset: number, out: number, capacity: number, count: number];
  sunder_placement: [at: number, yaw: number, out: number];
  sunder_assembly_options_defaults: [out: number];
  sunder_assemble: [modules: number, moduleCount: number, options: number, services: number, out: number];
  sunder_asset_modules: [asset: number, out: number, capacity: number, count: number];
  sunder_cut_defaults: [kind: number, out: number];
  sunder_cut_options_defaults: [out: number];
  sunder_bake_options_defaults: [preset: number, out: number];
  sunder_material_of: [options: number, out: number];
  sunder_bake: [parts: number, partCount: number, options: number, services: number, out: number];
  sunder_mode_options_defaults: [out: number];
  sunder_bake_modes: [asset: number, options: number, services: number, out: number];
  sunder_blood_options_defaults: [out: number];
  sunder_blood_options_measured: [out: number];
  sunder_spray_from: [wound: number, tick: number, pulse: number, options: number, out: number];
  sunder_spray_drops: [spray: number, options: number, out: number, capacity: number, count: number];
  sunder_spray_land: [spray: number, level: number, options: number, out: number, capacity: number, count: number];
  sunder_plug_stain: [volume: number, at: number, normal: number, tick: number, options: number, out: number];
  sunder_splat_image: [seed: number, side: number, out: number, capacity: number, count: number];
  sunder_bleeding_at: [age: number, options: number, out: number];
  sunder_feel_of: [wound: number, age: number, options: number, out: number];
  sunder_pools_create: [options: number, out: number];
  sunder_pools_destroy: [pools: number];
  sunder_pools_add: [pools: number, stain: number, pooled: number];
  sunder_pools_step: [pools: number, spreading: number];
  sunder_pools_find: [pools: number, point: number, distance: number, out: number, capacity: number, count: number];
  sunder_pools_clear: [pools: number];
  sunder_blood_create: [level: number, options: number, out: number];
  sunder_blood_destroy: [blood: number];
  sunder_blood_follow: [blood: number, body: bigint, outcome: number];
  sunder_blood_place: [blood: number, body: bigint, island: number, restToWorld: number];
  sunder_blood_pose: [blood: number, body: bigint, island: number, joints: number, count: number];
  sunder_blood_forget: [blood: number, body: bigint];
  sunder_blood_add_wound: [blood: number, body: bigint, wound: number];
  sunder_blood_add_stain: [blood: number, stain: number];
  sunder_blood_step: [blood: number, tick: number];
  sunder_blood_clear: [blood: number];
  sunder_blood_wounds: [blood: number, out: number, capacity: number, count: number];
  sunder_blood_wound_states: [blood: number, out: number, capacity: number, count: number];
  sunder_blood_sprays: [blood: number, out: number, capacity: number, count: number];
  sunder_blood_stains: [blood: number, out: number, capacity: number, count: number];
  sunder_blood_pools: [blood: number, point: number, distance: number, out: number, capacity: number, count: number];
  sunder_blood_read: [blood: number, out: number];
  sunder_blood_digest: [blood: number, out: number];
  sunder_strike_options_defaults: [out: number];
  sunder_damage_options_defaults: [out: number];
  sunder_body_options_defaults: [out: number];
  sunder_body_create: [asset: number, options: number, out: number];
  sunder_body_load: [save: number, count: number, allocator: number, out: number];
  sunder_body_restore: [asset: number, snapshot: number, count: number, allocator: number, out: number];
  sunder_body_clone: [body: number, out: number];
  sunder_body_destroy: [body: number];
  sunder_body_set_profiler: [body: number, profiler: number];
  sunder_body_strike: [body: number, island: number, blow: number, options: number, out: number];
  sunder_body_cut: [body: number, island: number, cut: number, options: number, out: number];
  sunder_body_cut_bores: [body: number, island: number, bores: number, count: number, options: number, out: number];
  sunder_body_harm: [body: number, island: number, harm: number, options: number, out: number];
  sunder_body_settle: [body: number, options: number, out: number];
  sunder_body_damage: [body: number, list: number, count: number, options: number, out: number];
  sunder_body_refine: [body: number, fragment: number, out: number];
  sunder_body_anchor: [body: number, island: number, anchor: number, out: number];
  sunder_body_anchor_fragment: [body: number, fragment: number, out: number];
  sunder_body_unanchor: [body: number, island: number, out: number];
  sunder_body_release: [body: number, island: number, out: number];
  sunder_body_pose: [body: number, island: number, joints: number, count: number];
  sunder_body_pose_of: [body: number, island: number, out: number, capacity: number, count: number];
  sunder_body_resolve_blow: [body: number, island: number, blow: number, options: number, out: number];
  sunder_body_resolve_cut: [body: number, island: number, cut: number, options: number, out: number];
  sunder_body_resolve_bores: [body: number, island: number, bores: number, count: number, options: number, out: number];
  sunder_body_resolve_harm: [body: number, island: number, harm: number, options: number, out: number];
  sunder_body_apply: [body: number, edit: number, count: number, out: number];
  sunder_body_read: [body: number, out: number];
  sunder_body_asset: [body: number, out: number];
  sunder_body_reach: [
    body: number, island: number, blow: number, scope: number, out: number, capacity: number, count: number,
  ];
  sunder_body_cast_ray: [body: number, island: number, from: number, to: number, out: number];
  sunder_body_trace: [body: number, island: number, bullet: number, out: number];
  sunder_body_stress: [body: number, options: number, out: number];
  sunder_body_islands: [body: number, out: number, capacity: number, count: number];
  sunder_body_fragments: [body: number, island: number, out: number, capacity: number, count: number];
  sunder_body_batches: [body: number, out: number, capacity: number, count: number];
  sunder_body_island_batches: [body: number, island: number, out: number, capacity: number, count: number];
  sunder_body_bonds: [body: number, out: number, capacity: number, count: number];
  sunder_body_fragment_bonds: [body: number, fragment: number, out: number, capacity: number, count: number];
  sunder_body_island: [body: number, island: number, out: number];
  sunder_body_fragment: [body: number, fragment: number, out: number];
  sunder_body_material: [body: number, fragment: number, out: number];
  sunder_body_bond: [body: number, bond: number, out: number];
  sunder_body_fragment_mesh: [body: number, fragment: number, options: number, out: number];
  sunder_body_fragment_mesh_key: [body: number, fragment: number, options: number, out: number];
  sunder_body_collider: [body: number, fragment: number, out: number];
  sunder_body_cell: [body: number, fragment: number, out: number];
  sunder_body_posed_collider: [body: number, fragment: number, out: number, joints: number, weights: number];
  sunder_body_batch_mesh: [body: number, batch: number, options: number, out: number];
  sunder_body_batch_mesh_key: [body: number, batch: number, options: number, out: number];
  sunder_body_batch_mesh_origin: [body: number, batch: number, out: number];
  sunder_body_mesh: [body: number, island: number, options: number, out: number];
  sunder_body_hulls: [body: number, island: number, out: number];
  sunder_body_mass: [body: number, island: number, out: number];
  sunder_body_save: [body: number, out: number];
  sunder_body_snapshot: [body: number, out: number];
  sunder_body_digest: [body: number, out: number];
  sunder_decal_options_defaults: [out: number];
  sunder_shot_defaults: [out: number];
  sunder_decals_create: [options: number, out: number];
  sunder_decals_destroy: [decals: number];
  sunder_decals_set_clock: [decals: number, time: number, round: number];
  sunder_decals_add: [decals: number, shot: number, marks: number];
  sunder_decals_follow: [decals: number, body: bigint, outcome: number];
  sunder_decals_place: [decals: number, body: bigint, island: number, restToWorld: number];
  sunder_decals_pose: [decals: number, body: bigint, island: number, joints: number, count: number];
  sunder_decals_forget: [decals: number, body: bigint];
  sunder_decals_vertices: [decals: number, vertices: number, count: number];
  sunder_decals_count: [decals: number, out: number];
  sunder_interior_look_of: [material: number, out: number];
  sunder_interior_images: [interior: number, out: number, capacity: number, count: number];
  sunder_skinning: [joints: number, weights: number, pose: number, count: number, out: number];
  sunder_posed_wound: [wound: number, pose: number, count: number, out: number];
  sunder_launch_defaults: [out: number];
  sunder_launch_velocity: [launch: number, center: number, mass: number, out: number];
  sunder_ribbons_create: [options: number, out: number];
  sunder_ribbons_destroy: [ribbons: number];
  sunder_ribbons_start: [ribbons: number, at: number, width: number, out: number];
  sunder_ribbons_move: [ribbons: number, ribbon: number, to: number];
  sunder_ribbons_stop: [ribbons: number, ribbon: number];
  sunder_ribbons_step: [ribbons: number];
  sunder_ribbons_clear: [ribbons: number];
  sunder_ribbons_running: [ribbons: number, out: number];
  sunder_ribbons_vertices: [ribbons: number, eye: number, vertices: number, count: number];
  sunder_scene_read_changes: [scene: number, out: number];
  sunder_scene_batches: [scene: number, change: number, out: number, capacity: number, count: number];
  sunder_scene_placed_batches: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_removed_islands: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_new_shapes: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_reshaped_islands: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_made_islands: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_lost_shapes: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_gained_shapes: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_placed_islands: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_thrown_islands: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_asleep_islands: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_passing_pairs: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_prop_pushes: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_retired_shapes: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_events: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_event_material: [scene: number, index: number, out: number];
  sunder_scene_added_bodies: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_removed_bodies: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_outcomes: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_copy_outcome: [scene: number, index: number, out: number];
  sunder_scene_options_defaults: [out: number];
  sunder_scene_create: [options: number, out: number];
  sunder_scene_load: [save: number, count: number, options: number, out: number];
  sunder_scene_join: [save: number, count: number, options: number, out: number];
  sunder_scene_destroy: [scene: number];
  sunder_place_options_defaults: [out: number];
  sunder_scene_add: [scene: number, asset: number, restToWorld: number, options: number, out: number];
  sunder_scene_remove: [scene: number, body: number];
  sunder_scene_remove_island: [scene: number, body: number, island: number];
  sunder_scene_place: [scene: number, body: number, restToWorld: number];
  sunder_scene_pose: [scene: number, body: number, joints: number, count: number];
  sunder_scene_hold: [scene: number, body: number, isHeld: number];
  sunder_scene_push: [scene: number, body: number, island: number, at: number, impulse: number];
  sunder_scene_apply: [scene: number, body: number, edit: number, count: number, thrown: number, out: number];
  sunder_scene_set_viewers: [scene: number, points: number, count: number];
  sunder_attack_options_defaults: [out: number];
  sunder_scene_harm: [scene: number, harm: number, options: number];
  sunder_scene_cut: [scene: number, cut: number, options: number];
  sunder_scene_strike: [scene: number, blow: number, options: number];
  sunder_scene_step: [scene: number, motions: number, motionCount: number, contacts: number, contactCount: number];
  sunder_scene_receive: [scene: number, message: number, count: number];
  sunder_scene_read: [scene: number, out: number];
  sunder_scene_cast_ray: [
    scene: number, from: number, to: number, ignored: number, out: number, rest: number, material: number,
  ];
  sunder_scene_mesh: [scene: number, batch: number, options: number, out: number];
  sunder_scene_mesh_key: [scene: number, batch: number, options: number, out: number];
  sunder_scene_mesh_origin: [scene: number, batch: number, out: number];
  sunder_scene_pose_of: [scene: number, batch: number, out: number, capacity: number, count: number];
  sunder_scene_bodies: [scene: number, out: number, capacity: number, count: number];
  sunder_scene_tag_of: [scene: number, body: number, out: number];
  sunder_scene_motion: [scene: number, body: number, island: number, out: number];
  sunder_scene_loads_on: [scene: number, body: number, out: number, capacity: number, count: number];
  sunder_scene_body: [scene: number, body: number, out: number];
  sunder_scene_blood: [scene: number, out: number];
  sunder_scene_marks: [scene: number, out: number];
  sunder_scene_save: [scene: number, out: number];
  sunder_scene_digest: [scene: number, out: number];
}

/** Those that cannot fail. */
export interface PlainCalls {
  sunder_last_error: [];
  sunder_version: [];
  sunder_cut_version: [];
  sunder_handle_count: [];
}
