// A `sunder_material` less its style, which the package does not offer: a bake's options give every part theirs.
import { checkKeys } from '../checks.js';
import type { Material } from '../fragment.js';
import * as layouts from './layouts.js';
import { keysExcept, type Type } from './types.js';

// It does not compile if the C struct has another field that the public interface lacks.
const keys: readonly (keyof Material)[] = keysExcept(layouts.material, [
  'hasStyle', 'pattern', 'pieces', 'pieceSize', 'planeJitter', 'sizeSpread', 'weakAxis', 'sharpness', 'thickness',
  'relief', 'soften', 'ejectaSoften',
]);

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
