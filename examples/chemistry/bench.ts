import { FluidWorld, type LiquidBody, media, RevolvedVessel } from 'decant';
import { createGlassMaterial, createGlassware, FluidView } from 'decant/three';
import {
  type BufferGeometry,
  LatheGeometry,
  type Material,
  Mesh,
  Path,
  type Scene,
  Vector2,
} from 'three';
import { inMeters } from '../shared/outline.js';
import { createSoftShadow } from '../shared/soft-shadow.js';

/** One piece of apparatus: what can be done with it, and what it has to report. */
export interface Station {
  readonly name: string;
  /** Each resolves to a reading, once there is one to take. */
  readonly actions: Record<string, () => string | Promise<string>>;
  readonly update?: () => void;
}

/** A vessel's wall, each side from the axis to the rim, in metres. */
interface Glassware {
  readonly inside: Vector2[];
  readonly outside: Vector2[];
}

export type Bench = Awaited<ReturnType<typeof createBench>>;

const BEAKER_RADIUS = 0.035;

export const origin = { x: 0, y: 0, z: 0 };
export const blueWater = { ...media.water, color: 0x2f8fe0, colorDepth: 0.02 };
export const inMl = (volume: number) => (volume * 1e6).toFixed(2);
export const inMm = (length: number) => (length * 1e3).toFixed(1);

/** Blows a wall of even thickness round an inside that is drawn in millimetres. */
export function blow(path: Path, wall = 0.0012): Glassware {
  const inside = inMeters(path);
  const outside = inside.map((point, i) => {
    const along = new Vector2().subVectors(inside[i + 1] ?? point, inside[i - 1] ?? point);
    return new Vector2(along.y, -along.x).setLength(wall).add(point);
  });
  const [lip, edge] = [inside.at(-1), outside.at(-1)] as [Vector2, Vector2];
  const crown = new Vector2((lip.x + edge.x) / 2, lip.y + wall / 2);
  return { inside, outside: [...outside, crown] };
}

/** A straight vessel, in millimetres, whose floor meets its wall in a curve of radius `corner`. */
export function straight(radius: number, height: number, corner = 3): Path {
  const floor = new Path().moveTo(0, 0).lineTo(radius - corner + 0.01, 0);
  return floor.quadraticCurveTo(radius, 0, radius, corner).lineTo(radius, height);
}

export async function createBench(scene: Scene) {
  const world = await FluidWorld.create({ floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });
  const view = new FluidView(world);
  scene.add(view);
  // Transmission would blur a capillary's thread of ink away.
  const glass = createGlassMaterial();

  /** Stands on the table unless it is given a height. */
  function addVessel(ware: Glassware, x: number, z: number, y?: number): LiquidBody {
    const wall = [...ware.outside, ...ware.inside.toReversed()];
    const object = new Mesh(new LatheGeometry(wall, 96), glass);
    const { position } = object;
    position.set(x, y ?? 0.0015, z);
    scene.add(object);
    const radius = Math.max(...ware.outside.map((point) => point.x));
    if (y === undefined) scene.add(createSoftShadow(object, radius));
    const shape = new RevolvedVessel(ware.inside);
    const body = world.addBody({ shape, position, wallThickness: 0.0012 });
    view.bind(body, object);
    return body;
  }

  /** The library's own beaker, made smaller. Its spout is to the right. */
  function addBeaker(scale: number, x: number, z: number): LiquidBody {
    const object = createGlassware('beaker');
    object.position.set(x, 0, z);
    object.scale.setScalar(scale);
    scene.add(object, createSoftShadow(object, scale * BEAKER_RADIUS));
    return view.addVessel(object);
  }

  /** Takes away what is on its way from a vessel, which would otherwise land after a refill. */
  function catchStream(source: LiquidBody): void {
    for (const jet of world.jets) if (jet.source === source) world.remove(jet);
    world.removeDrops();
  }

  function addProp(geometry: BufferGeometry, material: Material, x: number, y: number, z: number) {
    const mesh = new Mesh(geometry, material);
    mesh.position.set(x, y, z);
    scene.add(mesh);
    return mesh;
  }

  const timers = new Set<{ due: number; ring: () => void }>();
  /** Resolves after so many seconds of the world's own time. */
  const wait = (seconds: number) =>
    new Promise<void>((ring) => timers.add({ due: world.time + seconds, ring }));

  function update(dt: number): void {
    view.update(dt);
    for (const timer of timers) if (timer.due <= world.time && timers.delete(timer)) timer.ring();
  }

  return { world, view, glass, addVessel, addBeaker, catchStream, addProp, wait, update };
}
