import type { Object3D } from 'three';

/** Makes a node the library's own lid, which is shown only while its vessel is closed. */
export function markAsCap(node: Object3D): void {
  // Unlike a class or a WeakMap, `userData` survives `clone()`.
  node.userData.decantCap = true;
  node.visible = false;
}

export function findCaps(model: Object3D): Object3D[] {
  const caps: Object3D[] = [];
  model.traverse((node) => node.userData.decantCap && caps.push(node));
  return caps;
}
