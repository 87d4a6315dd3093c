// Pieces as Rapier's rigid bodies.
import RAPIER from '@dimforge/rapier3d-compat';
import { launchVelocity } from 'sunder-js';
import type { Collider, Piece } from 'sunder-js/three';
import * as THREE from 'three';

const floor = 1;
const standing = 2;
const debris = 4;

/** A new piece passes through all but the floor for so many ticks, or it would jam in the hole that it leaves. */
const ticksToClear = 12;

function groups(member: number, meets: number): number {
  return (member << 16) | meets;
}

interface Entry {
  body: RAPIER.RigidBody;
  /** By the ids of the piece's colliders. */
  colliders: Map<number, RAPIER.Collider>;
  /** The tick from which it meets everything. */
  clearAt: number;
}

export class Physics {
  readonly #world = new RAPIER.World({ x: 0, y: -9.81, z: 0 });
  readonly #entries = new Map<Piece, Entry>();
  #tick = 0;

  static async start(): Promise<Physics> {
    await RAPIER.init();
    return new Physics();
  }

  private constructor() {
    const ground = RAPIER.ColliderDesc.cuboid(100, 5, 100).setTranslation(0, -5, 0).setFriction(1);
    this.#world.createCollider(ground.setCollisionGroups(groups(floor, debris)));
  }

  addStanding(piece: Piece): void {
    this.#add(piece, RAPIER.RigidBodyDesc.fixed(), 0);
  }

  /** It leaves with the motion of the piece that it came off, and its share of the throw. */
  addLoose(piece: Piece, parent: Piece, throwVelocity: THREE.Vector3, spin: THREE.Vector3): void {
    const from = this.#entries.get(parent)?.body;
    const motion = from && { center: from.worldCom(), velocity: from.linvel(), angularVelocity: from.angvel() };
    const launch = { ...motion, throwVelocity, referenceMass: 1 };
    const { x, y, z } = launchVelocity(launch, piece.mesh.position, piece.mass().mass);
    const description = RAPIER.RigidBodyDesc.dynamic().setLinvel(x, y, z).setAngvel(spin).setAngularDamping(0.8);
    // A plug is too small to matter to anything but the floor.
    this.#add(piece, description, piece.island === null ? Infinity : this.#tick + ticksToClear);
  }

  /** After its colliders have changed. Those that it still has stay as they are. */
  reshape(piece: Piece): void {
    const entry = this.#entries.get(piece);
    if (!entry) return;
    this.#fitColliders(piece, entry);
    this.#world.forEachRigidBody((body) => body.wakeUp());
  }

  push(piece: Piece, velocity: THREE.Vector3): void {
    const body = this.#entries.get(piece)?.body;
    if (body?.isDynamic()) body.setLinvel(velocity.clone().add(body.linvel()), true);
  }

  remove(piece: Piece): void {
    const entry = this.#entries.get(piece);
    if (entry) this.#world.removeRigidBody(entry.body);
    this.#entries.delete(piece);
  }

  /** One sixtieth of a second. */
  step(): void {
    this.#world.step();
    this.#tick++;
    for (const [{ mesh }, entry] of this.#entries) {
      const { body } = entry;
      if (!body.isDynamic()) continue;
      mesh.position.copy(body.translation());
      mesh.quaternion.copy(body.rotation());
      if (entry.clearAt !== this.#tick) continue;
      for (let i = 0; i < body.numColliders(); i++) body.collider(i).setCollisionGroups(this.#groupsOf(entry));
    }
  }

  #add(piece: Piece, description: RAPIER.RigidBodyDesc, clearAt: number): void {
    const { x, y, z } = piece.mesh.getWorldPosition(new THREE.Vector3());
    description.setTranslation(x, y, z).setRotation(piece.mesh.getWorldQuaternion(new THREE.Quaternion()));
    const entry: Entry = { body: this.#world.createRigidBody(description), colliders: new Map(), clearAt };
    this.#entries.set(piece, entry);
    this.#fitColliders(piece, entry);
  }

  #groupsOf({ body, clearAt }: Entry): number {
    if (!body.isDynamic()) return groups(standing, debris);
    return groups(debris, this.#tick < clearAt ? floor : floor | standing | debris);
  }

  #fitColliders(piece: Piece, entry: Entry): void {
    const wanted = new Map(piece.colliders().map((collider) => [collider.id, collider]));
    for (const [id, collider] of entry.colliders) {
      if (wanted.delete(id)) continue;
      this.#world.removeCollider(collider, true);
      entry.colliders.delete(id);
    }
    for (const [id, collider] of wanted) entry.colliders.set(id, this.#attach(collider, entry));
  }

  #attach(collider: Collider, entry: Entry): RAPIER.Collider {
    const attach = (shape: RAPIER.ColliderDesc): RAPIER.Collider => {
      shape.setDensity(1000).setFriction(0.8).setCollisionGroups(this.#groupsOf(entry));
      return this.#world.createCollider(shape, entry.body);
    };
    const { points } = collider.hull();
    const shape = RAPIER.ColliderDesc.convexHull(points);
    try {
      if (shape) return attach(shape);
    } catch {
      // Rapier throws for a hull that is too thin for it. The speck below stands in.
    }
    return attach(RAPIER.ColliderDesc.cuboid(0.003, 0.003, 0.003).setTranslation(points[0], points[1], points[2]));
  }
}
