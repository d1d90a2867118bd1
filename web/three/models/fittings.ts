import type { Object3D } from 'three';

/**
 * A part of the library's own glassware that is no part of its wall. A cap is shown only while its
 * vessel is closed, and trim is only there to be seen.
 */
type Fitting = 'cap' | 'trim';

export function markAsFitting(node: Object3D, fitting: Fitting): void {
  // Unlike a class or a WeakMap, `userData` survives `clone()`.
  node.userData.decantFitting = fitting;
}

export function findFittings(model: Object3D, fitting: Fitting): Object3D[] {
  const found: Object3D[] = [];
  model.traverse((node) => node.userData.decantFitting === fitting && found.push(node));
  return found;
}
