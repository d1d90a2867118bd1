// Runs in a page: draws small scenes at the traced quality, and reads them back in linear light.
import { FluidWorld, media, RevolvedVessel } from 'decant';
import { FluidView } from 'decant/three';
import * as THREE from 'three';
import { addEverySolver, playEverySolver } from '../support/every-solver.js';

const SIDE = 64;
const renderer = new THREE.WebGLRenderer({ alpha: true });
renderer.setSize(SIDE, SIDE);
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);
const target = new THREE.WebGLRenderTarget(SIDE, SIDE, { type: THREE.HalfFloatType });

const points = (...pairs) => pairs.map(([x, y]) => new THREE.Vector2(x, y));
const unlit = (options) => new THREE.MeshBasicMaterial({ side: THREE.DoubleSide, ...options });
const sheet = (side, material) => new THREE.Mesh(new THREE.PlaneGeometry(side, side), material);

/** A wall 0.4 m wide that goes from green at its left to red at its right, so a colour tells an x. */
function createRamp() {
  const ramp = sheet(0.4, unlit({ vertexColors: true }));
  const colors = [0, 1, 0, 1, 0, 0, 0, 1, 0, 1, 0, 0];
  ramp.geometry.setAttribute('color', new THREE.Float32BufferAttribute(colors, 3));
  return ramp;
}

const PROPS = {
  ramp: ({ z, turn = 0 }) => createRamp().translateZ(z).rotateZ(turn),
  wall: ({ z, color }) => sheet(2, unlit({ color })).translateZ(z),
  floor: ({ y, color }) =>
    sheet(2, unlit({ color }))
      .translateY(y)
      .rotateX(-Math.PI / 2),
  screen: ({ z }) => sheet(0.5, new THREE.MeshLambertMaterial()).translateZ(z),
  sun: () =>
    Object.assign(new THREE.DirectionalLight(0xffffff, Math.PI), { castShadow: true })
      .translateY(-1)
      .translateZ(1),
  straw: ({ x }) =>
    new THREE.Mesh(new THREE.CylinderGeometry(0.002, 0.002, 0.14), unlit({ color: 'red' }))
      .translateX(x)
      .translateY(0.08),
};

/** An upright tube of glass 0.1 m tall, with a floor, filled to `level`. Lengths are in metres. */
function addGlass(view, scene, options) {
  const {
    inner = 0.03,
    outer = 0.033,
    level = 0.08,
    sides = 48,
    z = 0,
    medium,
    glass,
    label,
  } = options;
  const inside = points([0, 0.005], [inner, 0.005], [inner, 0.1]);
  const profile = [...points([0, 0], [outer, 0], [outer, 0.1]), ...inside.toReversed()];
  const material = new THREE.MeshPhysicalMaterial({
    transmission: 1,
    roughness: 0,
    flatShading: sides < 12,
    ...glass,
  });
  const mesh = new THREE.Mesh(new THREE.LatheGeometry(profile, sides, Math.PI / sides), material);
  if (label) {
    const band = new THREE.CylinderGeometry(outer + 3e-4, outer + 3e-4, 0.04, 16, 1, true, 2, 2.3);
    mesh.add(new THREE.Mesh(band, unlit({ color: label })).translateY(0.04));
  }
  scene.add(mesh.translateZ(z));
  const body =
    sides < 12 ? view.addVessel(mesh) : view.world.addBody({ shape: new RevolvedVessel(inside) });
  view.bind(body, mesh);
  const clear = { ...media.water, color: 0xffffff, surfaceTension: 0, refractiveIndex: 1.34 };
  const volume = (body.capacity * (level - 0.005)) / 0.095;
  if (volume > 0) body.add({ medium: { ...clear, ...medium }, volume });
  return { body, mesh };
}

async function stage({
  glasses = [{}],
  props = {},
  width = 0.08,
  eye = [0, 0.05, 0.5],
  at = [0, 0.05, 0],
  adaptive = false,
  quality = 'traced',
  floor,
}) {
  const world = await FluidWorld.create({ threads: 1, floor });
  const view = new FluidView(world, { quality, adaptive });
  const scene = new THREE.Scene().add(view);
  for (const [name, options] of Object.entries(props)) scene.add(PROPS[name](options));
  const camera = new THREE.OrthographicCamera(
    -width / 2,
    width / 2,
    width / 2,
    -width / 2,
    0.001,
    3,
  );
  camera.position.set(...eye);
  camera.lookAt(...at);
  const [first] = glasses.map((options) => addGlass(view, scene, options));
  view.update(0);

  /** Rows from the bottom, each of [red, green, blue]. */
  const read = () => {
    renderer.setRenderTarget(target);
    renderer.setClearColor(0, 1);
    renderer.render(scene, camera);
    const halves = new Uint16Array(4 * SIDE * SIDE);
    renderer.readRenderTargetPixels(target, 0, 0, SIDE, SIDE, halves);
    const pixel = (i) => [...halves.subarray(4 * i, 4 * i + 3)].map(THREE.DataUtils.fromHalfFloat);
    return Array.from({ length: SIDE }, (_, y) =>
      Array.from({ length: SIDE }, (_, x) => pixel(y * SIDE + x)),
    );
  };
  return { world, view, scene, camera, read, ...first };
}

// Views are left undisposed, or the next would have to compile its programs again.
export async function shoot(options) {
  return (await stage(options)).read();
}

/** A cube of ice on the floor of a dry glass, turned so that it is a prism. */
export async function shootIce(options) {
  const { world, view, body, read } = await stage(options);
  const without = read();
  const [cube] = view.addIce(body, { count: 1, size: 0.03 });
  view.update(0);
  const withIce = read();
  world.remove(cube);
  view.update(0);
  return { without, withIce, after: read() };
}

/** A dry white cup that stands in the drink. */
export async function shootCup(options) {
  const { view, scene, read } = await stage(options);
  const profile = points(
    [0, 0],
    [0.015, 0],
    [0.015, 0.06],
    [0.013, 0.06],
    [0.013, 0.002],
    [0, 0.002],
  );
  const cup = new THREE.Mesh(new THREE.LatheGeometry(profile, 32), unlit({ color: 'white' }));
  scene.add(cup.translateY(0.035));
  view.addVessel(cup);
  view.update(1 / 60);
  return read();
}

export async function shootStream(options) {
  const { world, view, read } = await stage({ ...options, glasses: [] });
  // It is thick enough to be laminar, since a turbulent stream is lumpy.
  const medium = { ...media.water, color: 0xffffff, viscosity: 0.2 };
  world.addTap({ position: { x: 0, y: 0.12, z: 0 }, medium, flow: 2e-4, diameter: 0.016 });
  for (let frame = 0; frame < 20; frame++) view.update(1 / 60);
  return read();
}

/** Just after the level has been lowered, and 15 s later. */
export async function shootDraining(options) {
  const { view, body, read } = await stage(options);
  read();
  body.take(0.7 * body.volume);
  view.update(0);
  read();
  view.update(0.1);
  const wet = read();
  for (let i = 0; i < 150; i++) view.update(0.1);
  return { wet, dry: read() };
}

/** The middle of the canvas, as a visitor sees it on a page of a colour. sRGB, from 0 to 255. */
export async function shootOnPage(options, color) {
  const { scene, camera } = await stage(options);
  document.body.style.background = color;
  renderer.setRenderTarget(null);
  renderer.setClearColor(0, 0);
  renderer.render(scene, camera);
  const page = new OffscreenCanvas(SIDE, SIDE).getContext('2d');
  page.fillStyle = color;
  page.fillRect(0, 0, SIDE, SIDE);
  page.drawImage(renderer.domElement, 0, 0);
  return [...page.getImageData(SIDE / 2, SIDE / 2, 1, 1).data.slice(0, 3)];
}

/** What the application has of its own, at each point of a view's life. */
export async function liveAndDie(options) {
  const { view, scene, body, mesh, read } = await stage(options);
  const { material } = mesh;
  const state = () => ({
    hasOwnMaterial: mesh.material === material,
    children: scene.children.filter((child) => child !== view).length,
    autoClear: renderer.autoClear,
    shadows: renderer.shadowMap.autoUpdate,
  });
  const states = [state()];
  const { textures } = renderer.info.memory;
  read();
  states.push(state());
  view.removeFromParent();
  let renderings = 0;
  mesh.onBeforeRender = () => renderings++;
  read();
  const isOwnWhenAway = renderings > 0;
  scene.add(view);
  view.unbind(body);
  view.update(0);
  read();
  states.push(state());
  view.dispose();
  const isHooked = Object.hasOwn(scene, 'onBeforeRender');
  return {
    states,
    isHooked,
    isOwnWhenAway,
    texturesLeft: renderer.info.memory.textures - textures,
  };
}

/** How many times the scene is rendered for each frame, as a prop is moved and all then rests. */
export async function countRenderings(options) {
  const { view, scene, read } = await stage({ ...options, adaptive: true });
  // Frames take no time, as on a fast device.
  performance.now = () => 0;
  for (let i = 0; i < 100 && !view.sleeping; i++) view.update(0.1);
  let count = 0;
  scene.onBeforeRender = () => count++;
  const frame = () => {
    count = 0;
    view.update(1 / 60);
    read();
    return { renderings: count, sleeping: view.sleeping };
  };
  for (let i = 0; i < 4; i++) frame();
  const still = frame();
  scene.children[1].position.x += 0.01;
  const afterMove = Array.from({ length: 12 }, frame);
  delete performance.now;
  return { still, afterMove };
}

/** The renderings of a frame of a stream and its drops: once it has been paused, and then not. */
export async function countPausedRenderings(options) {
  const { world, view, scene, read } = await stage({ ...options, glasses: [] });
  world.addTap({ position: { x: 0, y: 0.09, z: 0 }, flow: 2e-6, diameter: 0.002 });
  for (let frame = 0; frame < 20; frame++) view.update(1 / 60);
  read();
  return [0, 1 / 60].map((dt) => {
    let count = 0;
    scene.onBeforeRender = () => count++;
    view.update(dt);
    read();
    return count;
  });
}

/** Pictures of the pours, the floats and each bulk solver, and whether taking them changed the world. */
export async function shootEverySolver(options) {
  const floor = [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }];
  const { world, view, camera, read } = await stage({ ...options, glasses: [], floor });
  addEverySolver(world, 5);
  playEverySolver(world, 20);
  view.update(0);
  const before = world.snapshot().join();
  const pictures = [-0.15, 0.3, 2.05, 4.05, 6.03].map((x) => {
    camera.position.x = x;
    const drawn = read();
    view.visible = false;
    const bare = read();
    view.visible = true;
    return { drawn, bare };
  });
  return { pictures, isUnchanged: world.snapshot().join() === before };
}

export async function shootWithoutFloats(options) {
  const { scene, camera } = await stage(options);
  const plain = new THREE.WebGLRenderer();
  plain.setSize(8, 8);
  plain.extensions.has = () => false;
  let renderings = 0;
  scene.onBeforeRender = () => renderings++;
  for (let i = 0; i < 2; i++) plain.render(scene, camera);
  return renderings;
}
