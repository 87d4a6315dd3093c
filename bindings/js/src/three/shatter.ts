import type { Object3D } from 'three';
import type { Asset } from '../asset.js';
import { Body } from '../body.js';
import { lookOf } from './drawing.js';
import type { SubjectOptions } from './options.js';
import { finalPiece, type Piece, type Solid } from './piece.js';
import { Subject } from './subject.js';

function fragmentsAtRest(asset: Asset): Solid[] {
  const fragments = asset.fragments();
  return asset.frontier().map((id) => ({
    drawn: asset.mesh(id),
    hulls: [asset.collider(id)],
    mass: fragments[id].mass,
  }));
}

function fragmentsInPose(asset: Asset, pose: Float32Array): Solid[] {
  const body = new Body(asset);
  try {
    body.pose(body.standing, pose);
    body.damage(body.bonds().map(({ id }) => ({ bond: id })));
    return body.islands().map(({ id }) => ({ drawn: body.mesh(id), hulls: body.hulls(id), mass: body.mass(id) }));
  } finally {
    body.dispose();
  }
}

/**
 * Breaks all that the source draws into rigid pieces, which lie in the world just where it does, in its current pose.
 * The source is left as it is. The meshes are plain three.js, and yours: nothing stays in the WebAssembly heap.
 */
export function shatter(source: Object3D, options: SubjectOptions = {}): Piece[] {
  const subject = new Subject(source, options);
  const asset = subject.bake(options);
  try {
    const solids = subject.rig ? fragmentsInPose(asset, subject.pose()) : fragmentsAtRest(asset);
    const modelToWorld = subject.modelToWorld();
    const look = lookOf(subject);
    return solids.map((solid) => finalPiece(solid, modelToWorld, subject, look));
  } finally {
    asset.dispose();
  }
}
