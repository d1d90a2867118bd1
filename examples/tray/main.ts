import { FluidWorld } from 'decant';
import { createGlassware, FluidView } from 'decant/three';
import { Group, Mesh, MeshStandardMaterial, Vector3 } from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { BAR } from '../shared/bar.js';
import { animate } from '../shared/loop.js';
import { createStudio } from '../shared/studio.js';
import { drinks } from './drinks.js';
import { createWaiter } from './waiter.js';

const SIZE = { x: 0.44, y: 0.01, z: 0.2 };

const element = <Type extends HTMLElement>(id: string) => document.getElementById(id) as Type;
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const [shake, gravity] = [element<HTMLInputElement>('shake'), element<HTMLInputElement>('gravity')];
const { renderer, scene, camera } = createStudio(canvas, new Vector3(0, 0.095, 0), 0.52, 0.32, BAR);
const carry = createWaiter(canvas, camera);

const world = await FluidWorld.create({ floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });
const view = new FluidView(world, { quality: 'traced' });
const tray = new Group();
const board = new Mesh(
  new RoundedBoxGeometry(SIZE.x, SIZE.y, SIZE.z, 3, 0.003),
  new MeshStandardMaterial({ color: 0x9aa39c, roughness: 0.55 }),
);
board.position.y = SIZE.y / 2;
board.castShadow = true;
const top = new Group().translateY(SIZE.y);
scene.add(view, tray.add(board, top));
view.bind(world.addCollider({ shape: { type: 'box', size: SIZE } }), board);

const glasses = drinks.map(({ name, glass, portions, x, z }) => {
  const object = createGlassware(glass);
  object.position.set(x, 0, z);
  top.add(object);
  const body = view.addVessel(object);

  const button = document.createElement('button');
  button.textContent = name;
  button.addEventListener('click', () => {
    shake.valueAsNumber = body.modeFrequencies[0] ?? 0;
  });
  element('notes').append(button);
  return { body, portions };
});

function refill(): void {
  for (const spill of [...world.jets, ...world.puddles]) world.remove(spill);
  world.removeDrops();
  for (const { body, portions } of glasses) {
    body.take(body.volume);
    body.add(portions);
  }
}
element('refill').addEventListener('click', refill);
refill();

animate(renderer, scene, camera, (dt) => {
  world.gravity = { x: 0, y: -gravity.valueAsNumber, z: 0 };
  tray.position.copy(carry(dt, shake.valueAsNumber));
  view.update(dt);
  element('rate').textContent = shake.valueAsNumber.toFixed(2);
  element('pull').textContent = gravity.valueAsNumber.toFixed(2);
});
