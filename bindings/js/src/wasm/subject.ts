// Copies a bake's parts and options into the module's memory.
import type { BakeOptions, Cell, Part, PartMaterial } from '../bake.js';
import { checkKeys, checkList, checkObject, checkPresent, refuse } from '../checks.js';
import type { Preset } from '../fragment.js';
import {
  countOf, putAll, putFiniteFloats, putFloats, putIndices, putIntegers, putOptional, putOver, putText,
} from './arguments.js';
import { noJoint } from './calls.js';
import { writeAnchor, writeCut } from './harm.js';
import * as layouts from './layouts.js';
import { plainMaterial, styleKeys } from './material.js';
import { ask } from './results.js';
import { keysExcept, matrix, u16, vec3 } from './types.js';

// These two do not compile if the C struct has a field that the public interface lacks.
const partKeys: readonly (keyof Part)[] = keysExcept(layouts.part, ['vertexCount', 'uvSetCount', 'colorSetCount']);

const optionKeys: readonly (keyof BakeOptions)[] = [
  'preset',
  ...keysExcept(layouts.bakeOptions, [
    'cellCount', 'siteCount', 'boreCount', 'anchorCount', 'jointCount',
    // Only settling reads these, and the package does not offer that.
    'restMargin', 'gravity',
  ]),
];

function presetNumber(preset: Preset | undefined, name: string): number {
  return preset === undefined ? 0 : layouts.preset.numberOf(preset, name);
}

function putBakeMaterial({ preset, material = {} }: BakeOptions): number {
  if (typeof material === 'string') refuse('options.material', 'must be an object; name a material as `preset`');
  const number = presetNumber(preset, 'options.preset');
  return putOver(plainMaterial, material, 'options.material', 'sunder_material_defaults', number);
}

/** The bake's style, as the fields of a `sunder_material`. */
function styleOf(options: BakeOptions): object {
  const settings = putBakeOptions({ ...options, cells: [], sites: [], bores: [], anchors: [], jointParents: [] });
  const material = ask(layouts.material, 'sunder_material_of', settings);
  return Object.fromEntries(styleKeys.map((key) => [key, material[key]]));
}

function putPartMaterial(material: PartMaterial | undefined, options: BakeOptions, name: string): number {
  if (material === undefined) return 0;
  const { preset, roughness, hollow, ...fields } = checkObject(material, name) as PartMaterial;
  const address = preset === undefined
    ? putBakeMaterial(options)
    : putOver(plainMaterial, {}, name, 'sunder_material_defaults', presetNumber(preset, `${name}.preset`));
  plainMaterial.write(address, fields, name);
  if (roughness !== undefined || hollow !== undefined) {
    layouts.material.write(address, styleOf(options), name);
    layouts.material.write(address, { roughness, hollow }, name);
  }
  return address;
}

function writePart(address: number, part: Part, name: string, options: BakeOptions): void {
  checkKeys(part, name, partKeys);
  checkPresent(part, name, ['positions']);
  const vertexCount = countOf(part.positions, 3, `${name}.positions`);

  const channel = (key: string, values: ArrayLike<number> | undefined, width: number): object => {
    if (values === undefined) return {};
    const path = `${name}.${key}`;
    if (countOf(values, 1, path) !== width * vertexCount) {
      refuse(path, `has ${values.length} numbers, but ${vertexCount} vertices need ${width * vertexCount}`);
    }
    return { first: key === 'joints' ? putIntegers(values, 16, path) : putFloats(values, path) };
  };
  const sets = (key: string, all: readonly ArrayLike<number>[], width: number): number => {
    const views = checkList(all, `${name}.${key}`).map((values, i) => channel(`${key}[${i}]`, values, width));
    return putAll(layouts.view, views, `${name}.${key}`);
  };

  // To the C API, no indices would mean that every three positions are a triangle.
  const drawsNothing = part.indices?.length === 0;
  const { uvSets = [], colorSets = [] } = part;
  const fields = {
    ...part,
    vertexCount: drawsNothing ? 0 : vertexCount,
    positions: channel('positions', part.positions, 3),
    indices: putIndices(part.indices, `${name}.indices`),
    normals: channel('normals', part.normals, 3),
    tangents: channel('tangents', part.tangents, 4),
    joints: channel('joints', part.joints, 4),
    weights: channel('weights', part.weights, 4),
    uvSets: sets('uvSets', uvSets, 2),
    colorSets: sets('colorSets', colorSets, 4),
    uvSetCount: uvSets.length,
    colorSetCount: colorSets.length,
    transform: putOptional(matrix, part.transform, `${name}.transform`),
    material: putPartMaterial(part.material, options, `${name}.material`),
    name: putText(part.name, `${name}.name`),
  };
  layouts.part.write(address, fields, name);
}

export function putParts(parts: readonly Part[], options: BakeOptions): number {
  return putAll(layouts.part, parts, 'parts', (address, part, name) => writePart(address, part, name, options));
}

function writeCell(address: number, cell: Cell, name: string): void {
  checkKeys(cell, name, ['points', 'indices', 'name']);
  const fields = {
    pointCount: countOf(cell.points, 3, `${name}.points`),
    points: putFiniteFloats(cell.points, `${name}.points`),
    indices: putIndices(cell.indices, `${name}.indices`),
    name: putText(cell.name, `${name}.name`),
  };
  layouts.cell.write(address, fields, name);
}

function writeJointParent(address: number, parent: number | null, name: string): void {
  u16.write(address, parent === null || parent === -1 ? noJoint : parent, name);
}

export function putBakeOptions(options: BakeOptions): number {
  checkKeys(options, 'options', optionKeys);
  const { preset, cells = [], sites = [], bores = [], anchors = [], jointParents = [], ...settings } = options;
  const fields = {
    ...settings,
    material: putBakeMaterial(options),
    cells: putAll(layouts.cell, cells, 'options.cells', writeCell),
    sites: putAll(vec3, sites, 'options.sites'),
    bores: putAll(layouts.cut, bores, 'options.bores', writeCut),
    anchors: putAll(layouts.anchor, anchors, 'options.anchors', writeAnchor),
    jointParents: putAll(u16, jointParents, 'options.jointParents', writeJointParent),
    cellCount: cells.length,
    siteCount: sites.length,
    boreCount: bores.length,
    anchorCount: anchors.length,
    jointCount: jointParents.length,
  };
  const number = presetNumber(preset, 'options.preset');
  return putOver(layouts.bakeOptions, fields, 'options', 'sunder_bake_options_defaults', number);
}
