// The exhibits as Breakables, kept in step with the physics and the blood.
import type { Preset } from 'sunder-js';
import { Breakable, type Breakage, type Piece, type PieceHit } from 'sunder-js/three';
import * as THREE from 'three';
import { type Exhibit, isSkinned } from './exhibit.js';
import { Gore } from './gore.js';
import type { Physics } from './physics.js';
import { blade, type Weapon } from './weapons.js';

/** Past it, the oldest is cleared away. */
const mostLoosePieces = 350;
/** A figure falls when it has less than this share of its mass left. */
const leastToStand = 0.6;
/** Whatever reaches to a few centimetres from the floor stands on it. */
const ground = { boundsMin: [-99, -1, -99], boundsMax: [99, 0.03, 99] };

interface Target {
  /** Its number, to the blood. */
  id: number;
  exhibit: Exhibit;
  breakable: Breakable;
  mixer: THREE.AnimationMixer;
  wholeMass: number;
}

type TargetHit = PieceHit & { target: Target };

function randomVector(length: number): THREE.Vector3 {
  return new THREE.Vector3().randomDirection().multiplyScalar(length * Math.random());
}

function isAnimated(piece: Piece | null): piece is Piece & { mesh: THREE.SkinnedMesh } {
  return piece?.mesh instanceof THREE.SkinnedMesh;
}

export class Range {
  readonly #scene: THREE.Scene;
  readonly #physics: Physics;
  readonly #gore: Gore;
  readonly #loose = new Map<Piece, Target>();
  #targets: Target[] = [];
  #tick = 0;

  constructor(scene: THREE.Scene, physics: Physics) {
    this.#scene = scene;
    this.#physics = physics;
    this.#gore = new Gore(scene);
  }

  get fragmentCount(): number {
    return this.#targets.reduce((sum, { breakable }) => sum + breakable.body.fragmentCount, 0);
  }

  get looseCount(): number {
    return this.#loose.size;
  }

  /** Shows these, whole, in place of whatever is there. */
  setUp(exhibits: readonly Exhibit[], preset?: Preset): void {
    this.#clear();
    for (const exhibit of exhibits) this.#addTarget(exhibit, preset);
  }

  /** Gives whether it hit. */
  fire(weapon: Weapon, ray: THREE.Ray): boolean {
    const hit = this.#castRay(ray);
    if (hit) this.#harm(weapon, hit, ray);
    return hit !== null;
  }

  /** Slices each piece that is seen between two rays from the eye, in the middle of where it is first seen. */
  slash(first: THREE.Ray, last: THREE.Ray): boolean {
    const steps = 48;
    const runs = new Map<Piece, { hits: TargetHit[]; lastStep: number }>();
    for (let step = 0; step <= steps; step++) {
      const direction = first.direction.clone().lerp(last.direction, step / steps);
      const hit = this.#castRay(new THREE.Ray(first.origin, direction));
      if (!hit) continue;
      const run = runs.get(hit.piece) ?? { hits: [], lastStep: step - 1 };
      if (run.lastStep === step - 1) runs.set(hit.piece, { hits: [...run.hits, hit], lastStep: step });
    }
    const weapon = blade(first.direction.clone().cross(last.direction), last.direction.clone().sub(first.direction));
    for (const { hits } of runs.values()) this.#harm(weapon, hits[hits.length >> 1], first);
    return runs.size > 0;
  }

  /** One sixtieth of a second. */
  step(): void {
    while (this.#loose.size > mostLoosePieces) this.#clearOldest();
    this.#physics.step();
    const { blood } = this.#gore;
    for (const { id, breakable, mixer } of this.#targets) {
      mixer.update(1 / 60);
      if (isAnimated(breakable.standing)) blood.pose(id, breakable.body.standing, breakable.currentPose());
      for (const piece of breakable.pieces()) {
        if (piece.island !== null) blood.place(id, piece.island, breakable.restToWorld(piece));
      }
    }
    blood.step(++this.#tick);
  }

  draw(): void {
    this.#gore.draw(this.#tick);
  }

  #clear(): void {
    for (const piece of this.#loose.keys()) this.#physics.remove(piece);
    for (const { exhibit, breakable, mixer } of this.#targets) {
      for (const piece of breakable.pieces()) this.#physics.remove(piece);
      breakable.dispose();
      mixer.stopAllAction();
      exhibit.object.removeFromParent();
    }
    this.#targets = [];
    this.#loose.clear();
    this.#gore.blood.clear();
  }

  #addTarget(exhibit: Exhibit, preset: Preset | undefined): void {
    const { object, options, clip } = exhibit;
    object.traverse((node) => Object.assign(node, { castShadow: true, receiveShadow: true }));
    const breakable = new Breakable(object, {
      ...(preset ? { preset, pieces: options.pieces } : options),
      anchors: isSkinned(exhibit) ? [] : [ground],
    });
    const mixer = new THREE.AnimationMixer(object);
    if (clip) mixer.clipAction(clip).play();

    const [whole] = breakable.pieces();
    this.#targets.push({ id: this.#targets.length, exhibit, breakable, mixer, wholeMass: whole.mass().mass });
    if (!isAnimated(whole)) this.#physics.addStanding(whole);
    this.#scene.add(object);
  }

  #castRay(ray: THREE.Ray): TargetHit | null {
    const hits = this.#targets.flatMap((target) => {
      const hit = target.breakable.castRay(ray);
      return hit ? { ...hit, target } : [];
    });
    return hits.sort((a, b) => a.distance - b.distance).at(0) ?? null;
  }

  #harm(weapon: Weapon, hit: TargetHit, ray: THREE.Ray): void {
    const { target, piece } = hit;
    const breakage = weapon.harm(target.breakable, hit, ray);
    if (!breakage) return;
    this.#follow(target, breakage, piece, (center) => weapon.throwAt(center, hit, ray));
    this.#physics.push(piece, ray.direction);

    const { standing } = target.breakable;
    if (isAnimated(standing) && standing.mass().mass < leastToStand * target.wholeMass) {
      this.#topple(target, standing, ray);
    }
  }

  /** An island that loses its last anchor comes loose, so a figure is given one to lose. */
  #topple(target: Target, figure: Piece, ray: THREE.Ray): void {
    const { breakable } = target;
    const { body } = breakable;
    const shove = (): THREE.Vector3 => ray.direction.clone();
    this.#follow(target, breakable.follow(body.anchorFragment(body.fragments(body.standing)[0])), figure, shove);
    this.#follow(target, breakable.follow(body.unanchor(body.standing)), figure, shove);
  }

  #follow(target: Target, breakage: Breakage, struck: Piece, throwAt: (center: THREE.Vector3) => THREE.Vector3): void {
    this.#gore.blood.follow(target.id, breakage.outcome);
    for (const piece of [...breakage.detached, ...breakage.ejecta]) {
      const spin = randomVector(6 / (1 + Math.cbrt(piece.mass().mass)));
      this.#physics.addLoose(piece, struck, throwAt(piece.mesh.position).add(randomVector(0.6)), spin);
      this.#scene.add(piece.mesh);
      this.#loose.set(piece, target);
    }
    for (const piece of breakage.anchored) this.#physics.addStanding(piece);
    for (const piece of breakage.reshaped) this.#physics.reshape(piece);
    for (const piece of breakage.retired) this.#forget(piece);
  }

  #clearOldest(): void {
    const [[piece, { id, breakable }]] = this.#loose;
    const breakage = breakable.release(piece);
    if (breakage) this.#gore.blood.follow(id, breakage.outcome);
    this.#forget(piece);
  }

  #forget(piece: Piece): void {
    this.#physics.remove(piece);
    this.#loose.delete(piece);
  }
}
