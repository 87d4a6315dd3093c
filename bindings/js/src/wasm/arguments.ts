// Copies arguments into the module's memory. Each gives an address, which lasts as long as the innermost `scoped`.
import { checkList, checkNumber, checkWhole, isList, refuse, refuseAs } from '../checks.js';
import type { Bytes, Pose } from '../vector.js';
import { allocate, type Before, type Call, callWith, heap } from './runtime.js';
import type { Type } from './types.js';

/** Room for so many, zeroed but for their sizes. */
export function blank(type: Type<unknown>, count = 1): number {
  const address = allocate(type.size * count);
  if (type.sized) {
    for (let i = 0; i < count; i++) heap.setUint32(address + i * type.size, type.size, true);
  }
  return address;
}

export function put(type: Type<unknown>, value: unknown, name: string): number {
  const address = blank(type);
  type.write(address, value, name);
  return address;
}

/** Null if there is no value. */
export function putOptional(type: Type<unknown>, value: unknown, name: string): number {
  return value === undefined || value === null ? 0 : put(type, value, name);
}

/** The value's fields, over those that the `_defaults` call gives. */
export function putOver<Name extends Call>(
  type: Type<unknown>,
  value: unknown,
  name: string,
  defaults: Name,
  ...args: Before<Name, [number]>
): number {
  const address = blank(type);
  callWith(defaults, [...args, address]);
  type.write(address, value, name);
  return address;
}

/** An array. `fill` writes each item, and is by default the type's own `write`. */
export function putAll<T>(
  type: Type<unknown>,
  items: ArrayLike<T>,
  name: string,
  fill: (address: number, item: T, name: string) => void = type.write,
): number {
  const list = checkList(items, name);
  const address = blank(type, list.length);
  list.forEach((item, i) => fill(address + i * type.size, item, `${name}[${i}]`));
  return address;
}

function putView(values: ArrayBufferView): number {
  const address = allocate(values.byteLength);
  new Uint8Array(heap.buffer).set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength), address);
  return address;
}

/** Gives the address and the length. */
export function putBytes(bytes: Bytes, name: string): [number, number] {
  // One from another frame, or from a test runner's sandbox, is no instance of our ArrayBuffer.
  const isBuffer = Object.prototype.toString.call(bytes) === '[object ArrayBuffer]';
  const view = isBuffer ? new Uint8Array(bytes) : bytes;
  if (!ArrayBuffer.isView(view)) refuseAs(name, 'a Uint8Array or an ArrayBuffer', bytes);
  return [putView(view), view.byteLength];
}

/** Null if there is no text. */
export function putText(text: string | undefined, name: string): number {
  if (text === undefined) return 0;
  if (typeof text !== 'string') refuseAs(name, 'a string', text);
  return putView(new TextEncoder().encode(`${text}\0`));
}

/** How many elements of `width` numbers there are. */
export function countOf(values: ArrayLike<number>, width: number, name: string): number {
  if (!isList(values)) refuseAs(name, 'an array of numbers', values);
  if (values.length % width !== 0) refuse(name, `has ${values.length} numbers, which is not a multiple of ${width}`);
  return values.length / width;
}

/** Whether those of a typed array are finite is left to the core, which can repair a bad normal. */
export function putFloats(values: ArrayLike<number>, name: string): number {
  if (values instanceof Float32Array) return putView(values);
  for (let i = 0; i < values.length; i++) {
    if (typeof values[i] !== 'number') checkNumber(values[i], `${name}[${i}]`);
  }
  return putView(new Float32Array(values));
}

export function putFiniteFloats(values: ArrayLike<number>, name: string): number {
  for (let i = 0; i < values.length; i++) {
    if (!Number.isFinite(values[i])) checkNumber(values[i], `${name}[${i}]`);
  }
  return putFloats(values, name);
}

export function putIntegers(values: ArrayLike<number>, bits: 16 | 32, name: string): number {
  const integers = bits === 16 ? new Uint16Array(values.length) : new Uint32Array(values.length);
  for (let i = 0; i < values.length; i++) {
    if (typeof values[i] === 'number') integers[i] = values[i];
    if (integers[i] !== values[i]) checkWhole(values[i], `${name}[${i}]`, 2 ** bits - 1);
  }
  return putView(integers);
}

/** Gives a `sunder_index_view`. */
export function putIndices(indices: ArrayLike<number> | undefined, name: string): object {
  if (indices === undefined) return {};
  return { count: 3 * countOf(indices, 3, name), first: putIntegers(indices, 32, name), width: 4 };
}

/** Gives the address and the count of joints. */
export function putPose(pose: Pose, name: string): [number, number] {
  const count = countOf(pose, 16, name);
  return [putFiniteFloats(pose, name), count];
}
