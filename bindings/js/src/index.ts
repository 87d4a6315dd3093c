// Sunder for any engine. What is exported here is public, and nothing else is.
export { Asset, type BakeReport, type Repair } from './asset.js';
export {
  bake, bakeModes, type BakeOptions, type Cell, type ModeOptions, type Part, type PartMaterial, type Role,
} from './bake.js';
export type { BatchId } from './batch.js';
export { Blood, type BloodTotals, type Level, type OpenWound, type Pool, type SurfacePoint } from './blood.js';
export type {
  Blade, Blast, Blow, BondDamage, DamageOptions, Impact, Projectile, Pull, Reached, Scope, Slash, StrikeOptions,
} from './blow.js';
export { Body, type BodyOptions } from './body.js';
export type { Bore, Burst, Cut, CutOptions, Slice, Split } from './cut.js';
export { Decals, type DecalOptions, type HitLike, type Receiver, type Shot } from './decals.js';
export { type ErrorCode, SunderError } from './error.js';
export type {
  Anchor, Bond, BondId, Fragment, FragmentId, Hit, Interior, Island, IslandId, LiveBond, LiveFragment, MassProperties,
  Material, Preset,
} from './fragment.js';
export { type InteriorImages, interiorImages, type InteriorLook, interiorLook } from './interior.js';
export { cutVersion, memoryUse, type MemoryUse, version } from './library.js';
export type { Form, Hull, Mesh, MeshOptions, PosedCollider, Primitive, Surface, VertexSource } from './mesh.js';
export { type Launch, launchVelocity, skinning } from './motion.js';
export {
  type Changes, type Channel, follow, type FragmentChange, type Holder, type Outcome, type Plug, type PlugSummary,
  type Wound,
} from './outcome.js';
export { type RibbonId, Ribbons } from './ribbons.js';
export {
  type BloodOptions, type Drop, dropsOf, type Feel, feelOf, measuredBlood, plugStain, splatImage, type Spray,
  type Stain, type WoundLike,
} from './spatter.js';
export type { Bytes, Color, MatrixLike, Pose, Vec3, Vec3Like } from './vector.js';
export { init } from './wasm/runtime.js';
