// Copies blows, cuts and anchors into the module's memory.
import type { Blow, StrikeOptions } from '../blow.js';
import { checkKeys, checkObject, checkPresent, refuse } from '../checks.js';
import type { Bore, Cut, CutOptions } from '../cut.js';
import type { Anchor } from '../fragment.js';
import { blank, put, putAll, putOver } from './arguments.js';
import * as layouts from './layouts.js';
import { call } from './runtime.js';
import { keysExcept } from './types.js';

interface Shape {
  required: string[];
  optional?: string[];
}

const shapes: Readonly<Record<Blow['kind'] | Cut['kind'], Shape>> = {
  projectile: { required: ['at', 'outer'], optional: ['inner'] },
  slash: { required: ['from', 'to', 'outer'], optional: ['inner'] },
  blade: { required: ['a', 'b', 'c'] },
  blast: { required: ['at', 'outer'], optional: ['inner'] },
  pull: { required: ['at', 'direction', 'outer'], optional: ['inner'] },
  impact: { required: ['at'], optional: ['impulse', 'pieces'] },
  bore: { required: ['from', 'to', 'radius'], optional: ['sides', 'jaggedness', 'flare', 'shatter', 'split'] },
  slice: { required: ['at', 'normal'], optional: ['radius'] },
  burst: { required: ['at', 'radius'], optional: ['pieces', 'direction'] },
};

const strikeKeys: readonly (keyof StrikeOptions)[] = keysExcept(layouts.strikeOptions, ['hasAmount']);

function checkShape(harm: Blow | Cut, name: string): void {
  const { required, optional = [] } = shapes[harm.kind];
  checkKeys(harm, name, ['kind', ...required, ...optional]);
  checkPresent(harm, name, required);
}

export function isCut(harm: Blow | Cut): harm is Cut {
  return (layouts.cutKind.names as readonly unknown[]).includes(checkObject(harm, 'the blow or cut').kind);
}

export function putBlow(blow: Blow): number {
  layouts.blowKind.numberOf(checkObject(blow, 'blow').kind, 'blow.kind');
  checkShape(blow, 'blow');
  if (blow.kind === 'impact' && blow.impulse === undefined && blow.pieces === undefined) {
    refuse('blow', 'needs `impulse` or `pieces`');
  }
  return put(layouts.blow, blow, 'blow');
}

export function writeCut(address: number, cut: Cut, name: string): void {
  const kind = layouts.cutKind.numberOf(checkObject(cut, name).kind, `${name}.kind`);
  checkShape(cut, name);
  call('sunder_cut_defaults', kind, address);
  layouts.cut.write(address, cut, name);
}

export function putCut(cut: Cut): number {
  const address = blank(layouts.cut);
  writeCut(address, cut, 'cut');
  return address;
}

/** Gives the address and the count. */
export function putBores(bores: readonly Bore[]): [number, number] {
  return [putAll(layouts.cut, bores, 'bores', writeCut), bores.length];
}

export function putStrikeOptions(options: StrikeOptions): number {
  checkKeys(options, 'options', strikeKeys);
  const fields = { ...options, hasAmount: options.amount !== undefined };
  return putOver(layouts.strikeOptions, fields, 'options', 'sunder_strike_options_defaults');
}

export function putCutOptions(options: CutOptions): number {
  return putOver(layouts.cutOptions, options, 'options', 'sunder_cut_options_defaults');
}

export function writeAnchor(address: number, anchor: Anchor, name: string): void {
  checkPresent(anchor, name, ['boundsMin', 'boundsMax']);
  layouts.anchor.write(address, anchor, name);
}
