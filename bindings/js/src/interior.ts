// What to draw cut faces with: for each interior, a colour texture and a normal map that tile, generated in code.
import type { Interior, Material } from './fragment.js';
import type { Color } from './vector.js';
import { blank, putOver } from './wasm/arguments.js';
import * as layouts from './wasm/layouts.js';
import { plainMaterial } from './wasm/material.js';
import { ask, copyBytes } from './wasm/results.js';
import { allocate, call, scoped } from './wasm/runtime.js';
import { u32 } from './wasm/types.js';

/** With the two images, this makes a metallic-roughness material as glTF has it. */
export interface InteriorLook {
  /** Linear, by which to multiply the colour texture. */
  color: Color;
  /** The side of one tile, in metres. A cut face's UVs are in model units, so divide them by this. */
  tileSize: number;
  roughness: number;
  metalness: number;
}

/** Each has red, green, blue and an alpha of 255, from the top row down, where v is 0. Fibres run along u. */
export interface InteriorImages {
  /** The width and the height of each, in pixels. */
  size: number;
  /** In sRGB. It is nearly white, so that one image serves every colour. */
  color: Uint8Array<ArrayBuffer>;
  /** In tangent space, with green toward the top row, as in glTF. */
  normals: Uint8Array<ArrayBuffer>;
}

/** That of its `interior`, in its `interiorColor`. What bleeds is wet. What it leaves out is as in stone. */
export function interiorLook(material: Partial<Material>): InteriorLook {
  return scoped(() => {
    const given = putOver(plainMaterial, material, 'material', 'sunder_material_defaults', 0);
    return ask(layouts.interiorLook, 'sunder_interior_look_of', given);
  });
}

/** It takes some milliseconds, so keep the result. */
export function interiorImages(interior: Interior): InteriorImages {
  const number = layouts.interior.numberOf(interior, 'interior');
  const size = 256;
  const bytes = 4 * size * size;
  return scoped(() => {
    const pixels = allocate(2 * bytes);
    call('sunder_interior_images', number, pixels, 2 * bytes, blank(u32));
    return { size, color: copyBytes(pixels, bytes), normals: copyBytes(pixels + bytes, bytes) };
  });
}
