// A `sunder_material` less its style, which each part takes from the bake's options.
import { checkKeys } from '../checks.js';
import type { Material } from '../fragment.js';
import * as layouts from './layouts.js';
import { keysExcept, type Type } from './types.js';

export const styleKeys = [
  'hasStyle', 'pattern', 'pieces', 'pieceSize', 'planeJitter', 'sizeSpread', 'weakAxis', 'sharpness', 'thickness',
  'relief', 'soften', 'ejectaSoften', 'roughness', 'hollow', 'brickSize', 'brickOrigin',
] as const;

// It does not compile if the C struct has another field that the public interface lacks.
const keys: readonly (keyof Material)[] = keysExcept(layouts.material, styleKeys);

export const plainMaterial: Type<Material> = {
  ...layouts.material,
  read(address): Material {
    const all = layouts.material.read(address);
    return Object.fromEntries(keys.map((key) => [key, all[key]])) as unknown as Material;
  },
  write(address, value, name): void {
    checkKeys(value, name, keys);
    layouts.material.write(address, value, name);
  },
};
