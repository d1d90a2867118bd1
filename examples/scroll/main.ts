import { FluidWorld, media, ml } from 'decant';
import { createGlassware, FluidView } from 'decant/three';
import { MathUtils, Vector3 } from 'three';
import { BAR } from '../shared/bar.js';
import { addNavigation } from '../shared/navigation.js';
import { createStudio } from '../shared/studio.js';

const [WIDE, CLOSE] = [new Vector3(-0.03, 0.125, 0), new Vector3(0.07, 0.065, 0)];
const CLOSEST_ZOOM = 2;

const timed = addNavigation();
const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const { renderer, scene, camera } = createStudio(canvas, WIDE, 0.38, 0.33, BAR);
const world = await FluidWorld.create({ floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });
const view = new FluidView(world, { quality: 'traced' });
const bottleMesh = createGlassware('whisky-bottle').translateX(-0.09);
const glassMesh = createGlassware('tumbler').translateX(0.085);
scene.add(view, bottleMesh, glassMesh);

const bottle = view.addVessel(bottleMesh, { medium: media.whisky, volume: ml(480) });
const glass = view.addVessel(glassMesh);
view.addIce(glass, { count: 3, size: 0.028 });
world.run(1);
bottle.pourInto(glass, { volume: ml(120), flow: ml(45) });
const clip = world.record({ duration: 20, until: () => !bottle.pour });

function show(id: string, text: string): void {
  (document.getElementById(id) as HTMLOutputElement).value = text;
}
show('size', (clip.byteLength / 1e6).toFixed(1));

function frame(): void {
  const progress = scrollY / (document.documentElement.scrollHeight - innerHeight);
  const time = MathUtils.clamp(progress, 0, 1) * clip.duration;
  timed(() => {
    if (time !== clip.time) clip.seek(time);
    view.update(0);
  });
  // The camera is no part of the world, so it follows the scrolling by itself.
  const nearness = MathUtils.smootherstep(progress, 0.15, 0.65);
  camera.lookAt(new Vector3().lerpVectors(WIDE, CLOSE, nearness));
  camera.zoom = CLOSEST_ZOOM ** nearness;
  camera.updateProjectionMatrix();
  show('poured', (glass.volume / ml(1)).toFixed(0));
  renderer.render(scene, camera);
  if (view.sleeping) renderer.setAnimationLoop(null);
}

const start = () => renderer.setAnimationLoop(frame);
for (const type of ['scroll', 'resize']) addEventListener(type, start);
canvas.addEventListener('webglcontextrestored', start);
start();
