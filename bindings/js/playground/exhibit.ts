import type { SubjectOptions } from 'sunder-js/three';
import * as THREE from 'three';

/** Something to shoot. */
export interface Exhibit {
  /** It stands on its own y = 0, at a scale of 1, in metres. */
  object: THREE.Object3D;
  /** How it breaks, unless the visitor chooses a material. */
  options: SubjectOptions;
  clip?: THREE.AnimationClip;
}

export function isMesh(node: THREE.Object3D): node is THREE.Mesh {
  return node instanceof THREE.Mesh;
}

export function isSkinned({ object }: Exhibit): boolean {
  return object.getObjectByProperty('isSkinnedMesh', true) !== undefined;
}

/** Frees its geometries, materials and textures. */
export function disposeExhibit({ object }: Exhibit): void {
  const materials: THREE.Material[] = [];
  object.traverse((node) => {
    if (!isMesh(node)) return;
    node.geometry.dispose();
    materials.push(...[node.material].flat());
    if (node instanceof THREE.SkinnedMesh) node.skeleton.dispose();
  });
  for (const material of materials) {
    for (const value of Object.values(material)) {
      if (value instanceof THREE.Texture) value.dispose();
    }
    material.dispose();
  }
}
