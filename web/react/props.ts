import { type RefObject, useInsertionEffect, useRef, useState } from 'react';

type Fields = Record<string, unknown>;

function isData(value: unknown): value is Fields {
  return Array.isArray(value) || (value as object | null)?.constructor === Object;
}

/**
 * Whether two props say the same, so that one written inline is not taken for a change. Arrays and
 * plain objects go by their contents, Three.js's vectors and rotations by `equals`, and a URL by its
 * text. Anything else has to be the same object.
 */
export function isEqual(a: unknown, b: unknown): boolean {
  if (Object.is(a, b)) return true;
  if (!(a instanceof Object && b instanceof Object) || a.constructor !== b.constructor) {
    return false;
  }
  if (isData(a) && isData(b)) {
    return Object.keys({ ...a, ...b }).every((key) => isEqual(a[key], b[key]));
  }
  if (a instanceof URL) return a.href === String(b);
  return 'equals' in a && typeof a.equals === 'function' && a.equals(b);
}

/** The first of a run of equal values, for a list of dependencies. */
export function useStable<Value>(value: Value): Value {
  const [kept, setKept] = useState(() => value);
  if (isEqual(kept, value)) return kept;
  setKept(() => value);
  return value;
}

/** The value of the last commit, for a listener that is added only once. */
export function useLatest<Value>(value: Value): RefObject<Value> {
  const latest = useRef(value);
  useInsertionEffect(() => {
    latest.current = value;
  });
  return latest;
}

/** The props that `keys` names, and the others. */
export function split<Props extends object, Key extends keyof Props>(
  props: Props,
  keys: readonly Key[],
): [Pick<Props, Key>, Omit<Props, Key>] {
  const [named, others]: [Fields, Fields] = [{}, {}];
  for (const [key, value] of Object.entries(props)) {
    (keys.includes(key as Key) ? named : others)[key] = value;
  }
  return [named as Pick<Props, Key>, others as Omit<Props, Key>];
}

/**
 * Gives a function that assigns props to the same fields of `target`. It assigns only those that have
 * changed, so what the application assigned meanwhile stays. One that is taken away goes back to
 * what `target` has now.
 */
export function createAssigner<Target, Key extends keyof Target>(
  target: Target,
  keys: readonly Key[],
): (props: Partial<Pick<Target, Key>>) => void {
  const defaults = new Map(keys.map((key) => [key, target[key]]));
  let assigned: Partial<Pick<Target, Key>> = {};
  return (props) => {
    for (const [key, usual] of defaults) {
      const value = props[key];
      if (!isEqual(value, assigned[key])) target[key] = value === undefined ? usual : value;
    }
    assigned = props;
  };
}
