// Makes calls that fill memory of ours, and copies out what they gave.
import { blank } from './arguments.js';
import { type Before, type Call, call, callWith, heap, scoped } from './runtime.js';
import { pointer, type Type, u32 } from './types.js';

/** For a call that ends in `out`. */
export function ask<T, Name extends Call>(type: Type<T>, name: Name, ...args: Before<Name, [number]>): T {
  return scoped(() => {
    const out = blank(type);
    callWith(name, [...args, out]);
    return type.read(out);
  });
}

export function readAll<T>(type: Type<T>, first: number, count: number): T[] {
  const all: T[] = [];
  for (let i = 0; i < count; i++) all.push(type.read(first + i * type.size));
  return all;
}

/** Most lists are shorter than this, and so take one call. */
const firstCapacity = 64;

/** For a call that ends in `out, capacity, count`. */
export function askList<T, Name extends Call>(
  type: Type<T>,
  name: Name,
  ...args: Before<Name, [number, number, number]>
): T[] {
  return scoped(() => {
    const counted = blank(u32);
    let out = blank(type, firstCapacity);
    callWith(name, [...args, out, firstCapacity, counted]);

    const count = u32.read(counted);
    if (count > firstCapacity) {
      out = blank(type, count);
      callWith(name, [...args, out, count, counted]);
    }
    return readAll(type, out, count);
  });
}

/** For a call that ends in `first, count`, and so lends an array of its own. Gives those two. */
export function askView<Name extends Call>(name: Name, ...args: Before<Name, [number, number]>): [number, number] {
  return scoped(() => {
    const first = blank(pointer);
    const count = blank(u32);
    callWith(name, [...args, first, count]);
    return [pointer.read(first), u32.read(count)];
  });
}

/** Makes a buffer of the C API for the length of the work. */
export function withBuffer<T>(kind: 'bytes' | 'mesh' | 'hulls' | 'outcome', work: (handle: number) => T): T {
  const handle = ask(pointer, `sunder_${kind}_create`);
  try {
    return work(handle);
  } finally {
    call(`sunder_${kind}_destroy`, handle);
  }
}

/** For a call that ends in a `sunder_bytes`. */
export function askBytes<Name extends Call>(name: Name, ...args: Before<Name, [number]>): Uint8Array<ArrayBuffer> {
  return withBuffer('bytes', (bytes) => {
    callWith(name, [...args, bytes]);
    return copyBytes(...askView('sunder_bytes_read', bytes));
  });
}

export function copyBytes(first: number, count: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(heap.buffer, first, count).slice();
}

export function copyFloats(first: number, count: number): Float32Array {
  return new Float32Array(heap.buffer, first, count).slice();
}

export function copyU16s(first: number, count: number): Uint16Array {
  return new Uint16Array(heap.buffer, first, count).slice();
}

export function copyU32s(first: number, count: number): Uint32Array {
  return new Uint32Array(heap.buffer, first, count).slice();
}
