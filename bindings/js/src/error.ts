/** Why a call failed. Later releases may add more. */
export type ErrorCode =
  /** A mesh, a blow, stored bytes or another argument is wrong. */
  | 'invalid_input'
  /** An option is unknown or out of its range. */
  | 'invalid_option'
  /** An id names nothing. */
  | 'unknown_id'
  /** An id names something that is gone: replaced or released. */
  | 'retired_id'
  /** The job is past a documented limit. */
  | 'limit_exceeded'
  /** A body would have more fragments than its budget. */
  | 'over_budget'
  /** An edit, a snapshot or an asset is sound, but belongs with something else, or is out of its turn. */
  | 'mismatch'
  /** The input is valid, but this release or this engine cannot use it. */
  | 'unsupported'
  /** `init` has not finished. */
  | 'not_initialized'
  /** The object has been disposed of, or the outcome is no longer its body's latest. */
  | 'disposed'
  | 'out_of_memory'
  /** Anything else. */
  | 'failed';

/** All that Sunder throws. A call that throws it has changed nothing. */
export class SunderError extends Error {
  override readonly name: string = 'SunderError';
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
