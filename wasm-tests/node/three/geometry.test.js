// What the attributes and bounds of drawn geometry mean to an application.
import { media, ml } from 'decant';
import { FluidView } from 'decant/three';
import { Box3, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { at, table } from '../../support/shapes.js';
import { addGlass, createWorld } from '../../support/worlds.js';

const medium = { ...media.water, turbidity: 7, metalness: 0.25, refractiveIndex: 1.5 };

/** An attribute's values at each vertex that is drawn. */
function valuesOf(geometry, name) {
  const { array, itemSize } = geometry.getAttribute(name);
  const vertices = geometry.isInstancedBufferGeometry
    ? Array(geometry.instanceCount).keys()
    : new Set(geometry.index.array.subarray(0, geometry.drawRange.count));
  return [...vertices].map((i) => [...array.subarray(itemSize * i, itemSize * (i + 1))]);
}

/** A stream that parts into drops, which fall in a puddle. */
async function dribble() {
  const world = await createWorld({ floor: table });
  const view = new FluidView(world, { unitsPerMeter: 10 });
  world.addTap({ medium, position: at(2, 0.3), diameter: 0.002, flow: ml(3) });
  world.run(1);
  view.update(0);
  return { world, view, drops: view.getObjectByName('drops') };
}

test('every kind of liquid carries its turbidity, metalness and refractive index', async () => {
  const { world, view, drops } = await dribble();
  const fluid = world.addParticleFluid({ medium, spacing: 0.01 });
  fluid.fillBox({ min: at(1, 0.1, 0), max: at(1.04, 0.14, 0.04) });
  const things = [
    addGlass(world, { medium, volume: ml(50) }),
    world.jets[0],
    world.puddles[0],
    fluid,
  ];
  for (const geometry of [...things.map((thing) => view.geometryOf(thing)), drops.geometry]) {
    const traits = valuesOf(geometry, 'liquidTraits').map((each) => each.slice(0, 3).join());
    expect([...new Set(traits)]).toEqual(['7,0.25,1.5']);
  }
});

test("the fourth trait is loose liquid's thickness in metres", async () => {
  const { world, view } = await dribble();
  const thickest = (thing) =>
    Math.max(...valuesOf(view.geometryOf(thing), 'liquidTraits').map((each) => each[3]));
  const stream = view.geometryOf(world.jets[0]);
  const heights = valuesOf(stream, 'position').map(([, y]) => y);
  const atTap = valuesOf(stream, 'liquidTraits')[heights.indexOf(Math.max(...heights))];
  // It has barely narrowed at its first ring.
  expect(atTap[3]).toBeCloseTo(0.002, 4);
  const puddle = world.puddles.reduce((a, b) => (a.volume > b.volume ? a : b));
  // Its top lies between its mean depth, for a flat disc, and twice that, for a dome.
  expect(thickest(puddle)).toBeGreaterThanOrEqual(puddle.depth);
  expect(thickest(puddle)).toBeLessThanOrEqual(2 * puddle.depth);
  expect(thickest(addGlass(world, { volume: ml(50) }))).toBe(0);
});

test("a body's vertices carry the heights at which their layer ends", async () => {
  const world = await createWorld();
  const flat = (each) => ({ ...each, surfaceTension: 0 });
  const glass = addGlass(world, { medium: flat(media.water), volume: ml(100) });
  glass.add({ medium: flat(media.oliveOil), volume: ml(50) });
  const spans = valuesOf(new FluidView(world).geometryOf(glass), 'liquidLayer');
  const [water, oil] = [100, 150].map((volume) => ml(volume) / (Math.PI * 0.03 ** 2));
  // The drawn facets hold a fraction of a percent less than the cylinder.
  const isAt = (height, expected) => Math.abs(height / expected - 1) < 0.01;
  const inOil = spans.filter(([bottom, top]) => isAt(bottom, water) && isAt(top, oil));
  const inWater = spans.filter(([bottom, top]) => bottom <= 0 && isAt(top, water));
  expect(Math.min(inOil.length, inWater.length)).toBeGreaterThan(0);
  expect(inOil.length + inWater.length).toBe(spans.length);
});

test('the vertices of drops and smoke lie within what is drawn, as Box3 and exporters assume', async () => {
  const { world, view, drops } = await dribble();
  const smoke = world.addSmoke({ cells: [8, 8, 8], cellSize: 0.01, origin: at(1, 1, 1) });
  view.update(0);
  const grid = new Box3(new Vector3(10, 10, 10), new Vector3(10.8, 10.8, 10.8));
  const measure = (object) => new Box3().setFromObject(object, true);
  expect(grid.containsBox(measure(view.getObjectByName(`smoke ${smoke.id}`)))).toBe(true);
  expect(new Box3().setFromObject(drops).containsBox(measure(drops))).toBe(true);
  expect(measure(drops).min.x).toBeGreaterThan(15);
});

test("a moving glass's tint is sent again only when it changes, and is always right", async () => {
  const world = await createWorld();
  const view = new FluidView(world);
  const body = addGlass(world, { medium, volume: ml(100) });
  const geometry = view.geometryOf(body);
  const turbidities = () => [...new Set(valuesOf(geometry, 'liquidTraits').map(([each]) => each))];
  const sway = (frames) => {
    for (let i = 0; i < frames; i++) {
      body.place(at(0.003 * Math.sin(15 * world.time), 0));
      view.update(1 / 60);
      expect(turbidities()).toHaveLength(1);
    }
  };
  sway(20);
  const { version } = geometry.getAttribute('liquidTint');
  sway(20);
  expect(geometry.getAttribute('liquidTint').version - version).toBeLessThan(5);
  expect(turbidities()).toEqual([7]);

  body.add({ medium: { ...medium, turbidity: 21 }, volume: ml(100) });
  sway(2);
  expect(turbidities()).toEqual([14]);
});
