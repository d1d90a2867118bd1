/** Later releases may add codes. */
export type FluidErrorCode =
  | 'invalid-argument'
  | 'invalid-shape'
  | 'invalid-snapshot'
  | 'limit-exceeded'
  | 'removed'
  | 'impossible-pour'
  | 'disposed'
  | 'load-failed'
  | 'out-of-memory'
  | 'thread-failed'
  | 'unsupported';

/** Every error that Decant throws. The message names the cause and the cure. */
export class FluidError extends Error {
  override readonly name = 'FluidError';
  readonly code: FluidErrorCode;

  constructor(code: FluidErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}

/** @internal The error for asking `decant/lite` for something that it does not have. */
export function leftOutOfLite(request: string): FluidError {
  const problem = `${request} is left out of 'decant/lite'; import FluidWorld from 'decant'.`;
  return new FluidError('unsupported', problem);
}
