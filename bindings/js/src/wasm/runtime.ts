// The one instance of the WebAssembly module: loading it, calling it, and lending its memory for the length of a call.
import { type ErrorCode, SunderError } from '../error.js';
import { binary } from './binary.js';
import { type Calls, type PlainCalls, status } from './calls.js';

type Argument = number | bigint;
type Export = (...args: Argument[]) => number;

/** The name of a call that returns a status. */
export type Call = keyof Calls;

/** The arguments of a call that come before those of `Last`. */
export type Before<Name extends Call, Last extends Argument[]> =
  Calls[Name] extends [...infer First extends Argument[], ...Last] ? First : never;

/** The C API, and what the C library and wasm/host.cpp add to it. */
interface Exports extends Calls, PlainCalls {
  _initialize: [];
  malloc: [size: number];
  free: [address: number];
  host_ray_caster: [];
  host_heap_used: [];
}

const errorCodes: Readonly<Record<number, ErrorCode | undefined>> = {
  [status.invalidInput]: 'invalid_input',
  [status.invalidOption]: 'invalid_option',
  [status.unknownId]: 'unknown_id',
  [status.limitExceeded]: 'limit_exceeded',
  [status.unsupported]: 'unsupported',
  [status.retiredId]: 'retired_id',
  [status.overBudget]: 'over_budget',
  [status.mismatch]: 'mismatch',
  [status.invalidHandle]: 'disposed',
  [status.outOfMemory]: 'out_of_memory',
};

/** The module's memory. It is replaced whenever that grows, so keep no view of it across a call. */
export let heap: DataView = new DataView(new ArrayBuffer(0));

/** What the module calls for a level's `cast_ray`, by context. Each takes four addresses, and must not throw. */
export const rayCasters = new Map<number, (from: number, to: number, at: number, normal: number) => boolean>();

let instance: WebAssembly.Instance | undefined;
let loading: Promise<void> | undefined;
let printed = '';
const lent: number[] = [];

function decodeBase64(text: string): Uint8Array<ArrayBuffer> {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = characters.charCodeAt(i);
  return bytes;
}

function viewMemory(): void {
  if (instance) heap = new DataView((instance.exports.memory as WebAssembly.Memory).buffer);
}

/** The module prints only to say why it is about to abort. `runs` is the address of pairs of an address and a size. */
function print(_file: number, runs: number, count: number, written: number): number {
  let total = 0;
  for (let run = runs; run < runs + 8 * count; run += 8) {
    const bytes = new Uint8Array(heap.buffer, heap.getUint32(run, true), heap.getUint32(run + 4, true));
    printed += new TextDecoder().decode(bytes);
    total += bytes.length;
  }
  heap.setUint32(written, total, true);
  return 0;
}

function exit(code: number): never {
  const reason = printed.trim();
  printed = '';
  throw new WebAssembly.RuntimeError(reason === '' ? `it aborted with status ${code}` : reason);
}

async function load(): Promise<void> {
  let module: WebAssembly.Module;
  try {
    module = await WebAssembly.compile(decodeBase64(binary));
  } catch (cause) {
    const needs = "WebAssembly with SIMD and exceptions, and 'wasm-unsafe-eval' under a content security policy";
    throw new SunderError('unsupported', `Sunder needs ${needs}: ${String(cause)}`, { cause });
  }
  instance = await WebAssembly.instantiate(module, {
    env: { emscripten_notify_memory_growth: viewMemory },
    host: {
      cast_ray: (context: number, from: number, to: number, at: number, normal: number): number =>
        rayCasters.get(context)?.(from, to, at, normal) ? 1 : 0,
    },
    // The C library links in the last two with the first, and never calls them.
    wasi_snapshot_preview1: { fd_write: print, proc_exit: exit, fd_close: () => 0, fd_seek: () => 0 },
  });
  viewMemory();
  invoke('_initialize');
}

/** Compiles the WebAssembly, which is in the package: nothing is fetched. Await it before any other call. */
export function init(): Promise<void> {
  loading ??= load();
  return loading;
}

/** Calls an export, and gives what it returns. */
export function invoke<Name extends keyof Exports>(name: Name, ...args: Exports[Name]): number {
  return invokeWith(name, args);
}

function invokeWith(name: keyof Exports, args: Argument[]): number {
  if (!instance) throw new SunderError('not_initialized', 'Sunder is not ready: `await init()` first');
  try {
    return (instance.exports[name] as Export)(...args);
  } catch (cause) {
    throw new SunderError('failed', `${name} stopped: ${String(cause)}`, { cause });
  }
}

/** Calls an export that returns a status, and throws if it failed. */
export function call<Name extends Call>(name: Name, ...args: Calls[Name]): void {
  callWith(name, args);
}

/** The same, for a function that adds arguments of its own, and has checked the types of the others with `Before`. */
export function callWith(name: Call, args: Argument[]): void {
  const result = invokeWith(name, args);
  if (result !== status.ok) throw new SunderError(errorCodes[result] ?? 'failed', textAt(invoke('sunder_last_error')));
}

export function textAt(address: number): string {
  const bytes = new Uint8Array(heap.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}

/** Runs the work, and then frees what it took from `allocate`. */
export function scoped<T>(work: () => T): T {
  const mark = lent.length;
  try {
    return work();
  } finally {
    for (const address of lent.splice(mark)) invoke('free', address);
  }
}

/** Zeroed memory, which lasts as long as the innermost `scoped`. */
export function allocate(size: number): number {
  const address = size < 2 ** 31 ? invoke('malloc', Math.max(size, 1)) : 0;
  if (address === 0) throw new SunderError('out_of_memory', `there is no room for ${size} more bytes`);
  lent.push(address);
  new Uint8Array(heap.buffer, address, size).fill(0);
  return address;
}
