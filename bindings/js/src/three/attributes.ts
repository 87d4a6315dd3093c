// Reads a geometry's triangles as packed floats, however its attributes are stored.
import {
  BackSide, BufferAttribute, BufferGeometry, type InterleavedBufferAttribute, type Material, type Mesh,
} from 'three';
import { SunderError } from '../error.js';

type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** three.js's names for the UV sets, in order. */
export const uvNames: readonly string[] = ['uv', 'uv1', 'uv2', 'uv3'];

/** The triangles that one material draws, with only the vertices that they use. */
export interface Channels {
  indices: Uint32Array;
  positions: Float32Array;
  normals?: Float32Array;
  tangents?: Float32Array;
  uvSets: Float32Array[];
  colorSets: Float32Array[];
  joints?: Float32Array;
  weights?: Float32Array;
}

export function labelOf(mesh: Mesh): string {
  return mesh.name ? `the mesh ${JSON.stringify(mesh.name)}` : 'an unnamed mesh';
}

function refuseMesh(mesh: Mesh, problem: string): never {
  throw new SunderError('invalid_input', `${labelOf(mesh)} ${problem}`);
}

function attributeOf(mesh: Mesh, name: string): Attribute | undefined {
  const attribute = mesh.geometry.getAttribute(name) as Attribute | undefined;
  if (attribute && !(attribute.array as unknown)) refuseMesh(mesh, `has its ${name} attribute only on the GPU`);
  return attribute;
}

/** The corners of the triangles that three.js would draw with each material, by its groups and its draw range. */
function drawnCorners(mesh: Mesh): Map<Material, number[]> {
  const { geometry, material } = mesh;
  const { index, drawRange } = geometry;
  const vertexCount = attributeOf(mesh, 'position')?.count ?? 0;
  const runs = Array.isArray(material)
    ? geometry.groups.map(({ start, count, materialIndex }) => ({ start, count, by: material.at(materialIndex ?? 0) }))
    : [{ start: 0, count: Infinity, by: material }];

  const drawn = new Map<Material, number[]>();
  for (const { start, count, by } of runs) {
    const first = Math.max(start, drawRange.start, 0);
    const end = Math.min(start + count, drawRange.start + drawRange.count, index ? index.count : vertexCount);
    if (!by?.visible || end - first < 3) continue;
    // An outline may be the same triangles again, drawn from behind.
    const others = by.side === BackSide ? runs : [];
    if (others.some((run) => run.start === start && run.by?.visible && run.by.side !== BackSide)) continue;

    const corners = drawn.get(by) ?? [];
    drawn.set(by, corners);
    for (let i = first; i < end - ((end - first) % 3); i++) {
      const vertex = index ? index.getX(i) : i;
      if (!(vertex >= 0 && vertex < vertexCount)) {
        refuseMesh(mesh, `has the index ${vertex}, but only ${vertexCount} vertices`);
      }
      corners.push(vertex);
    }
  }
  return drawn;
}

/** Components that the attribute lacks are `filler`. The accessors undo interleaving, normalising and half floats. */
function gather(attribute: Attribute, vertices: readonly number[], width: number, filler: number): Float32Array {
  const values = new Float32Array(vertices.length * width).fill(filler);
  const present = Math.min(width, attribute.itemSize);
  vertices.forEach((vertex, i) => {
    values[i * width] = attribute.getX(vertex);
    if (present > 1) values[i * width + 1] = attribute.getY(vertex);
    if (present > 2) values[i * width + 2] = attribute.getZ(vertex);
    if (present > 3) values[i * width + 3] = attribute.getW(vertex);
  });
  return values;
}

function readAttribute(mesh: Mesh, name: string, vertices: readonly number[], width: number, filler = 0):
  Float32Array | undefined {
  const attribute = attributeOf(mesh, name);
  if (!attribute) return undefined;
  if (vertices.some((vertex) => vertex >= attribute.count)) {
    refuseMesh(mesh, `has a ${name} attribute of ${attribute.count} vertices, which is fewer than it draws`);
  }
  return gather(attribute, vertices, width, filler);
}

/** With the mesh's morph targets as they stand. */
function readMorphed(mesh: Mesh, name: 'position' | 'normal', vertices: readonly number[]): Float32Array | undefined {
  const base = readAttribute(mesh, name, vertices, 3);
  if (!base) return undefined;

  const values = base.slice();
  const relative = mesh.geometry.morphTargetsRelative;
  mesh.geometry.morphAttributes[name]?.forEach((target, i) => {
    const influence = mesh.morphTargetInfluences?.[i] ?? 0;
    if (influence === 0) return;
    gather(target, vertices, 3, 0).forEach((value, k) => {
      values[k] += influence * (relative ? value : value - base[k]);
    });
  });
  return values;
}

/** As far as the last that it has, so that each set keeps its number. */
function readUvSets(mesh: Mesh, vertices: readonly number[]): Float32Array[] {
  const sets = uvNames.map((name) => readAttribute(mesh, name, vertices, 2));
  while (sets.length > 0 && !sets.at(-1)) sets.pop();
  return sets.map((set) => set ?? new Float32Array(2 * vertices.length));
}

/** The vertices that the corners use, in the geometry's order, and the corners as indices into those. */
function compact(corners: readonly number[]): { vertices: number[]; indices: Uint32Array } {
  const first = corners.reduce((least, vertex) => Math.min(least, vertex));
  const last = corners.reduce((most, vertex) => Math.max(most, vertex));
  const used = new Uint8Array(last - first + 1);
  for (const vertex of corners) used[vertex - first] = 1;

  const vertices: number[] = [];
  const renumbered = new Uint32Array(used.length);
  used.forEach((isUsed, i) => {
    if (isUsed) renumbered[i] = vertices.push(first + i) - 1;
  });
  return { vertices, indices: new Uint32Array(corners).map((vertex) => renumbered[vertex - first]) };
}

function readChannels(mesh: Mesh, corners: readonly number[], skinned: boolean): Channels {
  const { vertices, indices } = compact(corners);
  const colors = readAttribute(mesh, 'color', vertices, 4, 1);
  return {
    indices,
    positions: readMorphed(mesh, 'position', vertices) ?? new Float32Array(),
    normals: readMorphed(mesh, 'normal', vertices),
    tangents: readAttribute(mesh, 'tangent', vertices, 4, 1),
    uvSets: readUvSets(mesh, vertices),
    colorSets: colors ? [colors] : [],
    joints: skinned ? readAttribute(mesh, 'skinIndex', vertices, 4) : undefined,
    weights: skinned ? readAttribute(mesh, 'skinWeight', vertices, 4) : undefined,
  };
}

export function readDraws(mesh: Mesh, skinned: boolean): [Material, Channels][] {
  return [...drawnCorners(mesh)].map(([material, corners]) => [material, readChannels(mesh, corners, skinned)]);
}

/** Tangents that follow the first UV set, as a shader would derive them. */
export function deriveTangents({ indices, positions, normals, uvSets }: Channels): Float32Array | undefined {
  if (uvSets.length === 0) return undefined;
  const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setAttribute('uv', new BufferAttribute(uvSets[0], 2));
  if (normals) geometry.setAttribute('normal', new BufferAttribute(normals, 3));
  else geometry.computeVertexNormals();
  geometry.computeTangents();
  return geometry.getAttribute('tangent').array as Float32Array;
}
