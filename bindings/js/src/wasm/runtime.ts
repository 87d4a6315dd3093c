// The one instance of the WebAssembly module: loading it, calling it, and lending its memory for the length of a call.
import { type ErrorCode, SunderError } from '../error.js';
import { binary } from './binary.js';

export type Argument = number | bigint;
type Export = (...args: Argument[]) => number;

/** By `sunder_status`. */
const errorCodes: Readonly<Record<number, ErrorCode | undefined>> = {
  1: 'invalid_input',
  2: 'invalid_option',
  3: 'unknown_id',
  4: 'limit_exceeded',
  6: 'unsupported',
  7: 'retired_id',
  8: 'over_budget',
  9: 'mismatch',
  10: 'disposed',
  11: 'out_of_memory',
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

function exit(status: number): never {
  const reason = printed.trim();
  printed = '';
  throw new WebAssembly.RuntimeError(reason === '' ? `it aborted with status ${status}` : reason);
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
export function invoke(name: string, ...args: Argument[]): number {
  if (!instance) throw new SunderError('not_initialized', 'Sunder is not ready: `await init()` first');
  try {
    return (instance.exports[name] as Export)(...args);
  } catch (cause) {
    throw new SunderError('failed', `${name} stopped: ${String(cause)}`, { cause });
  }
}

/** Calls an export that returns a status, and throws if it failed. */
export function call(name: string, ...args: Argument[]): void {
  const status = invoke(name, ...args);
  if (status !== 0) throw new SunderError(errorCodes[status] ?? 'failed', textAt(invoke('sunder_last_error')));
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
