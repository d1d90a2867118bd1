import type { Camera, Scene, WebGLRenderer } from 'three';
import { addNavigation } from './navigation.js';

/** Calls `step` with the seconds since the last frame and then renders, and shows what `step` costs. */
export function animate(
  renderer: WebGLRenderer,
  scene: Scene,
  camera: Camera,
  step: (dt: number) => void,
): void {
  const timed = addNavigation();
  let previous: number | undefined;
  renderer.setAnimationLoop((now) => {
    timed(() => step((now - (previous ?? now)) / 1000));
    previous = now;
    renderer.render(scene, camera);
  });
}
