import { FluidError, FluidWorld, type LiquidBody, media, ml } from 'decant';
import {
  CavityHelper,
  createGlassMaterial,
  createGlassware,
  FluidView,
  PourControls,
} from 'decant/three';
import { Box3, Group, Mesh, type Object3D, Texture, Vector3 } from 'three';
import { KITCHEN } from '../shared/kitchen.js';
import { animate } from '../shared/loop.js';
import { createStudio } from '../shared/studio.js';
import { type Choices, describeVessel, explainFailure } from './advice.js';
import { FileProblem, filesOf, readModel } from './files.js';
import { PartMenus } from './parts.js';
import { createTwistedGlass } from './twisted-glass.js';

const TEA = { ...media.water, name: 'tea', color: 0xb5500c, colorDepth: 0.05 };
/** Any model is stood on the table at this size, m, whatever its units. */
const SIZE = 0.16;

const element = <Type extends HTMLElement = HTMLInputElement>(id: string) =>
  document.getElementById(id) as Type;
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const { renderer, scene, camera } = createStudio(
  canvas,
  new Vector3(-0.02, 0.09, 0),
  0.44,
  0.4,
  KITCHEN,
);

const world = await FluidWorld.create({ floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });
const view = new FluidView(world, { quality: 'traced' });
scene.add(view);
new PourControls(view, camera, canvas);

const clearGlass = createGlassMaterial();
const glassObject = new Mesh(createTwistedGlass(), clearGlass);
glassObject.position.x = 0.1;
scene.add(glassObject);
const glass = view.addVessel(glassObject);
let helpers = [new CavityHelper(view, glass)];

const stand = new Group();
scene.add(stand);
let parts: PartMenus;
let source: LiquidBody | undefined;
/** Of the box round the model on the stand, m³. */
let bulk = 0;

const choices = (): Choices => ({
  isHollow: element('hollow').checked,
  hasMenus: parts.hasMenus,
  hasWall: parts.hasWall,
});

function clearStand(): void {
  stand.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    const materials = [node.userData.ownMaterial].flat();
    const textures = materials.flatMap(Object.values).filter((each) => each instanceof Texture);
    for (const each of [node.geometry, ...materials, ...textures]) each.dispose();
  });
  stand.clear();
}

function show(model: Object3D): void {
  const box = new Box3().setFromObject(model);
  const size = box.getSize(new Vector3());
  const scale = SIZE / Math.max(...size);
  bulk = size.x * size.y * size.z * scale ** 3;
  const fitted = new Group().add(model);
  fitted.scale.setScalar(scale);
  box.getCenter(fitted.position).setY(box.min.y).multiplyScalar(-scale);
  clearStand();
  stand.add(fitted);
  model.traverse((node) => {
    if (!(node instanceof Mesh)) return;
    node.userData.ownMaterial = node.material;
    node.castShadow = true;
  });
  parts = new PartMenus(model, element('parts'));
  element('hollow').checked = element('open').checked = false;
  refill();
}

function refill(): void {
  for (const thing of [world.jets, world.puddles, source ?? []].flat()) world.remove(thing);
  world.removeDrops();
  glass.take(glass.volume);
  helpers[1]?.dispose();
  helpers = helpers.slice(0, 1);
  source = undefined;
  stand.position.set(-0.11, 0, 0);
  stand.quaternion.identity();
  stand.traverse((node) => {
    node.visible = true;
  });
  try {
    source = view.addVessel(stand, {
      lid: parts.nodes('lid'),
      ignore: parts.nodes('ignore'),
      hollow: element('hollow').checked,
    });
    source.add({ medium: TEA, volume: 0.7 * source.capacity });
    helpers.push(new CavityHelper(view, source));
  } catch (error) {
    if (!(error instanceof FluidError)) throw error;
    element('status').textContent = explainFailure(error, choices());
  }
  // A body starts closed if a part covers its mouth, whatever that part's menu says.
  element('open').disabled = !source?.closed;
  applySwitches();
}

function applySwitches(): void {
  for (const helper of helpers) helper.visible = element('cavity').checked;
  const lids = parts.nodes('lid');
  const isOn = !element('open').checked;
  for (const node of lids) node.visible = isOn;
  for (const node of parts.nodes('ignore')) node.visible = false;
  stand.traverse((node) => {
    const isGlass = element('clear').checked && !lids.includes(node);
    if (node instanceof Mesh) node.material = isGlass ? clearGlass : node.userData.ownMaterial;
  });
  if (!source) return;
  source.closed = isOn && !element('open').disabled;
  element('status').textContent = describeVessel(source, bulk, choices());
}

/** Of two models that are being read, the one that was chosen last is shown. */
let latest: unknown;

async function open(chosen: File[] | Promise<File[]>): Promise<void> {
  latest = chosen;
  try {
    const { model, missingTextures } = await readModel(await chosen);
    if (latest !== chosen) return;
    show(model);
    if (missingTextures.length > 0) {
      element('status').append(` It is shown without ${missingTextures.join(', ')}.`);
    }
  } catch (error) {
    if (!(error instanceof FileProblem)) throw error;
    if (latest === chosen) element('status').textContent = error.message;
  }
}

element('file').addEventListener('change', () => {
  const files = [...(element('file').files ?? [])];
  // Or picking the same file again, once it has been mended, would be no change.
  element('file').value = '';
  if (files.length > 0) open(files);
});
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  if (event.dataTransfer) open(filesOf(event.dataTransfer));
});
element('refill').addEventListener('click', refill);
for (const id of ['hollow', 'parts']) element(id).addEventListener('change', refill);
for (const id of ['cavity', 'clear', 'open']) element(id).addEventListener('change', applySwitches);
show(createGlassware('jug'));

animate(renderer, scene, camera, (dt) => {
  view.update(dt);
  element('glass').textContent = (glass.volume / ml(1)).toFixed(0);
});
