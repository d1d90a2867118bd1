import RAPIER from '@dimforge/rapier3d-compat';
import { type BuoyancyVolume, FluidWorld } from 'decant';
import { FluidView } from 'decant/three';
import {
  DirectionalLight,
  NeutralToneMapping,
  type Object3D,
  PerspectiveCamera,
  PMREMGenerator,
  Scene,
  Vector3,
  WebGLRenderer,
} from 'three';
import { animate } from '../shared/loop.js';
import { createBoat, createBuoy, createCrate } from './models.js';
import { createSea, sun } from './sea.js';

const STEP = 1 / 60;
const MOST_CRATES = 8;
const UP = new Vector3(0, 1, 0);

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const swell = document.getElementById('swell') as HTMLInputElement;
const renderer = new WebGLRenderer({ canvas, antialias: true });
renderer.toneMapping = NeutralToneMapping;
renderer.shadowMap.enabled = true;
const sea = createSea();
const scene = new Scene().add(sea.sky);
scene.environment = new PMREMGenerator(renderer).fromScene(scene, 0, 1, 4000).texture;
const light = new DirectionalLight(0xfff1dc, 2.6);
light.castShadow = true;
light.shadow.normalBias = 0.05;
scene.add(sea.water, light, light.target);

const camera = new PerspectiveCamera(32, 1, 1, 5000);
function fit(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
  renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
  camera.aspect = canvas.clientWidth / canvas.clientHeight;
  camera.zoom = Math.min(1, camera.aspect / 1.2);
  camera.updateProjectionMatrix();
}
addEventListener('resize', fit);
fit();

const [world] = await Promise.all([FluidWorld.create(), RAPIER.init()]);
const physics = new RAPIER.World(world.gravity);
physics.timestep = STEP;

/** Rapier owns these. Decant is only asked for their lift. */
interface Afloat {
  readonly hull: BuoyancyVolume;
  readonly body: RAPIER.RigidBody;
  readonly object: Object3D;
  under: number;
}
const afloat: Afloat[] = [];

function launch(hull: BuoyancyVolume, object: Object3D, { x, y, z }: Vector3): Afloat {
  const body = physics.createRigidBody(RAPIER.RigidBodyDesc.dynamic().setTranslation(x, y, z));
  const box = RAPIER.ColliderDesc.cuboid(hull.size.x / 2, hull.size.y / 2, hull.size.z / 2);
  physics.createCollider(box.setMass(hull.mass), body);
  scene.add(object);
  const launched = { hull, body, object, under: 0 };
  afloat.push(launched);
  return launched;
}

const [force, torque] = [new Vector3(), new Vector3()];
function buoyUp(each: Afloat): void {
  const { hull, body } = each;
  each.under = hull.computeForces(
    body.translation(),
    body.rotation(),
    sea.heightAt,
    0,
    force,
    torque,
  );
  body.resetForces(false);
  body.resetTorques(false);
  body.addForce(force, true);
  body.addTorque(torque, true);
  // The lift has no drag in it, so the share that is under water sets Rapier's own.
  body.setLinearDamping(3.5 * each.under);
  body.setAngularDamping(3 * each.under);
}

const boatHull = world.addBuoyancyVolume({
  size: { x: 6.4, y: 1.4, z: 2.4 },
  mass: 3500,
  submergedFraction: 0.35,
});
const boat = launch(boatHull, createBoat(), new Vector3(0, boatHull.restY(0), 0));

// The buoy is a float of Decant's own, and the view moves its object.
const view = new FluidView(world);
const buoyHull = world.addBuoyancyVolume({ size: { x: 1.2, y: 0.6, z: 1.2 }, mass: 400 });
const buoy = world.addFloatingBody({ shape: buoyHull, position: { x: 3, y: 0, z: -11 } });
const buoyObject = createBuoy();
scene.add(view, buoyObject);
view.bind(buoy, buoyObject);

const crateSize = new Vector3(0.9, 0.5, 0.7);
const crateHull = world.addBuoyancyVolume({ size: crateSize, mass: 130, submergedFraction: 0.4 });
let dropped = 0;
document.getElementById('crate')?.addEventListener('click', () => {
  const from = new Vector3(3 * Math.sin(2.4 * dropped++), 4, 3).add(boat.object.position);
  const oldest = afloat.length > MOST_CRATES ? afloat[1 + (dropped % MOST_CRATES)] : undefined;
  const { body } = oldest ?? launch(crateHull, createCrate(crateSize), from);
  body.setTranslation(from, true);
  body.setAngvel({ x: 2, y: 1, z: 1 }, true);
});
document.getElementById('heel')?.addEventListener('click', () => {
  boat.body.setAngvel(new Vector3(2.2, 0, 0).applyQuaternion(boat.object.quaternion), true);
});

function show(id: string, value: number): void {
  const output = document.getElementById(id);
  if (output) output.textContent = value.toFixed(0);
}

function follow({ position, quaternion }: Object3D): void {
  const bow = new Vector3(1, 0, 0).applyQuaternion(quaternion).setY(0).normalize();
  sea.uniforms.hull.value.set(position.x, position.z, bow.x, bow.z);
  sea.water.position.set(position.x, 0, position.z);
  light.target.position.copy(position);
  light.position.copy(position).addScaledVector(sun, 20);
  camera.position.set(position.x + 8, 3.4, position.z + 14);
  camera.lookAt(position.x, 1.3, position.z);
  show('angle', (UP.clone().applyQuaternion(quaternion).angleTo(UP) * 180) / Math.PI);
}

let owed = 0;
animate(renderer, scene, camera, (dt) => {
  sea.uniforms.swell.value += (swell.valueAsNumber - sea.uniforms.swell.value) * Math.min(dt, 1);
  // The nearest whole number of steps, so that a frame of about one step always takes one.
  for (owed += Math.min(dt, 0.1); owed > STEP / 2; owed -= STEP) {
    afloat.forEach(buoyUp);
    physics.step();
    buoy.setWater(0, sea.heightAt);
    view.update(STEP);
    sea.uniforms.time.value += STEP;
  }
  for (const { body, object } of afloat) {
    const { x, y, z, w } = body.rotation();
    object.position.copy(body.translation());
    object.quaternion.set(x, y, z, w);
  }
  follow(boat.object);
  show('under', 100 * boat.under);
});
