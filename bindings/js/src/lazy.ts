// Properties whose values cost much and are often not wanted.

/**
 * Adds a property that reads, copies and is assigned as a plain one does, but whose value is made on the first read.
 * `discard` is called instead of `make` if it is assigned before that. After either, both are let go of.
 */
export function withLazy<Target extends object, Key extends string, Value>(
  target: Target,
  key: Key,
  source: { make(): Value; discard?(): void },
): Target & Record<Key, Value> {
  let pending: typeof source | null = source;
  let value: Value;
  return Object.defineProperty(target, key, {
    enumerable: true,
    configurable: true,
    get(): Value {
      if (pending) value = pending.make();
      pending = null;
      return value;
    },
    set(given: Value): void {
      pending?.discard?.();
      pending = null;
      value = given;
    },
  }) as Target & Record<Key, Value>;
}
