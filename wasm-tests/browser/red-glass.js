// Runs in a page: draws a glass half full of red liquid, and reads single pixels of it.
import { FluidWorld, media, ml, RevolvedVessel } from 'decant';
import { createGlassMaterial, FluidView } from 'decant/three';
import * as THREE from 'three';

const SIDE = 64;
const GLASSES = {
  transmissive: new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0 }),
  blended: new THREE.MeshStandardMaterial({ transparent: true, opacity: 0.2, depthWrite: false }),
  matching: createGlassMaterial(),
  none: new THREE.MeshBasicMaterial({ visible: false }),
};

const renderer = new THREE.WebGLRenderer({ alpha: true });
renderer.setSize(SIDE, SIDE);
const page = new OffscreenCanvas(SIDE, SIDE).getContext('2d', { willReadFrequently: true });
const camera = new THREE.PerspectiveCamera(20, 1, 0.1, 2);
const inside = [new THREE.Vector2(0.03, 0), new THREE.Vector2(0.03, 0.1)];
const glass = new THREE.Mesh(new THREE.LatheGeometry(inside, 32).scale(1.05, 1, 1.05));
const ice = new THREE.Mesh(new THREE.BoxGeometry(0.025, 0.025, 0.025).translate(0, 0.025, 0));
const lights = [new THREE.AmbientLight(0xffffff, 1.5), new THREE.DirectionalLight(0xffffff, 2)];
const scene = new THREE.Scene().add(glass, ice, ...lights);

const world = await FluidWorld.create({ threads: 1 });
const medium = { ...media.water, color: 0xd01020, colorDepth: 0.05 };
const body = world.addBody({ shape: new RevolvedVessel(inside), medium, volume: ml(141) });
world.run(0.5);

function colorAt(height) {
  const { x, y } = new THREE.Vector3(0, height, 0).project(camera);
  return [...page.getImageData((SIDE * (1 + x)) / 2, (SIDE * (1 - y)) / 2, 1, 1).data];
}

function look(turn, rise) {
  camera.position.setFromCylindricalCoords(0.4, turn, 0.05 + rise);
  camera.lookAt(0, 0.05, 0);
  renderer.render(scene, camera);
  page.fillStyle = '#ccc';
  page.fillRect(0, 0, SIDE, SIDE);
  page.drawImage(renderer.domElement, 0, 0);
  return { below: colorAt(0.025), above: colorAt(0.08) };
}

/** Colours 25 mm under the fill line and 30 mm over it, from eight angles and then with ice. */
export function photograph({ kind, quality, background }) {
  const view = new FluidView(world, { quality });
  scene.add(view);
  view.bind(body, glass);
  glass.material = GLASSES[kind];
  view.update(0);
  renderer.setClearColor(background ?? 0, background === null ? 0 : 1);
  ice.visible = false;
  const angles = Array.from({ length: 8 }, (_, i) =>
    look((i * Math.PI) / 4, 0.08 * (i % 4) - 0.08),
  );
  ice.visible = true;
  ice.material.color.set(background === 0 ? 0xffffff : 0x808080);
  const iced = look(0, -0.08).below;
  // Disposing of it would have the next one compile its programs again.
  view.removeFromParent();
  return { angles, iced };
}
