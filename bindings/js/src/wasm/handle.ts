import { SunderError } from '../error.js';
import { call } from './runtime.js';

type Kind = 'asset' | 'body' | 'blood' | 'decals' | 'ribbons';

/** A token of the C API, and whether it may be used. */
export class Handle {
  readonly #kind: Kind;
  #token: number | null;
  #busy = false;

  constructor(kind: Kind, token: number) {
    this.#kind = kind;
    this.#token = token;
  }

  get token(): number {
    if (this.#token === null) throw new SunderError('disposed', `this ${this.#kind} object has been disposed of`);
    if (this.#busy) throw new SunderError('failed', `this ${this.#kind} object cannot be used from its own callback`);
    return this.#token;
  }

  /** For a call that runs callbacks, which must not change or free the object under it. */
  exclusively(work: (token: number) => void): void {
    const token = this.token;
    this.#busy = true;
    try {
      work(token);
    } finally {
      this.#busy = false;
    }
  }

  destroy(): void {
    if (this.#token === null) return;
    call(`sunder_${this.#kind}_destroy`, this.token);
    this.#token = null;
  }
}
