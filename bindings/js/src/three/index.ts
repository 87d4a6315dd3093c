// Sunder for three.js. What is exported here is public, and nothing else is.
export { Breakable, type BreakableOptions, type Breakage, type PieceHit, type ShootOptions } from './breakable.js';
export type { LeftOut } from './meshes.js';
export type { PartOptions, SubjectOptions } from './options.js';
export type { Collider, Piece, PlugPiece } from './piece.js';
export { shatter } from './shatter.js';
export { bakeObject } from './subject.js';
