// What the application did in a frame is kept as its calls into the core. Making those again needs
// nothing of the application, whose callback may well not do the same thing twice.
import { isObject } from '../base/checks.js';
import type { Core } from '../core/module.js';

/** A method's name, and its arguments. */
export type Call = readonly [name: string, ...args: unknown[]];

type Methods = Record<string, (...args: unknown[]) => unknown>;

/** Each handle asks this before anything else, and it changes nothing. */
const UNNOTED = 'kindOf';

/** A core that appends each of its calls to a list. */
export function noting(core: Core, calls: Call[]): Core {
  const methods = core as unknown as Methods;
  return new Proxy(core, {
    get:
      (_, name: string) =>
      (...args: unknown[]) => {
        const result = methods[name]?.(...args);
        const isPlain = !args.some((arg) => isObject(arg) || Array.isArray(arg));
        if (name !== UNNOTED) calls.push([name, ...(isPlain ? args : structuredClone(args))]);
        return result;
      },
  });
}

/** Makes the calls again, for a frame of which only `share` is to be played. */
export function repeat(core: Core, calls: readonly Call[], share: number): void {
  const methods = core as unknown as Methods;
  for (const [name, ...args] of calls) {
    if (name === 'place' && share < 1) methods.placePartly?.(share, ...args);
    else methods[name]?.(...args);
  }
}

/** Roughly what an engine spends on them, in bytes. */
export function sizeOf(calls: readonly Call[]): number {
  return calls.reduce((sum, call) => sum + 32 + 16 * call.length, 0);
}
