// What assets and bodies are made of. Positions are in model space, and a body uses no id twice.
import type { Form } from './mesh.js';
import type { Color, Vec3, Vec3Like } from './vector.js';

// Ids are numbers. The compiler takes a plain number for any of them, but not one kind for another.
export type FragmentId = number & { readonly idOf?: 'fragment' };
export type BondId = number & { readonly idOf?: 'bond' };
export type IslandId = number & { readonly idOf?: 'island' };

/**
 * Stone gives blocky chunks, wood splinters along its grain, glass and clay pointed shards, and flesh rounded lumps
 * that bleed. Brick is as weak as its joints, plaster crumbles, metal is mild steel, and bone has a grain.
 */
export type Preset = 'stone' | 'wood' | 'glass' | 'flesh' | 'brick' | 'plaster' | 'clay' | 'metal' | 'bone';

/** The texture of cut faces: that of the preset of this name. */
export type Interior = Preset;

/** Stresses are in pascals, from 1 to 1e15. An asset keeps the strengths, for the native calls that take joules. */
export interface Material {
  /** Mass per unit of volume: kg/m^3 for a model in metres. Above 0. */
  density: number;
  /** A bond's health per unit of its area. Above 0. It counts where blows wear bonds, and not against a threshold. */
  toughness: number;
  /** 0 to 1. How strongly fragments run along the grain, as splinters do. */
  grain: number;
  /** Zero means along the length of each shell. */
  grainAxis: Vec3;
  /** Of cut faces, for whoever draws them. */
  interiorColor: Color;
  bleeds: boolean;
  /** Young's modulus. */
  stiffness: number;
  /** The stress that pulls it apart; with a grain, along that. */
  tension: number;
  /** The stress that crushes it. */
  compression: number;
  /** 0 means 1.5 times `tension`. */
  shear: number;
  /** A bullet spends this many joules on each cubic metre that it goes through. */
  hardness: number;
  /** 1e-3 to 1e12. The joules that a square metre of new crack takes. */
  fractureEnergy: number;
  /** To pull the fibres of a grain apart. With 0, or with no grain, it is `tension`. */
  tensionAcross: number;
  /** Likewise, for `fractureEnergy`. */
  fractureEnergyAcross: number;
  /** What a bullet leaves. */
  bulletHole: 'crater' | 'splinters' | 'cracks' | 'clean' | 'torn';
  /** The texture of cut faces, which `interiorColor` tints. */
  interior: Interior;
}

export interface MassProperties {
  /** Always above 0. */
  mass: number;
  center: Vec3;
  /** The nine numbers of the symmetric tensor about `center`. */
  inertia: number[];
}

export interface Fragment {
  id: FragmentId;
  /** Null for a root. */
  parent: FragmentId | null;
  /** Children have consecutive ids. Null for a leaf. */
  firstChild: FragmentId | null;
  childCount: number;
  /** Steps from its root. */
  depth: number;
  /** What its solid shells enclose; sheets add nothing. */
  volume: number;
  /** The volume of its convex cell. */
  cellVolume: number;
  /** The mean of its cell's corners. */
  cellCenter: Vec3;
  mass: MassProperties;
  /** The tag of the part that most of it comes from. */
  tag: number;
  /** It is made of kept parts. */
  kept: boolean;
}

/** A fragment in a body. */
export interface LiveFragment extends Fragment {
  island: IslandId;
  /** How to draw it: seated while it has an unbroken bond. */
  form: Form;
  anchored: boolean;
  /**
   * The first fragment that had its collider: itself, unless it has only gained holes since an ancestor, which is
   * retired. Fragments with the same one have the same collider in model space, though about other origins.
   */
  colliderOf: FragmentId;
}

export interface Bond {
  /** The lower id. */
  a: FragmentId;
  b: FragmentId;
  area: number;
  centroid: Vec3;
  /** A unit vector from `a` to `b`. */
  normal: Vec3;
  /** They share a flat face; their shells cross or nearly touch; or one touches nothing, and is held weakly. */
  kind: 'surface' | 'contact' | 'tie';
}

/** A bond in a body. */
export interface LiveBond extends Bond {
  id: BondId;
  /** It starts as the area times the lesser toughness of the two, and is 0 once the bond is broken. */
  health: number;
}

/** Fragments that unbroken bonds hold together: one rigid body. */
export interface Island {
  id: IslandId;
  /** The island that it came off; null for the first. */
  parent: IslandId | null;
  fragmentCount: number;
  /** One of its fragments is. */
  anchored: boolean;
}

/** A box in model space that is fixed to the world. It holds the fragments that reach into it or touch it. */
export interface Anchor {
  boundsMin: Vec3Like;
  boundsMax: Vec3Like;
}

/** A point on an island's surface, in its rest frame or, if it has a pose, where that shows it. */
export interface Hit {
  fragment: FragmentId;
  point: Vec3;
  /** A unit vector out of the solid. On a sheet, toward the side from which it was met. */
  normal: Vec3;
  /** The four joints that move it, on a skinned subject. */
  joints: number[];
  weights: number[];
}
