import { FluidWorld, media, ml, RevolvedVessel } from 'decant';
import { FluidView } from 'decant/three';
import {
  Color,
  DirectionalLight,
  Fog,
  Mesh,
  type MeshStandardMaterial,
  Plane,
  Raycaster,
  Vector2,
  Vector3,
} from 'three';
import { animate } from '../shared/loop.js';
import { createSoftShadow } from '../shared/soft-shadow.js';
import { createStudio } from '../shared/studio.js';
import { createCup, createSpoon, cupInside } from './tableware.js';

const NIGHT = 0x121315;
const CELL_SIZE = 0.0032;

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const { renderer, scene, camera } = createStudio(canvas, new Vector3(0, 0.115, 0), 0.26);

// Steam shows against the dark, lit from behind.
scene.background = new Color(NIGHT);
scene.fog = new Fog(NIGHT, 1.05, 1.5);
scene.environmentIntensity = 0.55;
for (const object of scene.children) {
  if (object instanceof Mesh) (object.material as MeshStandardMaterial).color.set(0x3a281c);
  if (object instanceof DirectionalLight) {
    object.position.set(-1, 0.9, -1.1);
    object.intensity = 2;
  }
}
camera.zoom = 1.35;
camera.updateProjectionMatrix();

const world = await FluidWorld.create();
const view = new FluidView(world);
const [cup, spoon] = [createCup(), createSpoon()];
scene.add(view, cup, spoon, createSoftShadow(cup, 0.06));
const coffee = world.addBody({
  shape: new RevolvedVessel(cupInside),
  wallThickness: 0.003,
  medium: { ...media.water, color: 0x3a1806, colorDepth: 0.006 },
  volume: ml(160),
});

const steam = world.addSmoke({
  cells: [44, 64, 36],
  cellSize: CELL_SIZE,
  origin: { x: -22 * CELL_SIZE, y: 0.05, z: -18 * CELL_SIZE },
  walls: { left: 'open', right: 'open', bottom: 'open', top: 'open', back: 'open', front: 'open' },
  confinement: 4,
  fading: 1,
  cooling: 0.5,
  extinction: 9000,
});
// Vapour condenses in patches that wander over the surface.
const wisps = Array.from({ length: 5 }, () =>
  steam.addSource({ position: cup.position, radius: 0.005, temperature: 318 }),
);

function wander(time: number): void {
  for (const [i, wisp] of wisps.entries()) {
    const angle = 1.26 * i + 0.35 * time + Math.sin(0.9 * time + 2 * i);
    const reach = 0.021 + 0.009 * Math.sin(1.3 * time + 4 * i);
    wisp.position = {
      x: reach * Math.cos(angle),
      y: coffee.level + 0.004,
      z: reach * Math.sin(angle),
    };
    wisp.density = 0.01 * (1 + 0.7 * Math.sin(2.1 * time + 5 * i));
  }
}

spoon.position.set(0.002, 0.135, 0);
spoon.rotation.set(0.25, 0, 0.2);
const bowl = world.addCollider({
  shape: { type: 'box', size: { x: 0.036, y: 0.004, z: 0.024 } },
  position: spoon.position,
  rotation: spoon.quaternion,
});

const aim = spoon.position.clone();
const [lowest, highest] = [new Vector3(-0.12, 0.082, 0), new Vector3(0.12, 0.24, 0)];
const raycaster = new Raycaster();
canvas.addEventListener('pointermove', ({ offsetX, offsetY }) => {
  const [x, y] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
  raycaster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), camera);
  raycaster.ray.intersectPlane(new Plane(new Vector3(0, 0, 1)), aim);
});
addEventListener('keydown', ({ key }) => {
  aim.x += 0.01 * (Number(key === 'ArrowRight') - Number(key === 'ArrowLeft'));
  aim.y += 0.01 * (Number(key === 'ArrowUp') - Number(key === 'ArrowDown'));
});

animate(renderer, scene, camera, (elapsed) => {
  // On a slow machine the steam slows down, and the frames do not.
  const dt = Math.min(elapsed, steam.step);
  const lag = spoon.position.distanceTo(aim.clamp(lowest, highest));
  if (lag > 1e-4) bowl.place(spoon.position.lerp(aim, 1 - Math.exp(-8 * dt)));
  wander(world.time);
  view.update(dt);
});
