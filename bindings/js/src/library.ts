// Facts about the library as a whole.
import { UnreadEjecta } from './wasm/ejecta.js';
import { invoke, textAt } from './wasm/runtime.js';

/** The release, such as "0.1.0". */
export function version(): string {
  return textAt(invoke('sunder_version'));
}

/** Rises whenever a release would cut the same input differently. Peers that must agree on bits compare it. */
export function cutVersion(): number {
  return invoke('sunder_cut_version');
}

export interface MemoryUse {
  /** Objects in the WebAssembly heap. It is 0 once everything has been disposed of. */
  objects: number;
  /** Outcomes whose `ejecta` are still in that heap, unread. The garbage collector frees those that you drop. */
  unreadEjecta: number;
  /** Bytes of that heap that are taken. The heap itself never shrinks, and stops at 2 GiB. */
  bytes: number;
}

/** For finding leaks. It walks the whole heap. */
export function memoryUse(): MemoryUse {
  const unreadEjecta = UnreadEjecta.count;
  return { objects: invoke('sunder_handle_count') - unreadEjecta, unreadEjecta, bytes: invoke('host_heap_used') };
}
