import { FluidError } from 'decant';
import { useCallback, useState } from 'react';

function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value);
  return Object(value) === value ? `of type ${typeof value}` : String(value);
}

export function rejectProp(name: string, value: unknown, cure: string): never {
  throw new FluidError('invalid-argument', `${name} is ${describe(value)}; ${cure}.`);
}

export function checkFlag(name: string, value: unknown): boolean {
  return typeof value === 'boolean' ? value : rejectProp(name, value, 'pass true or false');
}

/** A misspelt prop would do nothing. One with a hyphen is pierced, or a tool's `data-` attribute. */
export function checkNames(component: string, props: object, isKnown: (name: string) => boolean) {
  const unknown = Object.keys(props).find((name) => !name.includes('-') && !isKnown(name));
  if (unknown === undefined) return;
  throw new FluidError('invalid-argument', `${component}: There is no prop ${describe(unknown)}.`);
}

/** Options and props have the same names, so an error has only to be told its component. */
export function errorOf(component: string, error: unknown): unknown {
  if (!(error instanceof FluidError)) return error;
  const message = error.message
    .replace(/\bportions?(\[\d+\])?\./, '')
    .replace(/^object\b/, 'Its model')
    .replace("import FluidWorld from 'decant'", "import the components from 'decant/react'");
  return new FluidError(error.code, `${component}: ${message}`, { cause: error });
}

/** Runs `work`, and names the component in any `FluidError` that it throws. */
export function within<Result>(component: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw errorOf(component, error);
  }
}

/** A way to hand the nearest error boundary what was thrown outside React, as in a frame. */
export function useErrorBoundary(): (error: unknown) => void {
  const [failure, setFailure] = useState<{ error: unknown }>();
  if (failure) throw failure.error;
  return useCallback((error: unknown) => setFailure({ error }), []);
}
