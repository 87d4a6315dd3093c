// Checks of what callers pass. Each takes the argument's name, such as `options.pieces`, for its message.
import { SunderError } from './error.js';

/** A fault in anything under `options` is an `invalid_option`, and any other is an `invalid_input`. */
export function refuse(name: string, problem: string): never {
  throw new SunderError(name.startsWith('options') ? 'invalid_option' : 'invalid_input', `${name} ${problem}`);
}

export function refuseAs(name: string, wanted: string, value: unknown): never {
  refuse(name, `must be ${wanted}, but is ${describe(value)}`);
}

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return 'a bigint';
  if (isList(value)) return `a list of ${value.length}`;
  return isObject(value) ? 'another kind of object' : String(value);
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
}

export function checkObject(value: unknown, name: string): Record<string, unknown> {
  return isObject(value) && !isList(value) ? value : refuseAs(name, 'an object', value);
}

export function checkList<T>(value: ArrayLike<T>, name: string): T[] {
  return isList(value) ? Array.from(value) : refuseAs(name, 'an array', value);
}

export function checkFunction(value: unknown, name: string): void {
  if (typeof value !== 'function') refuseAs(name, 'a function', value);
}

/** It must still be finite as a 32-bit float. */
export function checkNumber(value: unknown, name: string): number {
  if (typeof value === 'number' && Number.isFinite(Math.fround(value))) return value;
  return refuseAs(name, 'a finite number', value);
}

export function checkWhole(value: unknown, name: string, most: number = 0xffffffff): number {
  if (typeof value === 'number' && Number.isInteger(value) && value >= 0 && value <= most) return value;
  return refuseAs(name, `a whole number from 0 to ${most}`, value);
}

/** Gives its index among the choices. */
export function checkChoice(value: unknown, name: string, choices: readonly string[]): number {
  const index = choices.indexOf(value as string);
  return index >= 0 ? index : refuseAs(name, `one of ${choices.map((choice) => `'${choice}'`).join(', ')}`, value);
}

export function checkPresent(value: unknown, name: string, required: readonly string[]): void {
  const given = checkObject(value, name);
  for (const key of required) {
    if (given[key] === undefined) refuse(`${name}.${key}`, 'is missing');
  }
}

/** A misspelt key would otherwise be ignored in silence. */
export function checkKeys(value: unknown, name: string, known: readonly string[]): void {
  for (const key of Object.keys(checkObject(value, name))) {
    if (!known.includes(key)) refuse(`${name}.${key}`, `is unknown; there are: ${known.join(', ')}`);
  }
}
