// However a model is stored, its pieces together are what three.js drew.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { init, interiorImages, interiorLook } from 'sunder-js';
import { Breakable, shatter } from 'sunder-js/three';
import * as THREE from 'three';
import { assertSameSkin, box, measure, meshesOf } from './scenes.js';
import { assertFails, assertNear, isClosed, owned } from './support.js';

await init();

function withPositions(makeAttribute) {
  const mesh = box();
  mesh.geometry.setAttribute('position', makeAttribute([...mesh.geometry.attributes.position.array]));
  return mesh;
}

function sixColours() {
  const mesh = box();
  mesh.material = Array.from({ length: 6 }, () => new THREE.MeshBasicMaterial());
  return mesh;
}

function instances() {
  const { geometry, material } = box();
  const mesh = new THREE.InstancedMesh(geometry, material, 3);
  mesh.setMatrixAt(1, new THREE.Matrix4().makeScale(2, 1, 1).setPosition(3, 0, 0));
  mesh.setMatrixAt(2, new THREE.Matrix4().makeScale(0, 0, 0));
  return mesh;
}

const sources = {
  'a torus knot': () => new THREE.Mesh(new THREE.TorusKnotGeometry(1, 0.3, 48, 8)),
  'no indices': () => new THREE.Mesh(new THREE.BoxGeometry().toNonIndexed()),
  'positions alone': () => new THREE.Mesh(new THREE.BoxGeometry().deleteAttribute('normal').deleteAttribute('uv')),
  'interleaved positions': () => withPositions((values) => {
    const padded = values.flatMap((value, i) => (i % 3 === 0 ? [9, 9, value] : value));
    return new THREE.InterleavedBufferAttribute(new THREE.InterleavedBuffer(new Float32Array(padded), 5), 3, 2);
  }),
  'normalised shorts': () => withPositions((values) =>
    new THREE.Int16BufferAttribute(values.map((v) => v * 3e4), 3, true)),
  'plain bytes': () => withPositions((values) => new THREE.Int8BufferAttribute(values.map((v) => v * 4), 3)),
  'half floats': () => withPositions((values) => {
    const halves = new THREE.Float16BufferAttribute(values.length, 3);
    for (let i = 0; i < halves.count; i++) halves.setXYZ(i, ...values.slice(3 * i, 3 * i + 3));
    return halves;
  }),
  'six groups': sixColours,
  'instances, one of them hidden': instances,
  'a draw range, with rubbish past it': () => {
    const mesh = new THREE.Mesh(new THREE.BoxGeometry().toNonIndexed());
    const padded = [...Array(9).fill(NaN), ...mesh.geometry.attributes.position.array, ...Array(9).fill(NaN)];
    mesh.geometry = new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute(padded, 3));
    mesh.geometry.setDrawRange(3, 37);
    return mesh;
  },
  'a morph target': () => {
    const mesh = box();
    mesh.geometry.morphAttributes.position = [new THREE.BoxGeometry(3, 1, 1).attributes.position];
    mesh.morphTargetInfluences = [0.5];
    return mesh;
  },
  'nested, mirrored and stretched nodes, beside what is not drawn': () => {
    const [mirrored, hidden] = [box(), box(9, 9, 9)];
    mirrored.position.set(2, 1, 0);
    mirrored.rotation.set(0.3, 0.5, 0.7);
    mirrored.scale.set(1, -2, 0.5);
    hidden.visible = false;
    const source = box().add(new THREE.Group().add(mirrored, hidden, new THREE.Line(new THREE.BoxGeometry())));
    source.position.set(5, 6, 7);
    source.rotation.y = 1;
    source.scale.set(2, 3, -1);
    new THREE.Group().add(source).rotateX(0.4).scale.setScalar(0.5);
    return source;
  },
};

for (const [name, make] of Object.entries(sources)) {
  test(`${name}: the pieces are closed, and are the source's skin and volume`, (t) => {
    const source = make();
    const before = measure(source);
    const pieces = shatter(source, { pieces: 12, seed: 1 });
    assert.ok(pieces.length >= 12);
    for (const { geometry, scale } of meshesOf(pieces)) {
      assert.ok(isClosed(geometry.attributes.position.array, geometry.index.array));
      assertNear(scale.distanceTo(new THREE.Vector3(1, 1, 1)), 0, 1e-5, "the scale's error");
    }

    const shattered = measure(...meshesOf(pieces));
    assertSameSkin(shattered, before);
    assertNear(shattered.volume / before.volume, 1, 1e-4, 'the share of the volume');

    owned(t, new Breakable(source, { pieces: 12 }));
    assertSameSkin(measure(source), before);
  });
}

test('groups of one shell make one solid, with no patches between them', (t) => {
  const { shells, repairs } = owned(t, new Breakable(sixColours())).asset.report();
  assert.deepEqual([shells, repairs.filter((repair) => repair.kind === 'patched')], [1, []]);
});

/** Calls back with each skin vertex's geometry, index and place in the world. */
function eachSkinVertex(pieces, visit) {
  for (const { geometry, material, position } of meshesOf(pieces)) {
    for (const group of geometry.groups.filter(({ materialIndex }) => material[materialIndex].name !== 'interior')) {
      for (const i of geometry.index.array.subarray(group.start, group.start + group.count)) {
        const at = new THREE.Vector3().fromBufferAttribute(geometry.attributes.position, i).add(position);
        visit(geometry.attributes, i, at, material[group.materialIndex]);
      }
    }
  }
}

for (const width of [3, 4]) {
  test(`colours of ${width} normalised bytes, and a third UV set with no second, are carried`, () => {
    const source = box();
    const { position } = source.geometry.attributes;
    const xs = Array.from({ length: position.count }, (_, i) => position.getX(i) + 0.5);
    const colors = xs.flatMap((x) => [255 * x, 0, 255, 51].slice(0, width));
    source.geometry.setAttribute('color', new THREE.Uint8BufferAttribute(colors, width, true));
    source.geometry.setAttribute('uv2', new THREE.Float32BufferAttribute(xs.flatMap((x) => [7, x]), 2));
    eachSkinVertex(shatter(source, { pieces: 4 }), ({ color, uv2 }, i, at) => {
      assertNear(color.getX(i), at.x + 0.5, 1e-4);
      assertNear(color.getW(i), width === 4 ? 0.2 : 1, 1e-4);
      assertNear(uv2.getY(i), at.x + 0.5, 1e-4);
    });
  });
}

test('tangents are carried, are derived where only other meshes have them, and are otherwise left out', () => {
  const [has, lacks] = [0, 3].map((x) =>
    new THREE.Mesh(new THREE.PlaneGeometry().rotateZ(Math.PI / 2).translate(x, 0, 0)));
  assert.ok(!shatter(lacks)[0].mesh.geometry.hasAttribute('tangent'));
  has.geometry.computeTangents();
  eachSkinVertex(shatter(new THREE.Group().add(has, lacks), { pieces: 6 }), ({ tangent }, i) => {
    assertNear(tangent.getY(i), 1, 1e-4);
    assert.equal(tangent.getW(i), 1);
  });
});

test("instances' colours become vertex colours", () => {
  const source = instances();
  source.setColorAt(0, new THREE.Color(1, 1, 1));
  source.setColorAt(1, new THREE.Color(0, 0.5, 1));
  eachSkinVertex(shatter(source, { pieces: 4 }), ({ color }, i, at, material) => {
    assertNear(color.getY(i), at.x > 1 ? 0.5 : 1, 1e-5);
    assert.ok(material.vertexColors);
  });
  assert.ok(!source.material.vertexColors);
});

test('of an LOD, the finest level is broken and the others are hidden', (t) => {
  const source = new THREE.LOD().addLevel(box(), 0).addLevel(box(2, 2, 2), 50);
  owned(t, new Breakable(source));
  assertNear(measure(source).area, 6, 1e-4);
});

test('what the camera does not see, and an outline, are no matter', (t) => {
  const [helper, outline, room] = [box(3, 3, 3), box(1.04, 1.04, 1.04), box(9, 9, 9)];
  helper.layers.set(2);
  outline.material = room.material = new THREE.MeshBasicMaterial({ side: THREE.BackSide });
  const source = new THREE.Group().add(box(), helper, outline);
  const massOf = (object, options) =>
    shatter(object, { pieces: 2, ...options }).reduce((sum, piece) => sum + piece.mass().mass / 2400, 0);
  assertNear(massOf(source), 1, 1e-3);
  assert.ok(massOf(source, { include: (mesh) => mesh === helper }) >= 26.9);
  assert.ok(massOf(new THREE.Group().add(box(), room)) > 700, 'a room is no outline');
  assertNear(massOf(helper.clone()), 27, 1e-2);

  const breakable = owned(t, new Breakable(source));
  assert.deepEqual(breakable.leftOut.map(({ reason }) => reason), ['layer', 'outline']);
  assert.deepEqual([helper.layers.mask, outline.layers.mask], [4, 0]);
});

test('each mesh may have its own role, material and interior', () => {
  const [sword, statue] = [sixColours().translateX(3), box()];
  const interior = new THREE.MeshBasicMaterial();
  const part = (mesh) => (mesh === sword ? { role: 'kept', material: { density: 7800 } } : { interior });
  const pieces = shatter(new THREE.Group().add(sword, statue), { pieces: 8, part });
  const kept = pieces.filter((piece) => piece.mesh.position.x > 2);
  assert.deepEqual(kept.map((piece) => Math.round(piece.mass().mass)), [7800]);
  assert.ok(pieces.every((piece) => piece.mesh.material.includes(interior) !== kept.includes(piece)));
});

test('cut faces have the textures of their interior, which all subjects share', () => {
  const inside = (options) => shatter(box(), { pieces: 2, ...options })[0].mesh.material.at(-1);
  const wood = inside({ preset: 'wood' });
  const images = interiorImages('wood');
  assert.ok(Buffer.from(wood.map.image.data).equals(images.color));
  assert.ok(Buffer.from(wood.normalMap.image.data).equals(images.normals));
  const { tileSize, roughness } = interiorLook({ interior: 'wood' });
  assert.deepEqual([wood.map.repeat.x, wood.normalMap.repeat.y], [1 / tileSize, 1 / tileSize]);
  assert.equal(wood.roughness, roughness);

  const grey = inside({ preset: 'stone', material: { interior: 'wood' } });
  assert.equal(grey.map, wood.map);
  assert.ok(!grey.color.equals(wood.color));
  assert.notEqual(inside({ preset: 'stone' }).map, wood.map);
  assertFails(() => interiorImages('cheese'), 'invalid_input', /interior/);
});

test('what cannot be broken is refused, with the reason', () => {
  const changed = (change) => {
    const mesh = Object.assign(box(), { name: 'lid' });
    change(mesh);
    return mesh;
  };
  const twoUvs = new THREE.Float32BufferAttribute(4, 2);
  const cases = [
    [new THREE.BoxGeometry(), 'invalid_input', /must be an Object3D/],
    [{ scene: box() }, 'invalid_input', /gltf\.scene/],
    [new THREE.Group(), 'invalid_input', /no triangles/],
    [new THREE.Points(new THREE.BoxGeometry()), 'invalid_input', /no triangles: lines, points/],
    [new THREE.LineSegments(new THREE.BoxGeometry()), 'invalid_input', /no triangles/],
    [new THREE.BatchedMesh(1, 3), 'unsupported', /batched/],
    [new THREE.Mesh(new THREE.InstancedBufferGeometry()), 'unsupported', /shader/],
    [changed((mesh) => mesh.scale.setX(0)), 'invalid_input', /flat/],
    [changed((mesh) => mesh.position.setX(NaN)), 'invalid_input', /not finite/],
    [changed((mesh) => mesh.geometry.attributes.position.setX(0, NaN)), 'invalid_input', /lid/],
    [changed((mesh) => mesh.geometry.index.setX(0, 99)), 'invalid_input', /"lid" has the index 99/],
    [changed((mesh) => mesh.geometry.setAttribute('uv', twoUvs)), 'invalid_input', /uv attribute of 2 vertices/],
  ];
  for (const [source, code, message] of cases) assertFails(() => shatter(source), code, message);
  assertFails(() => shatter(box(), { interior: 'red' }), 'invalid_option', /must be a Material/);
  assertFails(() => shatter(box(), { part: () => ({ keep: true }) }), 'invalid_option', /keep is unknown/);
});
