// three.js subjects for the tests, and measures of what three.js itself would draw.
import * as THREE from 'three';
import { assertNear } from './support.js';

function drawnRuns({ geometry, material }) {
  const { index, drawRange, groups, attributes } = geometry;
  const end = Math.min((index ?? attributes.position).count, drawRange.start + drawRange.count);
  const runs = Array.isArray(material) ? groups : [{ start: 0, count: Infinity }];
  return runs.map(({ start, count, materialIndex }) => ({
    first: Math.max(start, drawRange.start),
    end: Math.min(start + count, end),
    material: Array.isArray(material) ? material[materialIndex] : material,
  }));
}

function placementsOf(mesh) {
  if (!mesh.isInstancedMesh) return [mesh.matrixWorld];
  return Array.from({ length: mesh.count }, (_, i) =>
    new THREE.Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i).premultiply(mesh.matrixWorld));
}

/** Calls back with each triangle in the world, wound as it is seen. */
function eachTriangle(mesh, visit) {
  const { index } = mesh.geometry;
  for (const matrix of placementsOf(mesh)) {
    const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
    const corner = (i) => mesh.getVertexPosition(index ? index.getX(i) : i, new THREE.Vector3()).applyMatrix4(matrix);
    for (const { first, end, material } of drawnRuns(mesh)) {
      for (let i = first; i + 3 <= end; i += 3) visit(new THREE.Triangle(...order.map((k) => corner(i + k))), material);
    }
  }
}

/** The volume, and the area, centroid and bounds of all but the interiors. */
export function measure(...roots) {
  const shown = { volume: 0, area: 0, centroid: new THREE.Vector3(), bounds: new THREE.Box3(), areas: new Map() };
  const add = (triangle, material) => {
    shown.volume += triangle.a.dot(triangle.b.clone().cross(triangle.c)) / 6;
    if (material.name === 'interior') return;
    shown.area += triangle.getArea();
    shown.areas.set(material, (shown.areas.get(material) ?? 0) + triangle.getArea());
    shown.centroid.addScaledVector(triangle.getMidpoint(new THREE.Vector3()), triangle.getArea());
    for (const corner of [triangle.a, triangle.b, triangle.c]) shown.bounds.expandByPoint(corner);
  };
  for (const root of roots) {
    root.updateWorldMatrix(true, false);
    root.updateMatrixWorld(true);
    root.traverseVisible((node) => {
      if (node.isMesh && node.layers.isEnabled(0)) eachTriangle(node, add);
    });
  }
  shown.centroid.divideScalar(shown.area);
  return shown;
}

/** The same skin, of the same materials, in the same place. */
export function assertSameSkin(actual, expected, tolerance = 1e-4) {
  const size = expected.bounds.getSize(new THREE.Vector3()).length();
  for (const [material, area] of expected.areas) {
    assertNear(actual.areas.get(material) ?? 0, area, tolerance * expected.area, `the area of '${material.name}'`);
  }
  assertNear(actual.area, expected.area, tolerance * expected.area, 'the area');
  assertNear(actual.centroid.distanceTo(expected.centroid), 0, tolerance * size, "the centroid's error");
  assertNear(actual.bounds.min.distanceTo(expected.bounds.min), 0, tolerance * size, "the lower bound's error");
  assertNear(actual.bounds.max.distanceTo(expected.bounds.max), 0, tolerance * size, "the upper bound's error");
}

export const meshesOf = (pieces) => pieces.map((piece) => piece.mesh);

export function rayOf(origin, direction) {
  return new THREE.Ray(new THREE.Vector3(...origin), new THREE.Vector3(...direction));
}

export function box(width = 1, height = 1, depth = 1) {
  return new THREE.Mesh(new THREE.BoxGeometry(width, height, depth), new THREE.MeshStandardMaterial());
}

/** A bar from `bottom` to `top` on the y axis. It blends from its first bone to its second about y = 1. */
export function bar(bottom, top, [lower, upper] = [0, 1]) {
  const geometry = new THREE.BoxGeometry(0.2, top - bottom, 0.2, 1, 10, 1).translate(0, (bottom + top) / 2, 0);
  const { position } = geometry.attributes;
  const shares = Array.from({ length: position.count }, (_, i) =>
    THREE.MathUtils.smoothstep(position.getY(i), 0.8, 1.2));
  geometry.setAttribute('skinIndex', new THREE.Uint8BufferAttribute(shares.flatMap(() => [lower, upper, 0, 0]), 4));
  geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(shares.flatMap((s) => [1 - s, s, 0, 0]), 4));
  return new THREE.SkinnedMesh(geometry, new THREE.MeshStandardMaterial());
}

/** Two metres of bar, with a shoulder at its foot and an elbow halfway up. */
export function arm() {
  const [shoulder, elbow] = [new THREE.Bone(), new THREE.Bone()];
  elbow.position.y = 1;
  shoulder.add(elbow);
  const mesh = bar(0, 2);
  const root = new THREE.Group().add(shoulder, mesh);
  root.updateMatrixWorld(true);
  mesh.bind(new THREE.Skeleton([shoulder, elbow]));
  return { root, mesh, shoulder, elbow };
}
