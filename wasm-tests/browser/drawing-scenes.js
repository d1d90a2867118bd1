// Runs in a page: draws a tumbler in many settings, and reads the page as a visitor would see it.
import { FluidWorld, media, ml, RevolvedVessel } from 'decant';
import { createGlassMaterial, FluidView } from 'decant/three';
import * as THREE from 'three';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';

const SIDE = 48;
const RADIUS = 0.04;
const HEIGHT = 0.1;

const renderer = new THREE.WebGLRenderer({ alpha: true });
renderer.setSize(SIDE, SIDE);
document.body.append(renderer.domElement);
const composer = new EffectComposer(renderer);
const page = new OffscreenCanvas(SIDE, SIDE).getContext('2d', { willReadFrequently: true });
const camera = new THREE.PerspectiveCamera(20, 1, 0.1, 3);
const scene = new THREE.Scene();
composer.addPass(new RenderPass(scene, camera));
composer.addPass(new OutputPass());

/** Even light from all round, as strong as white. */
const evenLight = new THREE.DataTexture(new Uint8Array(64 * 32 * 4).fill(255), 64, 32);
evenLight.mapping = THREE.EquirectangularReflectionMapping;
evenLight.needsUpdate = true;

const points = (...pairs) => pairs.map(([x, y]) => new THREE.Vector2(x, y));
const inside = points([0, 0.01], [RADIUS, 0.01], [RADIUS, HEIGHT]);
const wall = [...points([0, 0], [0.042, 0], [0.042, HEIGHT]), ...inside.toReversed()];
const lathe = (profile, sides, material) =>
  new THREE.Mesh(new THREE.LatheGeometry(profile, sides), material);
const unlit = (options) => new THREE.MeshBasicMaterial({ side: THREE.DoubleSide, ...options });
const refracting = (options) =>
  new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0, ...options });

const GLASSES = {
  none: () => new THREE.Object3D(),
  matching: () => lathe(wall, 48, createGlassMaterial()),
  cloned: () => lathe(wall, 48, createGlassMaterial().clone()),
  transmissive: () => lathe(wall, 48, refracting()),
  cup: (sides) => lathe(inside, sides, unlit()),
};

const quad = (width, height, material) =>
  new THREE.Mesh(new THREE.PlaneGeometry(width, height), material);
const label = (from, material) =>
  new THREE.Mesh(
    new THREE.CylinderGeometry(0.0425, 0.0425, 0.06, 8, 1, true, from - 0.7, 1.4),
    material,
  ).translateY(0.04);

/** Each is white, and `transparent` or not. */
const PROPS = {
  backdrop: (material) => quad(1, 1, material).translateZ(-0.2),
  // Its middle is nearer than the drink, so Three.js sorts it in front.
  table: (material) =>
    quad(2, 2, material)
      .translateZ(0.1)
      .rotateX(-Math.PI / 2),
  backLabel: (material) => label(Math.PI, material),
  frontLabel: (material) => label(0, material),
  bottle: () =>
    new THREE.Mesh(
      new THREE.BoxGeometry(0.2, 0.3, 0.02),
      refracting({ color: 0x808080 }),
    ).translateZ(-0.15),
  // The drink is partly behind it, and so has to be drawn before all that has transmission.
  nearPane: () => quad(0.02, 0.1, refracting()).translateX(0.03).translateZ(0.1),
  blackMirror: () => {
    const material = new THREE.MeshStandardMaterial({ color: 0x000000, roughness: 0.06 });
    return quad(1, 1, material).rotateX(-Math.PI / 2);
  },
  straw: (material) =>
    new THREE.Mesh(new THREE.BoxGeometry(0.02, 0.12, 0.02), material).translateY(0.08),
};

const MEDIA = { ...media, red: { ...media.water, color: 0xe02020, colorDepth: 0.08 } };

async function fill(options) {
  const { medium = 'red', glass = 'none', sides, quality, ice, spill, smoke } = options;
  const floor = [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }];
  const world = await FluidWorld.create({ threads: 1, floor });
  const view = new FluidView(world, { quality });
  const object = GLASSES[glass](sides);
  scene.clear().add(view, object);
  const liquid = { medium: MEDIA[medium] };
  if (spill === 'drops') {
    world.addTap({ ...liquid, position: { x: 0, y: 0.25, z: 0 }, diameter: 0.002, flow: ml(3) });
    world.run(0.19);
  } else if (spill === 'puddle' || spill === 'last of many') {
    // These are out of sight, and leave the one in the middle to be drawn in a batch.
    for (let i = 0; spill !== 'puddle' && i < 30; i++) {
      const position = { x: 2 + 0.2 * i, y: 0.01, z: 0 };
      world.addTap({ ...liquid, position, diameter: 0.005, flow: ml(3) });
    }
    if (spill !== 'puddle') world.run(0.5);
    const position = { x: 0, y: 0.01, z: 0 };
    const tap = world.addTap({ ...liquid, position, diameter: 0.01, flow: ml(30) });
    world.run(1);
    tap.flow = 0;
    world.run(3);
  } else if (smoke) {
    const grid = { cells: smoke, cellSize: 0.005, origin: { x: -0.02, y: 0.02, z: 0 } };
    world.addSmoke(grid).setDensity(1);
  } else {
    const drink = { shape: new RevolvedVessel(inside), ...liquid, volume: ml(300) };
    const body = world.addBody({ ...drink, ...(options.isDry && { volume: 0 }) });
    view.bind(body, object);
    if (ice) view.addIce(body, { count: 1, size: 0.04 });
    if (options.hasNearDrink) world.addBody({ ...drink, position: { x: 0.065, y: 0, z: 0.1 } });
  }
  view.update(1 / 60);
  return { world, view, object };
}

/**
 * Draws one scene. Returns the colour at the middle of the picture, which looks at `focus`, and all
 * its pixels.
 */
export async function shoot(options = {}) {
  const { ground = '#fff', isOpen, rise = 0, focus = 0.04, environment = 0.3 } = options;
  const { world, view, object } = await fill(options);
  document.body.style.background = ground;
  scene.background = isOpen ? null : new THREE.Color(ground);
  scene.environment = evenLight;
  scene.environmentIntensity = environment;
  scene.fog = options.fog ? new THREE.Fog(ground, ...options.fog) : null;
  scene.overrideMaterial = options.override ? unlit({ color: 0x000000 }) : null;
  for (const prop of [options.prop ?? []].flat())
    scene.add(PROPS[prop](unlit({ transparent: options.isTransparent ?? false })));
  object.visible = !options.isGlassHidden;
  view.layers.set(options.viewLayer ?? 0);
  camera.layers.set(options.cameraLayer ?? 0);
  camera.position.set(0, focus + rise, 0.4);
  camera.lookAt(0, focus, 0);

  if (options.usesComposer) composer.render();
  else renderer.render(scene, camera);
  page.fillStyle = ground;
  page.fillRect(0, 0, SIDE, SIDE);
  page.drawImage(renderer.domElement, 0, 0);
  // The view is kept, since disposing of it would have the next one compile its programs again.
  view.removeFromParent();
  world.dispose();
  const { data } = page.getImageData(0, 0, SIDE, SIDE);
  const pixels = Array.from({ length: SIDE ** 2 }, (_, i) => [...data.subarray(4 * i, 4 * i + 3)]);
  const rows = Array.from({ length: SIDE }, (_, y) => pixels.slice(y * SIDE, (y + 1) * SIDE));
  return { color: rows[SIDE / 2][SIDE / 2], rows };
}

/** The page's colour as the view reads it, seen through a liquid that passes only red. */
export async function pageSeenThrough(css) {
  const holder = document.createElement('div');
  document.body.append(holder);
  holder.append(renderer.domElement);
  holder.style.cssText = css;
  const { color } = await shoot({ isOpen: true, ground: '#000', environment: 0 });
  document.body.append(renderer.domElement);
  return color;
}
