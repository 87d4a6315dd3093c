// What there is to shoot until a model is dropped.
import * as THREE from 'three';
import type { Exhibit } from './exhibit.js';
import { mannequin } from './mannequin.js';
import { bricks, grit, porcelain } from './textures.js';

/** Its UVs are in metres. */
function block(width: number, height: number, depth: number, bottom: number, material: THREE.Material): THREE.Mesh {
  const geometry = new THREE.BoxGeometry(width, height, depth).translate(0, bottom + height / 2, 0);
  const { position, normal, uv } = geometry.attributes;
  for (let i = 0; i < position.count; i++) {
    const u = normal.getX(i) === 0 ? position.getX(i) : position.getZ(i);
    uv.setXY(i, u, normal.getY(i) === 0 ? position.getY(i) : position.getZ(i));
  }
  return new THREE.Mesh(geometry, material);
}

function wall(): Exhibit {
  const brick = new THREE.MeshStandardMaterial({ map: bricks(), roughness: 0.9 });
  const stone = new THREE.MeshStandardMaterial({ map: grit('#b9b2a5'), roughness: 0.9 });
  const object = new THREE.Group().add(block(2.5, 2.25, 0.2, 0, brick), block(2.62, 0.09, 0.3, 2.25, stone));
  const material = { interior: 'brick', interiorColor: { r: 0.55, g: 0.22, b: 0.11 } } as const;
  // These are the joints of the texture.
  const courses = { pattern: 'brick', brickSize: [1 / 4, 1 / 12, 0.1], brickOrigin: [1 / 8, 0, 0] } as const;
  return { object, options: { preset: 'stone', pieces: 70, material, ...courses } };
}

/** Up the outside and down the inside, as pairs of a radius and a height. */
function vaseOutline(): THREE.Vector2[] {
  const outside = [[0.15, 0], [0.17, 0.08], [0.29, 0.36], [0.33, 0.58], [0.24, 0.76], [0.12, 0.86], [0.17, 1.02]];
  const wallPoints = new THREE.SplineCurve(outside.map(([x, y]) => new THREE.Vector2(x, y))).getSpacedPoints(26);
  const inside = wallPoints.slice(1).map(({ x, y }) => new THREE.Vector2(x - 0.028, y)).reverse();
  return [new THREE.Vector2(), ...wallPoints, ...inside, new THREE.Vector2(0, wallPoints[1].y)];
}

function vase(): Exhibit {
  const geometry = new THREE.LatheGeometry(vaseOutline(), 36);
  const { position, uv } = geometry.attributes;
  // The outline's second half is the inside, which is all the blue of the lip.
  for (let i = 0; i < uv.count; i++) uv.setY(i, uv.getY(i) > 0.5 ? 0.98 : position.getY(i) / 1.03);
  const glaze = new THREE.MeshStandardMaterial({ map: porcelain(), roughness: 0.2 });
  const pot = new THREE.Mesh(geometry, glaze).translateY(0.7);

  const stone = new THREE.MeshStandardMaterial({ map: grit('#c9c4ba'), roughness: 0.8 });
  const plinth = [
    block(0.62, 0.1, 0.62, 0, stone),
    block(0.44, 0.52, 0.44, 0.1, stone),
    block(0.56, 0.08, 0.56, 0.62, stone),
  ];
  const material = { interior: 'clay', interiorColor: { r: 0.78, g: 0.68, b: 0.53 } } as const;
  return { object: new THREE.Group().add(pot, ...plinth), options: { preset: 'stone', pieces: 48, material } };
}

function placed(exhibit: Exhibit, x: number, z: number, turn: number): Exhibit {
  exhibit.object.position.set(x, 0, z);
  exhibit.object.rotation.y = turn;
  return exhibit;
}

export function gallery(): Exhibit[] {
  return [placed(wall(), -0.2, -0.6, 0.12), placed(vase(), -1.5, 1.15, 0), placed(mannequin(), 1.9, -0.1, -0.55)];
}
