// How C's types lie in wasm32 memory, and the JavaScript values that stand for them.
import {
  checkChoice, checkKeys, checkNumber, checkObject, checkWhole, isList, isObject, refuse, refuseAs,
} from '../checks.js';
import type { Color, Vec3 } from '../vector.js';
import { none } from './calls.js';
import { heap } from './runtime.js';

export interface Type<T> {
  readonly size: number;
  readonly align: number;
  /** It begins with its own size, which must be set before it is passed. */
  readonly sized?: boolean;
  readonly read: (address: number) => T;
  /** Checks the value first. `name` is for the message. */
  readonly write: (address: number, value: unknown, name: string) => void;
}

function scalar<T>(size: number, read: Type<T>['read'], write: Type<T>['write']): Type<T> {
  return { size, align: size, read, write };
}

export const f32: Type<number> = scalar(
  4,
  (address) => heap.getFloat32(address, true),
  (address, value, name) => heap.setFloat32(address, checkNumber(value, name), true),
);

export const f64: Type<number> = scalar(
  8,
  (address) => heap.getFloat64(address, true),
  (address, value, name) => heap.setFloat64(address, checkNumber(value, name), true),
);

export const u16: Type<number> = scalar(
  2,
  (address) => heap.getUint16(address, true),
  (address, value, name) => heap.setUint16(address, checkWhole(value, name, 0xffff), true),
);

export const u32: Type<number> = scalar(
  4,
  (address) => heap.getUint32(address, true),
  (address, value, name) => heap.setUint32(address, checkWhole(value, name), true),
);

export const pointer: Type<number> = u32;

export function toU64(value: unknown, name: string): bigint {
  return BigInt(checkWhole(value, name, Number.MAX_SAFE_INTEGER));
}

export const u64: Type<number> = scalar(
  8,
  (address) => Number(heap.getBigUint64(address, true)),
  (address, value, name) => heap.setBigUint64(address, toU64(value, name), true),
);

/** A digest or a key, as 16 hex digits. */
export const hash: Type<string> = scalar(
  8,
  (address) => heap.getBigUint64(address, true).toString(16).padStart(16, '0'),
  (_address, _value, name) => refuse(name, 'cannot be set'),
);

/** A pointer that stays null, or padding. */
export const unused: Type<null> = scalar(
  4,
  () => null,
  (_address, _value, name) => refuse(name, 'cannot be set'),
);

export const bool: Type<boolean> = scalar(
  4,
  (address) => u32.read(address) !== 0,
  (address, value, name) => {
    if (typeof value !== 'boolean') refuseAs(name, 'true or false', value);
    u32.write(address, Number(value), name);
  },
);

/** An id, with null for `SUNDER_NONE`. */
export const idOrNull: Type<number | null> = scalar(
  4,
  (address) => (u32.read(address) === none ? null : u32.read(address)),
  (address, value, name) => u32.write(address, value ?? none, name),
);

export interface Enumeration<T extends string> extends Type<T> {
  /** With a name in capitals, it makes C's constant. */
  readonly prefix: string;
  readonly names: readonly T[];
  numberOf(value: unknown, name: string): number;
}

export function enumeration<T extends string>(prefix: string, constants: Record<T, number>): Enumeration<T> {
  const names = Object.keys(constants) as T[];
  const numbers = Object.values<number>(constants);
  const numberOf = (value: unknown, name: string): number => numbers[checkChoice(value, name, names)];
  const type = scalar(
    4,
    (address) => names[numbers.indexOf(u32.read(address))],
    (address, value, name) => u32.write(address, numberOf(value, name), name),
  );
  return { ...type, prefix, names, numberOf };
}

export function array(element: Type<number>, length: number): Type<number[]> {
  return {
    size: element.size * length,
    align: element.align,
    read: (address) => Array.from({ length }, (_, i) => element.read(address + i * element.size)),
    write(address, value, name): void {
      if (!isList(value) || value.length !== length) refuseAs(name, `${length} numbers`, value);
      for (let i = 0; i < length; i++) element.write(address + i * element.size, value[i], `${name}[${i}]`);
    },
  };
}

const threeFloats = array(f32, 3);
const sixteenFloats = array(f32, 16);

function writeTriple(address: number, value: unknown, name: string, keys: readonly string[]): void {
  if (isList(value)) return threeFloats.write(address, value, name);
  if (!isObject(value)) refuseAs(name, `{${keys.join(', ')}}`, value);
  keys.forEach((key, i) => f32.write(address + 4 * i, value[key], `${name}.${key}`));
}

export const vec3: Type<Vec3> = {
  size: 12,
  align: 4,
  read: (address) => ({ x: f32.read(address), y: f32.read(address + 4), z: f32.read(address + 8) }),
  write: (address, value, name) => writeTriple(address, value, name, ['x', 'y', 'z']),
};

export const color: Type<Color> = {
  size: 12,
  align: 4,
  read: (address) => ({ r: f32.read(address), g: f32.read(address + 4), b: f32.read(address + 8) }),
  write: (address, value, name) => writeTriple(address, value, name, ['r', 'g', 'b']),
};

export const matrix: Type<number[]> = {
  ...sixteenFloats,
  write(address, value, name): void {
    sixteenFloats.write(address, isObject(value) && 'elements' in value ? value.elements : value, name);
  },
};

interface Field {
  readonly key: string;
  readonly offset: number;
  readonly type: Type<unknown>;
}

/** Writing one sets the fields that the value has, and leaves the others. */
export interface Struct<T> extends Type<T> {
  readonly cName: string;
  readonly fields: readonly Field[];
}

type Fields = Record<string, Type<unknown>>;
type Values<F extends Fields> = { [Key in keyof F]: ReturnType<F[Key]['read']> };

function roundUp(offset: number, align: number): number {
  return Math.ceil(offset / align) * align;
}

function layOut<F extends Fields>(cName: string, types: F, sized: boolean): Struct<Values<F>> {
  let end = sized ? 4 : 0;
  const fields = Object.entries(types).map(([key, type]): Field => {
    const offset = roundUp(end, type.align);
    end = offset + type.size;
    return { key, offset, type };
  });
  const align = Math.max(4, ...fields.map((field) => field.type.align));
  const keys = fields.filter((field) => field.type !== unused).map((field) => field.key);

  return {
    cName,
    fields,
    sized,
    align,
    size: roundUp(end, align),
    read(address): Values<F> {
      const value: Record<string, unknown> = {};
      for (const { key, offset, type } of fields) value[key] = type.read(address + offset);
      return value as Values<F>;
    },
    write(address, value, name): void {
      const given = checkObject(value, name);
      checkKeys(given, name, keys);
      for (const { key, offset, type } of fields) {
        if (given[key] !== undefined) type.write(address + offset, given[key], `${name}.${key}`);
      }
    },
  };
}

/** Its fields are in C's order, with C's names in camel case. */
export function struct<F extends Fields>(cName: string, fields: F): Struct<Values<F>> {
  return layOut(cName, fields, false);
}

/** A struct that begins with its size, which is not listed. */
export function record<F extends Fields>(cName: string, fields: F): Struct<Values<F>> {
  return layOut(cName, fields, true);
}

type UsedKey<T> = { [Key in keyof T]: T[Key] extends null ? never : Key }[keyof T];

/** The keys that a caller may give for a struct: all but those that the package fills in. */
export function keysExcept<T, Own extends keyof T>(type: Struct<T>, own: readonly Own[]): Exclude<UsedKey<T>, Own>[] {
  const given = type.fields.filter((field) => field.type !== unused && !own.includes(field.key as Own));
  return given.map((field) => field.key) as Exclude<UsedKey<T>, Own>[];
}
