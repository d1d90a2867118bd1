import { FluidWorld, type Medium, media, type Solid } from 'decant';
import { FluidView, ParticleDebugView } from 'decant/three';
import { Plane, Raycaster, Vector2, Vector3 } from 'three';
import { animate } from '../shared/loop.js';
import { createStudio } from '../shared/studio.js';
import { createSolid, createTank, tank, tankWalls } from './tank.js';

const SPACING = 0.05;
const BALL_RADIUS = 0.17;
/** A slow machine sees slow motion, not ever longer frames. s. */
const LONGEST_FRAME = 1 / 60;

const liquids: Record<string, Medium> = {
  Water: { ...media.water, color: 0x58bfdc, colorDepth: 0.3, turbidity: 1.5 },
  Milk: media.milk,
  Mercury: media.mercury,
  Syrup: { ...media.honey, viscosity: 60, colorDepth: 0.2, turbidity: 1.5 },
};

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const { renderer, scene, camera } = createStudio(canvas, new Vector3(0, 0.1, 0), 0.62);

// The studio is a table top, so the tank is shown at a sixth of its size.
const world = await FluidWorld.create({ floor: tankWalls, step: 1 / 120 });
const view = new FluidView(world);
view.scale.setScalar(1 / 6);
view.position.y = 0.007;
view.rotation.y = -0.35;
scene.add(view.add(createTank()));

function addSolid(shape: Solid, color: number, position: Vector3, turn = 0) {
  const object = createSolid(shape, color);
  object.position.copy(position);
  object.rotation.y = turn;
  view.add(object);
  return { object, collider: world.addCollider({ shape, position, rotation: object.quaternion }) };
}

const block = { x: 0.24, y: 0.3, z: 0.36 };
addSolid({ type: 'box', size: block }, 0xc9764b, new Vector3(0.15, 0.15, 0.16), 0.3);
addSolid({ type: 'capsule', radius: 0.08, length: 1 }, 0x5d6b70, new Vector3(0.55, 0.3, -0.24));
const ball = addSolid({ type: 'sphere', radius: BALL_RADIUS }, 0xe8b93c, new Vector3(1, 0.17, 0.1));

function release(medium: Medium) {
  const made = world.addParticleFluid({ medium, spacing: SPACING });
  const [left, back] = [-tank.length / 2, -tank.width / 2];
  made.fillBox({ min: { x: left, y: 0, z: back }, max: { x: left + 0.68, y: 0.96, z: -back } });
  return made;
}

let fluid = release(liquids.Water as Medium);
let debug: ParticleDebugView | undefined;
const debugButton = document.getElementById('debug') as HTMLButtonElement;

function showParticles(isShown: boolean): void {
  debug?.dispose();
  debug = isShown ? new ParticleDebugView(view, fluid, { topSpeed: 4 }) : undefined;
  debug?.slice.position.set(0, tank.height / 2, 0.1);
  debug?.slice.scale.set(tank.length, tank.height, 1);
  debugButton.ariaPressed = String(isShown);
}
debugButton.addEventListener('click', () => showParticles(!debug));

for (const [name, medium] of Object.entries(liquids)) {
  const button = document.createElement('button');
  button.textContent = name;
  button.addEventListener('click', () => {
    world.remove(fluid);
    fluid = release(medium);
    showParticles(debug !== undefined);
  });
  document.getElementById('liquids')?.append(button);
}

const aim = ball.object.position.clone();
const ballPlane = new Plane(new Vector3(0, 0, 1), -aim.z);
const lowest = new Vector3(BALL_RADIUS - tank.length / 2, BALL_RADIUS, aim.z);
const highest = new Vector3(-lowest.x, tank.height, aim.z);
canvas.style.touchAction = 'none';
canvas.addEventListener('pointermove', ({ buttons, offsetX, offsetY }) => {
  if (buttons === 0) return;
  const caster = new Raycaster();
  const [x, y] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
  caster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), camera);
  caster.ray.applyMatrix4(view.matrixWorld.clone().invert()).intersectPlane(ballPlane, aim);
  aim.clamp(lowest, highest);
});

animate(renderer, scene, camera, (elapsed) => {
  const dt = Math.min(elapsed, LONGEST_FRAME);
  const { position, quaternion } = ball.object;
  position.add(new Vector3().subVectors(aim, position).clampLength(0, 3 * dt));
  ball.collider.place(position, quaternion);
  view.update(dt);
  const { stuck, reset } = fluid.collisions;
  for (const [id, value] of Object.entries({ count: fluid.count, stuck, reset })) {
    (document.getElementById(id) as HTMLOutputElement).value = String(value);
  }
});
