// What each weapon does to the piece that it hits, and how it throws what comes off.
import type { Breakable, Breakage, PieceHit } from 'sunder-js/three';
import * as THREE from 'three';

export interface Weapon {
  harm(breakable: Breakable, hit: PieceHit, ray: THREE.Ray): Breakage | null;
  /** In metres a second, for a piece of a kilogram at `center`. */
  throwAt(center: THREE.Vector3, hit: PieceHit, ray: THREE.Ray): THREE.Vector3;
}

const up = new THREE.Vector3(0, 1, 0);

function awayFrom(point: THREE.Vector3, center: THREE.Vector3, speed: number): THREE.Vector3 {
  return center.clone().sub(point).setLength(speed);
}

export const guns: Readonly<Record<string, Weapon>> = {
  bullet: {
    harm: (breakable, _hit, ray) => breakable.shoot(ray, { radius: 0.035, flare: 0.6, shatter: 3 }),
    throwAt: (center, { point }, ray) => awayFrom(point, center, 0.5).addScaledVector(ray.direction, 1.2),
  },
  burst: {
    harm: (breakable, { piece, point }) => {
      const radius = piece.mesh instanceof THREE.SkinnedMesh ? 0.16 : 0.36;
      return breakable.cut(piece, { kind: 'burst', at: point, radius, pieces: 22 });
    },
    throwAt: (center, { point, normal }) => awayFrom(point, center, 1.1).addScaledVector(normal, 1.9).add(up),
  },
  blast: {
    harm: (breakable, hit) => breakable.strike(hit.piece, { kind: 'blast', at: hit.point, inner: 0.6, outer: 1.2 }),
    throwAt: (center, { point }, ray) => awayFrom(point, center, 4).addScaledVector(ray.direction, 2).add(up),
  },
};

/** It cuts in the plane with this normal, and drags what it frees along its stroke. */
export function blade(normal: THREE.Vector3, stroke: THREE.Vector3): Weapon {
  return {
    harm: (breakable, { piece, point }) => breakable.cut(piece, { kind: 'slice', at: point, normal }),
    throwAt: () => stroke.clone().setLength(2).add(up),
  };
}
