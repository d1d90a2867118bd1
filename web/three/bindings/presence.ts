import type { Object3D } from 'three';

const hidden = new WeakSet<Object3D>();

/** Hides an object while a clip has taken its thing away. One that was hidden already stays so. */
export function setPresent(object: Object3D, isPresent: boolean): void {
  if (isPresent) {
    if (hidden.delete(object)) object.visible = true;
  } else if (object.visible) {
    hidden.add(object);
    object.visible = false;
  }
}
