// Copies what the effects take into the module's memory.
import { checkPresent } from '../checks.js';
import type { BloodOptions, Stain, WoundLike } from '../spatter.js';
import { put, putOver } from './arguments.js';
import * as layouts from './layouts.js';

export function putBloodOptions(options: BloodOptions): number {
  return putOver(layouts.bloodOptions, options, 'options', 'sunder_blood_options_defaults');
}

export function putWound(wound: WoundLike): number {
  checkPresent(wound, 'wound', ['at', 'area']);
  return putOver(layouts.wound, wound, 'wound', 'sunder_wound_defaults');
}

export function putStain(stain: Stain): number {
  checkPresent(stain, 'stain', layouts.stain.fields.map((field) => field.key));
  return put(layouts.stain, stain, 'stain');
}
