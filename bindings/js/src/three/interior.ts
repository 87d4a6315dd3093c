// The default material of cut faces.
import {
  Color, DataTexture, LinearFilter, LinearMipmapLinearFilter, MeshStandardMaterial, RepeatWrapping, SRGBColorSpace,
  type Texture, Vector2,
} from 'three';
import type { Interior, Material } from '../fragment.js';
import { interiorImages, interiorLook } from '../interior.js';

type Maps = Record<'map' | 'normalMap', Texture>;

/** All subjects share them, so that a hundred crates upload wood once. */
const sharedMaps = new Map<Interior, Maps>();

function tiledTexture(pixels: Uint8Array<ArrayBuffer>, size: number, tileSize: number): Texture {
  const texture = new DataTexture(pixels, size, size);
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.repeat.setScalar(1 / tileSize);
  texture.magFilter = LinearFilter;
  texture.minFilter = LinearMipmapLinearFilter;
  texture.generateMipmaps = true;
  texture.needsUpdate = true;
  return texture;
}

function mapsOf(interior: Interior, tileSize: number): Maps {
  let maps = sharedMaps.get(interior);
  if (!maps) {
    const { size, color, normals } = interiorImages(interior);
    maps = { map: tiledTexture(color, size, tileSize), normalMap: tiledTexture(normals, size, tileSize) };
    maps.map.colorSpace = SRGBColorSpace;
    sharedMaps.set(interior, maps);
  }
  return maps;
}

export function interiorMaterial(material: Material, hasTangents: boolean): MeshStandardMaterial {
  const { color, tileSize, roughness, metalness } = interiorLook(material);
  return new MeshStandardMaterial({
    name: 'interior',
    color: new Color(color.r, color.g, color.b),
    roughness,
    metalness,
    ...mapsOf(material.interior, tileSize),
    // The tangents that three.js derives have green toward a higher v, which here is down the image.
    normalScale: new Vector2(1, hasTangents ? 1 : -1),
  });
}
