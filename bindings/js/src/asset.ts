import { checkWhole, refuseAs } from './checks.js';
import type { Bond, Fragment, FragmentId, Material } from './fragment.js';
import type { Hull, Mesh, MeshOptions } from './mesh.js';
import type { Plug } from './outcome.js';
import { Resource } from './resource.js';
import type { Bytes, Vec3 } from './vector.js';
import { putBytes } from './wasm/arguments.js';
import { none } from './wasm/calls.js';
import { readPlugs } from './wasm/ejecta.js';
import { askHulls, askMesh } from './wasm/geometry.js';
import { Handle } from './wasm/handle.js';
import * as layouts from './wasm/layouts.js';
import { plainMaterial } from './wasm/material.js';
import { ask, askBytes, askList, askView, copyBytes, withBuffer } from './wasm/results.js';
import { call, scoped } from './wasm/runtime.js';
import { hash, pointer, u32 } from './wasm/types.js';

/** Something that the bake repaired. */
export interface Repair {
  /** Later releases may add kinds. */
  kind:
    | 'joined' | 'collapsed' | 'rewound' | 'turned_outward' | 'cavity' | 'patched' | 'sheet' | 'made_normals'
    | 'empty_cell' | 'stitched' | 'no_matter';
  /** An index into the parts that were baked; for an empty cell, into the cells. */
  part: number;
  /** Vertices that were joined, edges of a hole that was patched, or empty cells; for the other kinds, triangles. */
  count: number;
  /** A point at or near it, in model space. */
  at: Vec3;
}

/** What the bake found in its input. */
export interface BakeReport {
  triangles: number;
  /** Sheets and cavities included. */
  shells: number;
  sheets: number;
  /** In model space. */
  boundsMin: Vec3;
  boundsMax: Vec3;
  /** Why there are fewer fragments than were asked for. */
  shortfall: 'none' | 'min_fraction' | 'max_depth' | 'kept' | 'missed';
  repairs: Repair[];
}

/** The result of a bake: a hierarchy of fragments, which never changes. Its bodies outlive it. */
export class Asset extends Resource {
  readonly #handle: Handle;

  private constructor(handle: Handle) {
    super();
    if (!(handle instanceof Handle)) refuseAs('an asset', 'made by `bake` or `Asset.load`', handle);
    this.#handle = handle;
  }

  /** @internal */
  static adopt(token: number): Asset {
    return new Asset(new Handle('asset', token));
  }

  /** @internal */
  static tokenOf(asset: Asset): number {
    return asset instanceof Asset ? asset.#handle.token : refuseAs('asset', 'an Asset', asset);
  }

  /** From the bytes of a `.sunder` file. Fails if they are corrupt, cut short or from a later release. */
  static load(bytes: Bytes): Asset {
    return scoped(() => Asset.adopt(ask(pointer, 'sunder_asset_load', ...putBytes(bytes, 'bytes'), 0)));
  }

  dispose(): void {
    this.#handle.destroy();
  }

  /** The bytes of a `.sunder` file, which are the same on every platform. The attachment is your own. */
  save(attachment: Bytes = new Uint8Array()): Uint8Array<ArrayBuffer> {
    return scoped(() => askBytes('sunder_asset_save', this.#handle.token, ...putBytes(attachment, 'attachment')));
  }

  /** What was attached to the file that it was loaded from. */
  attachment(): Uint8Array<ArrayBuffer> {
    return copyBytes(...askView('sunder_asset_attachment', this.#handle.token));
  }

  /** 16 hex digits, equal on every platform for the same input, options and cut version. */
  digest(): string {
    return ask(hash, 'sunder_asset_digest', this.#handle.token);
  }

  report(): BakeReport {
    const report = ask(layouts.bakeReport, 'sunder_asset_report', this.#handle.token);
    return { ...report, repairs: askList(layouts.repair, 'sunder_asset_repairs', this.#handle.token) };
  }

  /** Every fragment, parents included: the one with id i is at index i. */
  fragments(): Fragment[] {
    const all = askList(layouts.fragment, 'sunder_asset_fragments', this.#handle.token);
    return all.map(({ island, form, anchored, colliderOf, padding, instance, ...fragment }) => fragment);
  }

  material(fragment: FragmentId): Material {
    return ask(plainMaterial, 'sunder_asset_material', this.#handle.token, checkWhole(fragment, 'fragment'));
  }

  /** The fragments that were live when there first were at least `pieces`; by default, the finest. They fill it. */
  frontier(pieces: number = none): FragmentId[] {
    return askList(u32, 'sunder_asset_frontier', this.#handle.token, checkWhole(pieces, 'pieces'));
  }

  /** The bonds between those, by ascending `a`, then `b`. */
  bonds(pieces: number = none): Bond[] {
    const all = askList(layouts.bond, 'sunder_asset_bonds', this.#handle.token, checkWhole(pieces, 'pieces'));
    return all.map(({ id, health, ...bond }) => bond);
  }

  mesh(fragment: FragmentId, options: MeshOptions = {}): Mesh {
    return askMesh('sunder_asset_mesh', this.#handle.token, checkWhole(fragment, 'fragment'), options);
  }

  /** One convex shape that holds the fragment, to 1% of its shell's diagonal, and is never flat. */
  collider(fragment: FragmentId): Hull {
    return askHulls('sunder_asset_collider', this.#handle.token, checkWhole(fragment, 'fragment'))[0];
  }

  /** The colliders of the fragment's leaves, about its own origin: a tighter fit for a coarse fragment. */
  compound(fragment: FragmentId): Hull[] {
    return askHulls('sunder_asset_compound', this.#handle.token, checkWhole(fragment, 'fragment'));
  }

  /** The plugs of the bake's bores. */
  ejecta(): Plug[] {
    return withBuffer('outcome', (outcome) => {
      call('sunder_asset_ejecta', this.#handle.token, outcome);
      return readPlugs(outcome);
    });
  }
}
