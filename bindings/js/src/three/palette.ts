// The three.js material for each slot of a subject.
import type { Material } from 'three';
import type { Asset } from '../asset.js';
import { refuseAs } from '../checks.js';
import { SunderError } from '../error.js';
import type { Primitive } from '../mesh.js';
import { is } from './graph.js';
import { interiorMaterial } from './interior.js';
import type { PartOptions } from './options.js';

/** What decides a primitive's material. */
export type Paint = Pick<Primitive, 'surface' | 'slot'>;

export function isInterior({ surface }: Paint): boolean {
  return surface === 'cut' || surface === 'patch';
}

/** Slots are numbered as they are first met, so copies of a source get the same. */
export class Palette {
  readonly #skins: Material[] = [];
  readonly #interiors: (Material | undefined)[] = [];
  readonly #interiorKeys: string[] = [];
  readonly #tinted = new Map<Material, Material>();
  readonly #made: Material[] = [];

  slotFor(material: Material): number {
    if (!this.#skins.includes(material)) this.#skins.push(material);
    return this.#skins.indexOf(material);
  }

  interiorSlotFor({ interior, material }: PartOptions): number {
    if (interior !== undefined && !is(interior, 'isMaterial')) refuseAs('options.interior', 'a Material', interior);
    const key = interior?.uuid ?? JSON.stringify(material ?? null);
    if (!this.#interiorKeys.includes(key)) {
      this.#interiorKeys.push(key);
      this.#interiors.push(interior);
    }
    return this.#interiorKeys.indexOf(key);
  }

  /** A twin that shows vertex colours, which is what the colours of instances become. */
  tinted(material: Material): Material {
    if (material.vertexColors) return material;
    let twin = this.#tinted.get(material);
    if (!twin) {
      twin = material.clone();
      twin.vertexColors = true;
      this.#tinted.set(material, twin);
      this.#made.push(twin);
    }
    return twin;
  }

  /** Makes the interiors that were not given. Each part is tagged with its interior slot. */
  complete(asset: Asset, hasTangents: boolean): void {
    const fragments = this.#interiors.length > 1 ? asset.fragments() : [];
    this.#interiors.forEach((given, slot) => {
      if (given) return;
      const material = asset.material(fragments.find((each) => each.tag === slot)?.id ?? 0);
      const made = interiorMaterial(material, hasTangents);
      this.#interiors[slot] = made;
      this.#made.push(made);
    });
  }

  materialOf(paint: Paint): Material {
    const material = (isInterior(paint) ? this.#interiors : this.#skins).at(paint.slot);
    if (!material) throw new SunderError('mismatch', 'the asset was baked with more materials than the source has');
    return material;
  }

  /** Of the materials that it made. */
  dispose(): void {
    for (const material of this.#made) material.dispose();
  }
}
