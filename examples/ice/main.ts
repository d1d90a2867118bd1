import { type FloatingBody, FluidError, FluidWorld, media, ml } from 'decant';
import { createGlassware, FluidView, PourControls } from 'decant/three';
import { CapsuleGeometry, Euler, Mesh, MeshStandardMaterial, Quaternion, Vector3 } from 'three';
import { BAR } from '../shared/bar.js';
import { animate } from '../shared/loop.js';
import { createStudio } from '../shared/studio.js';

const CUBE = 0.026;
const MOST_FLOATS = 16;
const aperitif = { ...media.water, name: 'aperitif', color: 0xf59a3a, colorDepth: 0.06 };

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
// There is room above and to the sides for either glass to be tipped into the other.
const { renderer, scene, camera } = createStudio(
  canvas,
  new Vector3(0.008, 0.11, 0),
  0.31,
  0.3,
  BAR,
);

const world = await FluidWorld.create({ floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });
const view = new FluidView(world, { quality: 'traced' });
scene.add(view);
new PourControls(view, camera, canvas);

const left = createGlassware('tumbler').translateX(-0.055);
const right = left.clone().translateX(0.125);
scene.add(left, right);
const glass = view.addVessel(left);
const spare = view.addVessel(right);

function remove(float: FloatingBody): void {
  view.objectOf(float)?.removeFromParent();
  world.remove(float);
}

/** Each thing is let go from a slightly different place over the glass, and differently turned. */
let served = 0;
function nextPose() {
  const oldest = world.floatingBodies.at(-MOST_FLOATS);
  if (oldest) remove(oldest);
  const turn = 2.4 * served++;
  const offset = new Vector3(0.014 * Math.cos(turn), 0.14, 0.014 * Math.sin(turn));
  return {
    position: offset.add(glass.position),
    rotation: new Quaternion().setFromEuler(new Euler(turn, 2 * turn, 0.4)),
  };
}

/** A cube is made in a glass that has room for it, and lifted over the drink to be dropped. */
function dropCube(): void {
  const { position, rotation } = nextPose();
  for (const mould of [spare, glass]) {
    try {
      view.addIce(mould, { count: 1, size: CUBE })[0]?.teleport(position, rotation);
      return;
    } catch (error) {
      // This glass is full of ice.
      if (!(error instanceof FluidError)) throw error;
    }
  }
}

const oliveGeometry = new CapsuleGeometry(0.009, 0.007, 12, 24);
const oliveSkin = new MeshStandardMaterial({ color: 0x7d8a24, roughness: 0.3 });

function addOlive(): void {
  const shape = { type: 'capsule', radius: 0.009, length: 0.007 } as const;
  const olive = world.addFloatingBody({ shape, density: 1100, ...nextPose() });
  const mesh = new Mesh(oliveGeometry, oliveSkin);
  view.add(mesh).bind(olive, mesh);
}

function serve(): void {
  for (const float of world.floatingBodies) remove(float);
  for (const spill of [...world.jets, ...world.puddles]) world.remove(spill);
  world.removeDrops();
  for (const body of world.bodies) body.take(body.volume);
  glass.add({ medium: aperitif, volume: ml(150) });
  view.addIce(glass, { count: 4, size: CUBE });
}

const actions = {
  cube: dropCube,
  olive: addOlive,
  top: () => glass.add({ medium: aperitif, volume: ml(30) }),
  again: serve,
};
for (const [id, action] of Object.entries(actions)) {
  document.getElementById(id)?.addEventListener('click', action);
}
serve();

function show(id: string, volume: number): void {
  const output = document.getElementById(id);
  if (output) output.textContent = (volume / ml(1)).toFixed(0);
}

animate(renderer, scene, camera, (dt) => {
  view.update(dt);
  show('drink', world.accounts.inVessels);
  show(
    'displaced',
    world.floatingBodies.reduce((sum, each) => sum + each.displacedVolume, 0),
  );
});
