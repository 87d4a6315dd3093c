// Draws a `Blood`: drops in the air, and stains on the floor.
import { Blood, type BloodOptions, type Drop, dropsOf, splatImage } from 'sunder-js';
import * as THREE from 'three';

const gravity = 14;
const options = { speedScale: 0.11, gravity, amount: 0.5, stainScale: 0.45, maxStains: 2048 } satisfies BloodOptions;
const mostDrops = 4096;
const color = 0x6e0606;

function splatTexture(): THREE.Texture {
  const side = 64;
  const pixels = Uint8Array.from([...splatImage(1, side)].flatMap((thickness) => Array<number>(4).fill(thickness)));
  const texture = new THREE.DataTexture(pixels, side, side);
  texture.magFilter = texture.minFilter = THREE.LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

function instanced(geometry: THREE.BufferGeometry, material: THREE.Material, most: number): THREE.InstancedMesh {
  return Object.assign(new THREE.InstancedMesh(geometry, material, most), { count: 0, frustumCulled: false });
}

export class Gore {
  readonly blood = new Blood({ floor: { point: [0, 0.002, 0] } }, options);
  readonly #drops: THREE.InstancedMesh;
  readonly #stains: THREE.InstancedMesh;
  #dropsBySeed = new Map<number, Drop[]>();
  #stainsShown = 0;

  constructor(scene: THREE.Scene) {
    const wet = new THREE.MeshStandardMaterial({ color, roughness: 0.3 });
    const alphaMap = splatTexture();
    const splat = new THREE.MeshLambertMaterial({ color, alphaMap, alphaTest: 0.05, depthWrite: false });
    this.#drops = instanced(new THREE.OctahedronGeometry(), wet, mostDrops);
    this.#stains = instanced(new THREE.PlaneGeometry(4, 4), splat, options.maxStains);
    this.#stains.receiveShadow = true;
    this.#stains.renderOrder = 1;
    scene.add(this.#drops, this.#stains);
  }

  draw(tick: number): void {
    this.#drawDrops(tick);
    const { stains } = this.blood.totals();
    if (stains !== this.#stainsShown) this.#drawStains();
    this.#stainsShown = stains;
  }

  #drawDrops(tick: number): void {
    const flying = new Map<number, Drop[]>();
    const matrix = new THREE.Matrix4();
    const at = new THREE.Vector3();
    let count = 0;
    for (const spray of this.blood.sprays()) {
      const drops = this.#dropsBySeed.get(spray.seed) ?? dropsOf(spray, options);
      flying.set(spray.seed, drops);
      const age = (tick - spray.tick) / 60;
      for (const { velocity, diameter } of drops) {
        at.copy(velocity).multiplyScalar(age).add(spray.at).y -= (gravity * age * age) / 2;
        if (at.y < 0 || count === mostDrops) continue;
        const size = 0.004 + 2 * diameter;
        this.#drops.setMatrixAt(count++, matrix.makeScale(size, size, size).setPosition(at));
      }
    }
    this.#dropsBySeed = flying;
    this.#drops.count = count;
    this.#drops.instanceMatrix.needsUpdate = true;
  }

  #drawStains(): void {
    const stains = this.blood.stains();
    const matrix = new THREE.Matrix4();
    stains.forEach((stain, i) => {
      const normal = new THREE.Vector3().copy(stain.normal);
      const along = new THREE.Vector3().copy(stain.along);
      const across = normal.clone().cross(along).multiplyScalar(stain.radius * Math.sqrt(stain.aspect));
      along.multiplyScalar(stain.radius / Math.sqrt(stain.aspect));
      matrix.makeBasis(along, across, normal).setPosition(stain.at.x, stain.at.y, stain.at.z);
      this.#stains.setMatrixAt(i, matrix);
    });
    this.#stains.count = stains.length;
    this.#stains.instanceMatrix.needsUpdate = true;
  }
}
