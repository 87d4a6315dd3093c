// Generated from bindings/c/include by tools/bindings/generate.py. Do not edit.
// The enumerations and structs of the C API. A test has the compiler check each of them.
import {
  array, bool, color, enumeration, f32, hash, idOrNull, matrix, pointer, record, struct, u16, u32, u64, unused, vec3,
} from './types.js';

export const preset = enumeration('SUNDER_PRESET_', {
  stone: 1,
  wood: 2,
  glass: 3,
  flesh: 4,
  brick: 5,
  plaster: 6,
  clay: 7,
  metal: 8,
  bone: 9,
});

export const pattern = enumeration('SUNDER_PATTERN_', {
  planes: 0,
  voronoi: 1,
  brick: 2,
});

export const interior = enumeration('SUNDER_INTERIOR_', {
  stone: 0,
  wood: 1,
  glass: 2,
  flesh: 3,
  brick: 4,
  plaster: 5,
  clay: 6,
  metal: 7,
  bone: 8,
});

export const bulletHole = enumeration('SUNDER_BULLET_HOLE_', {
  crater: 0,
  splinters: 1,
  cracks: 2,
  clean: 3,
  torn: 4,
});

export const surface = enumeration('SUNDER_SURFACE_', {
  skin: 0,
  cut: 1,
  patch: 2,
  sheet: 3,
});

export const form = enumeration('SUNDER_FORM_', {
  automatic: 0,
  loose: 1,
  seated: 2,
});

export const bondKind = enumeration('SUNDER_BOND_', {
  surface: 0,
  contact: 1,
  tie: 2,
});

export const change = enumeration('SUNDER_CHANGE_', {
  created: 0,
  changed: 1,
  retired: 2,
});

export const woundKind = enumeration('SUNDER_WOUND_', {
  severance: 0,
  channel: 1,
});

export const shortfall = enumeration('SUNDER_SHORTFALL_', {
  none: 0,
  min_fraction: 1,
  max_depth: 2,
  kept: 3,
  missed: 4,
});

export const repairKind = enumeration('SUNDER_REPAIR_', {
  joined: 0,
  collapsed: 1,
  rewound: 2,
  turned_outward: 3,
  cavity: 4,
  patched: 5,
  sheet: 6,
  made_normals: 7,
  empty_cell: 8,
  stitched: 9,
  no_matter: 10,
});

export const cutKind = enumeration('SUNDER_CUT_', {
  bore: 1,
  slice: 2,
  burst: 3,
});

export const split = enumeration('SUNDER_SPLIT_', {
  automatic: 0,
  always: 1,
  never: 2,
});

export const role = enumeration('SUNDER_ROLE_', {
  automatic: 0,
  solid: 1,
  sheet: 2,
  kept: 3,
});

export const blowKind = enumeration('SUNDER_BLOW_', {
  projectile: 1,
  slash: 2,
  blade: 3,
  blast: 4,
  pull: 5,
  impact: 6,
});

export const scope = enumeration('SUNDER_SCOPE_', {
  island: 0,
  graph: 1,
});

export const harmKind = enumeration('SUNDER_HARM_', {
  bullet: 1,
  explosion: 2,
  collision: 3,
});

export const sceneEventKind = enumeration('SUNDER_SCENE_EVENT_', {
  struck: 0,
  broke: 1,
  creaked: 2,
  crumbled: 3,
});

export const view = struct('sunder_view', {
  first: pointer,
  stride: u32,
});

export const indexView = struct('sunder_index_view', {
  first: pointer,
  count: u32,
  width: u32,
});

export const material = record('sunder_material', {
  density: f32,
  toughness: f32,
  grain: f32,
  grainAxis: vec3,
  interiorColor: color,
  bleeds: bool,
  stiffness: f32,
  tension: f32,
  compression: f32,
  shear: f32,
  hardness: f32,
  fractureEnergy: f32,
  tensionAcross: f32,
  fractureEnergyAcross: f32,
  bulletHole,
  hasStyle: bool,
  pattern,
  pieces: u32,
  pieceSize: f32,
  planeJitter: f32,
  sizeSpread: f32,
  weakAxis: f32,
  sharpness: f32,
  thickness: f32,
  relief: f32,
  soften: f32,
  ejectaSoften: f32,
  roughness: f32,
  hollow: f32,
  brickSize: vec3,
  brickOrigin: vec3,
  interior,
});

export const meshOptions = record('sunder_mesh_options', {
  form,
  sources: bool,
  atRest: bool,
});

export const meshData = record('sunder_mesh_data', {
  origin: vec3,
  key: hash,
  vertexCount: u32,
  indexCount: u32,
  uvSetCount: u32,
  colorSetCount: u32,
  positions: pointer,
  normals: pointer,
  tangents: pointer,
  uvSets: pointer,
  colorSets: pointer,
  joints: pointer,
  weights: pointer,
  indices: pointer,
});

export const primitive = record('sunder_primitive', {
  surface,
  slot: u32,
  firstIndex: u32,
  indexCount: u32,
  firstVertex: u32,
  vertexCount: u32,
  hasTangents: bool,
  uvSetCount: u32,
  colorSetCount: u32,
});

export const vertexSource = record('sunder_vertex_source', {
  part: u32,
  triangle: idOrNull,
  weights: array(f32, 3),
  tag: u64,
});

export const meshAudit = record('sunder_mesh_audit', {
  closed: bool,
  openSkinEdges: u32,
  volume: f32,
  area: f32,
});

export const hull = record('sunder_hull', {
  origin: vec3,
  pointCount: u32,
  indexCount: u32,
  points: pointer,
  indices: pointer,
});

export const hullAudit = record('sunder_hull_audit', {
  watertight: bool,
  manifold: bool,
  sphere: bool,
  volume: f32,
});

export const mass = struct('sunder_mass', {
  mass: f32,
  center: vec3,
  inertia: array(f32, 9),
});

export const fragment = record('sunder_fragment', {
  id: u32,
  parent: idOrNull,
  firstChild: idOrNull,
  childCount: u32,
  depth: u32,
  volume: f32,
  cellVolume: f32,
  cellCenter: vec3,
  mass,
  tag: u64,
  kept: bool,
  island: u32,
  form,
  anchored: bool,
  colliderOf: u32,
  padding: unused,
  instance: u32,
});

export const bond = record('sunder_bond', {
  a: u32,
  b: u32,
  area: f32,
  centroid: vec3,
  normal: vec3,
  kind: bondKind,
  id: u32,
  health: f32,
});

export const island = record('sunder_island', {
  id: u32,
  parent: idOrNull,
  fragmentCount: u32,
  anchored: bool,
});

export const anchor = record('sunder_anchor', {
  boundsMin: vec3,
  boundsMax: vec3,
});

export const hit = record('sunder_hit', {
  fragment: idOrNull,
  point: vec3,
  normal: vec3,
  joints: array(u16, 4),
  weights: array(f32, 4),
  part: u32,
  triangle: idOrNull,
  barycentric: array(f32, 3),
  uv: array(f32, 2),
});

export const allocator = record('sunder_allocator', {
  allocate: pointer,
  deallocate: pointer,
  context: pointer,
});

export const profiler = record('sunder_profiler', {
  begin: pointer,
  end: pointer,
  context: pointer,
});

export const services = record('sunder_services', {
  threads: u32,
  parallelFor: pointer,
  context: pointer,
  allocator: unused,
  progress: pointer,
  profiler: pointer,
});

export const cellFace = record('sunder_cell_face', {
  a: u32,
  b: u32,
  area: f32,
});

export const mode = record('sunder_mode', {
  energy: f32,
  cellCount: u32,
  values: pointer,
  drive: pointer,
});

export const graphModeOptions = record('sunder_graph_mode_options', {
  count: u32,
  blur: f32,
});

export const batchId = struct('sunder_batch_id', {
  island: u32,
  region: u32,
});

export const load = record('sunder_load', {
  at: vec3,
  force: vec3,
});

export const stressOptions = record('sunder_stress_options', {
  hasGravity: bool,
  gravity: vec3,
  loadCount: u32,
  loads: pointer,
});

export const settleOptions = record('sunder_settle_options', {
  hasGravity: bool,
  gravity: vec3,
  loadCount: u32,
  loads: pointer,
  work: u64,
  strainedUse: f32,
});

export const bondStress = record('sunder_bond_stress', {
  bond: idOrNull,
  a: u32,
  b: idOrNull,
  at: vec3,
  tension: f32,
  compression: f32,
  shear: f32,
  use: f32,
  strengthening: f32,
});

export const outcomeData = record('sunder_outcome_data', {
  reached: u32,
  gaveWay: u32,
  wallArea: f32,
  detachedCount: u32,
  editSize: u32,
  detached: pointer,
  edit: pointer,
  channelCount: u32,
  padding: unused,
  energySpent: f32,
  energyLeft: f32,
  depth: f32,
  padding2: unused,
  isSettled: bool,
  solves: u32,
  work: u64,
});

export const fragmentChange = record('sunder_fragment_change', {
  id: u32,
  parent: idOrNull,
  island: u32,
  form,
  colliderOf: u32,
});

export const passage = record('sunder_passage', {
  depth: f32,
  energyLeft: f32,
});

export const thrown = record('sunder_thrown', {
  island: u32,
  velocity: vec3,
});

export const plug = record('sunder_plug', {
  parent: idOrNull,
  island: idOrNull,
  direction: vec3,
  volume: f32,
  tag: u64,
  mass,
});

export const wound = record('sunder_wound', {
  at: vec3,
  normal: vec3,
  area: f32,
  severity: f32,
  kind: woundKind,
  fragment: idOrNull,
  island: idOrNull,
  joints: array(u16, 4),
  weights: array(f32, 4),
});

export const bakeReport = record('sunder_bake_report', {
  triangles: u32,
  shells: u32,
  sheets: u32,
  boundsMin: vec3,
  boundsMax: vec3,
  shortfall,
});

export const repair = record('sunder_repair', {
  kind: repairKind,
  part: u32,
  count: u32,
  at: vec3,
});

export const module = record('sunder_module', {
  slotOffset: u32,
  asset: pointer,
  transform: matrix,
});

export const assemblyOptions = record('sunder_assembly_options', {
  anchorCount: u32,
  anchors: pointer,
  gap: f32,
  restMargin: f32,
  gravity: vec3,
});

export const cut = record('sunder_cut', {
  kind: cutKind,
  at: vec3,
  from: vec3,
  to: vec3,
  normal: vec3,
  direction: vec3,
  radius: f32,
  sides: u32,
  jaggedness: f32,
  flare: f32,
  shatter: u32,
  pieces: u32,
  split,
});

export const cutOptions = record('sunder_cut_options', {
  keeper: idOrNull,
});

export const part = record('sunder_part', {
  vertexCount: u32,
  positions: view,
  indices: indexView,
  normals: view,
  tangents: view,
  joints: view,
  weights: view,
  uvSets: pointer,
  colorSets: pointer,
  uvSetCount: u32,
  colorSetCount: u32,
  transform: pointer,
  material: pointer,
  name: pointer,
  slot: u32,
  interiorSlot: u32,
  role,
  keepGroup: u32,
  tag: u64,
});

export const cell = record('sunder_cell', {
  pointCount: u32,
  points: pointer,
  indices: indexView,
  name: pointer,
});

export const bakeOptions = record('sunder_bake_options', {
  pieces: u32,
  seed: u32,
  pattern,
  planeJitter: f32,
  sizeSpread: f32,
  weakAxis: f32,
  sharpness: f32,
  minFraction: f32,
  maxDepth: u32,
  concavity: f32,
  colliderPoints: u32,
  thickness: f32,
  relief: f32,
  soften: f32,
  ejectaSoften: f32,
  material: pointer,
  cells: pointer,
  sites: pointer,
  bores: pointer,
  anchors: pointer,
  jointParents: pointer,
  cellCount: u32,
  siteCount: u32,
  boreCount: u32,
  anchorCount: u32,
  jointCount: u32,
  padding: unused,
  pieceSize: f32,
  padding2: unused,
  restMargin: f32,
  gravity: vec3,
  roughness: f32,
  hollow: f32,
  brickSize: vec3,
  brickOrigin: vec3,
});

export const modeOptions = record('sunder_mode_options', {
  count: u32,
  frontier: u32,
});

export const bloodOptions = record('sunder_blood_options', {
  tickRate: u32,
  speedScale: f32,
  gravity: f32,
  up: vec3,
  longestFlight: f32,
  amount: f32,
  stainScale: f32,
  bpm: f32,
  color,
  fluid: bool,
  maxWounds: u32,
  maxStains: u32,
  maxPools: u32,
  maxRibbons: u32,
  allocator: unused,
});

export const spray = record('sunder_spray', {
  at: vec3,
  normal: vec3,
  seed: u32,
  count: u32,
  tick: u32,
  pulse: u32,
  kind: woundKind,
});

export const drop = record('sunder_drop', {
  velocity: vec3,
  diameter: f32,
});

export const stain = record('sunder_stain', {
  at: vec3,
  normal: vec3,
  along: vec3,
  radius: f32,
  aspect: f32,
  tick: u32,
  seed: u32,
});

export const level = record('sunder_level', {
  hasFloor: bool,
  floorPoint: vec3,
  floorNormal: vec3,
  castRay: pointer,
  context: pointer,
});

export const bleeding = record('sunder_bleeding', {
  flow: f32,
  pulse: u32,
});

export const feel = record('sunder_feel', {
  trauma: f32,
  hitStop: u32,
  shake: vec3,
});

export const pool = record('sunder_pool', {
  at: vec3,
  normal: vec3,
  radius: f32,
  area: f32,
  seed: u32,
});

export const woundState = record('sunder_wound_state', {
  opened: u32,
  body: u64,
  flow: f32,
});

export const bloodTotals = record('sunder_blood_totals', {
  wounds: u64,
  drops: u64,
  stains: u64,
});

export const blow = record('sunder_blow', {
  kind: blowKind,
  at: vec3,
  from: vec3,
  to: vec3,
  direction: vec3,
  a: vec3,
  b: vec3,
  c: vec3,
  inner: f32,
  outer: f32,
  impulse: f32,
  pieces: u32,
});

export const strikeOptions = record('sunder_strike_options', {
  scope,
  threshold: f32,
  hasAmount: bool,
  amount: f32,
  keeper: idOrNull,
});

export const reached = record('sunder_reached', {
  bond: u32,
  severity: f32,
});

export const bondDamage = record('sunder_bond_damage', {
  bond: u32,
  amount: f32,
});

export const damageOptions = record('sunder_damage_options', {
  keeper: idOrNull,
});

export const harm = record('sunder_harm', {
  kind: harmKind,
  at: vec3,
  from: vec3,
  to: vec3,
  direction: vec3,
  radius: f32,
  energy: f32,
});

export const bodyOptions = record('sunder_body_options', {
  frontier: u32,
  budget: u32,
  allocator: unused,
});

export const bodyData = record('sunder_body_data', {
  standing: u32,
  islandCount: u32,
  fragmentCount: u32,
});

export const decalOptions = record('sunder_decal_options', {
  slots: u32,
  markTriangles: u32,
  fade: f32,
  lift: f32,
  color,
  allocator: unused,
});

export const shot = record('sunder_shot', {
  radius: f32,
  number: pointer,
  entry: pointer,
  exit: pointer,
  time: pointer,
  positions: view,
  indices: indexView,
  vertexCount: u32,
  origin: vec3,
  body: u64,
  restToWorld: pointer,
  pose: pointer,
  jointCount: u32,
  island: idOrNull,
});

export const decalVertex = struct('sunder_decal_vertex', {
  position: vec3,
  color,
});

export const interiorLook = record('sunder_interior_look', {
  color,
  tileSize: f32,
  roughness: f32,
  metalness: f32,
});

export const launch = record('sunder_launch', {
  center: vec3,
  velocity: vec3,
  angularVelocity: vec3,
  throwVelocity: vec3,
  referenceMass: f32,
});

export const blowThrow = record('sunder_throw', {
  velocity: vec3,
  at: vec3,
  radialSpeed: f32,
  referenceMass: f32,
  spin: f32,
});

export const ribbonVertex = struct('sunder_ribbon_vertex', {
  position: vec3,
  normal: vec3,
  color,
});

export const sceneIsland = struct('sunder_scene_island', {
  body: idOrNull,
  island: idOrNull,
});

export const sceneBatch = struct('sunder_scene_batch', {
  body: u32,
  batch: batchId,
});

export const islandMotion = record('sunder_island_motion', {
  island: sceneIsland,
  restToWorld: matrix,
  velocity: vec3,
  angularVelocity: vec3,
  isAsleep: bool,
});

export const sceneChanges = record('sunder_scene_changes', {
  waiting: u32,
  steps: u64,
  work: u64,
  message: pointer,
  messageSize: u32,
  createdBatchCount: u32,
  changedBatchCount: u32,
  retiredBatchCount: u32,
  placedBatchCount: u32,
  removedIslandCount: u32,
  newShapeCount: u32,
  reshapedIslandCount: u32,
  madeIslandCount: u32,
  lostShapeCount: u32,
  gainedShapeCount: u32,
  placedIslandCount: u32,
  thrownIslandCount: u32,
  asleepIslandCount: u32,
  passingPairCount: u32,
  propPushCount: u32,
  retiredShapeCount: u32,
  eventCount: u32,
  addedBodyCount: u32,
  removedBodyCount: u32,
  outcomeCount: u32,
});

export const placedBatch = record('sunder_placed_batch', {
  batch: sceneBatch,
  restToWorld: matrix,
});

export const newShape = record('sunder_new_shape', {
  origin: vec3,
  id: u64,
  frameToRest: matrix,
  pointCount: u32,
  indexCount: u32,
  points: pointer,
  indices: pointer,
});

export const rigidBodyChange = record('sunder_rigid_body_change', {
  island: sceneIsland,
  restToWorld: matrix,
  velocity: vec3,
  angularVelocity: vec3,
  isAsleep: bool,
  isHeld: bool,
  mass,
  firstLost: u32,
  lostCount: u32,
  firstGained: u32,
  gainedCount: u32,
});

export const placedShape = record('sunder_placed_shape', {
  id: u64,
  move: matrix,
});

export const passingPair = record('sunder_passing_pair', {
  passes: bool,
  island: sceneIsland,
  other: sceneIsland,
  prop: u64,
});

export const propPush = record('sunder_prop_push', {
  velocity: vec3,
  prop: u64,
});

export const sceneEvent = record('sunder_scene_event', {
  kind: sceneEventKind,
  island: sceneIsland,
  at: vec3,
  direction: vec3,
  energy: f32,
  width: f32,
  partTag: u64,
  tag: u64,
  bodyTag: u64,
});

export const sceneOutcome = record('sunder_scene_outcome', {
  island: sceneIsland,
  restToWorld: matrix,
  velocity: vec3,
  angularVelocity: vec3,
  isAsleep: bool,
  tag: u64,
});

export const sceneOptions = record('sunder_scene_options', {
  tickRate: u32,
  work: u64,
  buildsMeshes: bool,
  gravity: vec3,
  maxPieces: u32,
  maxFragments: u32,
  crumbSize: f32,
  maxFall: f32,
  collisions: bool,
  settles: bool,
  streams: bool,
  streamKey: u64,
  level: pointer,
  blood: pointer,
  marks: pointer,
  allocator: unused,
  profiler: pointer,
});

export const placeOptions = record('sunder_place_options', {
  isHeld: bool,
  velocity: vec3,
  angularVelocity: vec3,
  tag: u64,
  frontier: u32,
  maxShards: u32,
});

export const attackOptions = record('sunder_attack_options', {
  only: idOrNull,
  ignored: idOrNull,
  threshold: f32,
  hasAmount: bool,
  amount: f32,
  tag: u64,
  thrown: pointer,
});

export const contact = record('sunder_contact', {
  island: sceneIsland,
  other: sceneIsland,
  at: vec3,
  normal: vec3,
  propMass: f32,
  prop: u64,
  propVelocity: vec3,
});

export const sceneData = record('sunder_scene_data', {
  rubbleCount: u32,
  tick: u64,
});

export const sceneHit = record('sunder_scene_hit', {
  island: sceneIsland,
  point: vec3,
  normal: vec3,
  distance: f32,
});
