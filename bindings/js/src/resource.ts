/// <reference lib="esnext.disposable" preserve="true" />

/** It holds memory that the garbage collector cannot see. Call `dispose`, or declare it with `using`. */
export abstract class Resource {
  /** Frees it. A second call does nothing, and any other use then fails with `disposed`. */
  abstract dispose(): void;

  declare [Symbol.dispose]: () => void;

  static {
    if (typeof Symbol.dispose === 'symbol') {
      this.prototype[Symbol.dispose] = function (this: Resource): void {
        this.dispose();
      };
    }
  }
}
