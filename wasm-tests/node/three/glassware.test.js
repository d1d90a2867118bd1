import { media, ml } from 'decant';
import { createGlassware, FluidView, glasswareNames } from 'decant/three';
import { rolldown } from 'rolldown';
import { Box3, BoxGeometry, Group, Mesh, Quaternion, Triangle, Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { root } from '../../../scripts/lib/shell.js';
import { expectClean, play } from '../../support/pouring/pours.js';
import { at, table, tipped } from '../../support/shapes.js';
import { catchWarnings, createWorld, expectError, expectWithin } from '../../support/worlds.js';

/**
 * The range in which such pieces are commonly sold: millilitres to the brim, and then the height and
 * the greatest width across the handle or spout, in millimetres.
 */
const IN_SHOPS = {
  tumbler: [250, 400, 80, 105, 75, 95],
  highball: [300, 420, 135, 165, 58, 75],
  pint: [568, 575, 145, 165, 80, 90],
  'wine-glass': [350, 600, 190, 235, 78, 100],
  flute: [150, 240, 200, 250, 50, 72],
  martini: [180, 300, 160, 190, 105, 125],
  coupe: [180, 280, 110, 155, 88, 110],
  shot: [44, 60, 55, 70, 42, 55],
  mug: [300, 400, 90, 105, 75, 90],
  beaker: [275, 340, 94, 96, 70, 80],
  jug: [1400, 1800, 180, 240, 110, 140],
  shaker: [500, 750, 170, 230, 80, 95],
  'wine-bottle': [760, 780, 285, 320, 73, 80],
  'whisky-bottle': [715, 760, 230, 300, 75, 95],
};
const NOT_ROUND = ['mug', 'beaker', 'jug'];
const ROUND = glasswareNames.filter((name) => !NOT_ROUND.includes(name));

async function createView(options) {
  const world = await createWorld({ floor: table });
  const view = new FluidView(world, options);
  // This is the call by which the core searches triangles for a cavity.
  return { world, view, searches: vi.spyOn(view.link.core, 'readVessel') };
}

/** The same triangles, as a file would bring them. */
function asPlainModel({ geometry }) {
  const plain = geometry.clone();
  plain.userData = {};
  return new Mesh(plain);
}

/** The height of the surface, clear of any meniscus, mm. */
function levelOf(body) {
  let [low, high] = [0.03, 0.3];
  if (!body.sample(at(0, low))) low = 0.005;
  while (high - low > 1e-5) {
    const middle = (low + high) / 2;
    if (body.sample(at(0, middle))) low = middle;
    else high = middle;
  }
  return 1000 * low;
}

test('there are fourteen names, and any other is answered with them', () => {
  expect(glasswareNames).toEqual(Object.keys(IN_SHOPS));
  expect(Object.isFrozen(glasswareNames)).toBe(true);
  for (const name of ['goblet', 'Tumbler', 'constructor', undefined, 3]) {
    expectError(
      () => createGlassware(name),
      'invalid-argument',
      /name is .*"tumbler".*"whisky-bottle"/,
    );
  }
});

test('a bundle holds the glassware only if it uses it', async () => {
  async function bundle(name) {
    const source = `export { ${name} } from ${JSON.stringify(`${root}/dist/three/index.js`)};`;
    const page = {
      name: 'page',
      resolveId: (id) => (id === 'page' ? id : null),
      load: (id) => (id === 'page' ? source : null),
    };
    const build = await rolldown({ input: 'page', external: [/^three\b/], plugins: [page] });
    return (await build.generate()).output[0].code;
  }
  expect((await bundle('createGlassware')).includes('whisky-bottle')).toBe(true);
  expect((await bundle('FluidView')).match(/whisky-bottle|attachHandle|sampleOutline/)).toBeNull();
});

describe.each(glasswareNames)('a %s', (name) => {
  test('is new each time, stands on the table, and is the size of a real one', async () => {
    const warnings = catchWarnings();
    const [mesh, other] = [createGlassware(name), createGlassware(name)];
    expect(mesh.name).toBe(name);
    expect(other.geometry.uuid).not.toBe(mesh.geometry.uuid);
    expect(other.material.uuid).not.toBe(mesh.material.uuid);

    const { view, searches } = await createView();
    const body = view.addVessel(mesh);
    const { min, max } = new Box3().setFromBufferAttribute(mesh.geometry.attributes.position);
    expect(min.y).toBe(0);
    expect(min.z).toBeCloseTo(-max.z, 8);
    for (const [i, value] of [body.capacity / ml(1), 1000 * max.y, 2000 * max.z].entries()) {
      expect(value).toBeGreaterThanOrEqual(IN_SHOPS[name][2 * i]);
      expect(value).toBeLessThanOrEqual(IN_SHOPS[name][2 * i + 1]);
    }
    expect([body.mouths.length, body.closed, warnings]).toEqual([1, false, []]);
    expect(searches.mock.calls.length > 0).toBe(NOT_ROUND.includes(name));
  });

  test('is one closed surface that faces outwards, as its normals do', () => {
    const { index, attributes } = createGlassware(name).geometry;
    const { position, normal } = attributes;
    const [edges, triangle, face, own] = [new Set(), new Triangle(), new Vector3(), new Vector3()];
    let [volume, leastAgreement] = [0, 1];
    for (let i = 0; i < index.count; i += 3) {
      const corners = [0, 1, 2].map((k) => index.getX(i + k));
      const { a, b, c } = triangle.setFromAttributeAndIndices(position, ...corners);
      volume += own.crossVectors(b, c).dot(a) / 6;
      triangle.getNormal(face);
      for (const [k, corner] of corners.entries()) {
        edges.add(`${corner} ${corners[(k + 1) % 3]}`);
        leastAgreement = Math.min(
          leastAgreement,
          own.fromBufferAttribute(normal, corner).dot(face),
        );
      }
    }
    // Each edge is run along once in each direction.
    expect(edges.size).toBe(index.count);
    expect([...edges].filter((edge) => !edges.has(edge.split(' ').reverse().join(' ')))).toEqual(
      [],
    );
    // Euler's formula: 2 for a ball, and 0 once it has a handle.
    const euler = new Set(index.array).size - edges.size / 2 + index.count / 3;
    expect(euler).toBe(['mug', 'jug'].includes(name) ? 0 : 2);
    expect(volume).toBeGreaterThan(0);
    // The tracer takes a turn of more than 0.6 rad for a sharp edge, and none of these has one.
    expect(leastAgreement).toBeGreaterThan(Math.cos(0.6));
  });

  test('keeps its drink and three cubes of ice', async () => {
    const { world, view } = await createView();
    const body = view.addVessel(createGlassware(name));
    body.fill = 0.4;
    const cubes = view.addIce(body);
    world.run(2);
    expect(body.fill).toBeCloseTo(0.4, 6);
    expect(cubes.map((cube) => cube.displacedVolume > 0)).toEqual([true, true, true]);
  });

  test('can be cloned, scaled to other units, and given a capacity', async () => {
    const warnings = catchWarnings();
    const mesh = createGlassware(name);
    const { capacity } = (await createView()).view.addVessel(mesh);
    const { view, searches } = await createView({ unitsPerMeter: 100 });
    const [large, measured] = [mesh.clone().translateX(50), mesh.clone().rotateY(1)];
    large.scale.setScalar(200);
    // A mesh of many triangles is simplified, and not quite alike at each size.
    expectWithin(view.addVessel(large).capacity, 8 * capacity, 1e-3);
    expectWithin(view.addVessel(measured, { capacity: ml(100) }).capacity, ml(100), 1e-6);
    expectWithin(measured.scale.y, 100 * Math.cbrt(ml(100) / capacity), 1e-3);
    expect(searches.mock.calls.length > 0).toBe(NOT_ROUND.includes(name));
    expect(warnings).toEqual([]);
  });
});

describe('measures', () => {
  async function levelAt(name, milliliters) {
    const { view } = await createView();
    return levelOf(view.addVessel(createGlassware(name), { volume: ml(milliliters) }));
  }

  test('750 ml of wine leave room for a cork, and 700 ml of whisky reach the neck', async () => {
    // Makers give the fill line as 55 to 70 mm under the top.
    expect(Math.abs(300 - (await levelAt('wine-bottle', 750)) - 62.5)).toBeLessThan(7.5);
    expect(await levelAt('whisky-bottle', 700)).toBeGreaterThan(180);
  });

  test("a beaker's lines are true from 50 to 250 ml", async () => {
    const { min, max } = new Box3().setFromObject(
      createGlassware('beaker').getObjectByName('graduations'),
    );
    // A line is 0.7 mm thick.
    expect(Math.abs((await levelAt('beaker', 50)) - 1000 * min.y - 0.35)).toBeLessThan(0.35);
    expect(Math.abs(1000 * max.y - (await levelAt('beaker', 250)) - 0.35)).toBeLessThan(0.35);
  });
});

describe('the exact profile', () => {
  test.each(ROUND)('of a %s holds what its triangles do', async (name) => {
    const { view } = await createView();
    const mesh = createGlassware(name);
    const found = view.addVessel(asPlainModel(mesh).translateX(1));
    // 96 sides lose 0.07 % of a circle, and the rest allows for the rim and for simplifying.
    expectWithin(found.capacity, view.addVessel(mesh).capacity, 0.005);
  });

  test('is used inside a group, at the height that the glass has there', async () => {
    const { view, searches } = await createView();
    const body = view.addVessel(new Group().add(createGlassware('tumbler').translateY(0.5)));
    expect(body.mouths[0].center.y).toBeCloseTo(0.592, 5);
    expect(searches).not.toHaveBeenCalled();
  });

  // Each gives the model to add, and by how much its capacity should change.
  const changes = {
    'stretched one way': (mesh) => [mesh.scale.set(1.5, 1, 1) && mesh, 1.5],
    'with a scaled geometry': (mesh) => [mesh.geometry.scale(1, 2, 1) && mesh, 2],
    'with edited vertices': (mesh) => {
      const { array } = mesh.geometry.attributes.position;
      array.set(array.map((value) => 1.1 * value));
      return [mesh, 1.1 ** 3];
    },
    'off the axis of its group': (mesh) => [new Group().add(mesh.translateX(0.1)), 1],
    'on a coaster': (mesh) => [
      mesh.add(new Mesh(new BoxGeometry(0.1, 0.004, 0.1)).translateY(-0.003)),
      1,
    ],
  };
  test.each(Object.keys(changes))('gives way to the triangles of a glass %s', async (change) => {
    const { view, searches } = await createView();
    const { capacity } = view.addVessel(createGlassware('tumbler').translateX(1));
    const [model, factor] = changes[change](createGlassware('tumbler'));
    expectWithin(view.addVessel(model).capacity, factor * capacity, 0.005);
    expect(searches).toHaveBeenCalled();
  });

  test('leaves bad options and unlikely sizes to be told of as for any model', async () => {
    const warnings = catchWarnings();
    const { view } = await createView({ unitsPerMeter: 100 });
    for (const [option, value] of Object.entries({ capacity: -1, hollow: 0, interior: null })) {
      const add = () => view.addVessel(createGlassware('shot'), { capacity: 1, [option]: value });
      expectError(add, 'invalid-argument', new RegExp(`^${option} is`));
    }
    view.addVessel(createGlassware('shot'));
    expect(warnings).toEqual([expect.stringContaining('unitsPerMeter')]);
  });
});

describe('the shaker', () => {
  test.each([1, 1.2])('wears its cap while it is closed, at a width of %s', async (width) => {
    const { world, view } = await createView();
    const mesh = createGlassware('shaker').clone().translateY(0.4);
    mesh.scale.x = width;
    const cap = mesh.getObjectByName('cap');
    const shaker = view.addVessel(mesh, { volume: ml(200), lid: 'cap' });
    expect([shaker.closed, cap.visible]).toEqual([true, true]);
    mesh.quaternion.copy(tipped(170));
    view.update(0);
    world.run(1);
    expect(shaker.volume).toBeCloseTo(ml(200), 12);

    shaker.closed = false;
    view.update(0);
    world.run(1);
    expect(cap.visible).toBe(false);
    expect(shaker.volume).toBeLessThan(ml(180));
  });

  test('starts open without the lid option, and strains out its ice', async () => {
    const { world, view } = await createView();
    const mesh = createGlassware('shaker').translateX(-0.2);
    const shaker = view.addVessel(mesh, { volume: ml(150) });
    expect(mesh.getObjectByName('cap').visible).toBe(false);
    const cubes = view.addIce(shaker, { count: 5 });
    const coupe = view.addVessel(createGlassware('coupe'));
    expectClean(await play(world, shaker, shaker.pourInto(coupe, { volume: ml(120) })));
    for (const { position } of cubes) expect(Math.abs(position.x + 0.2)).toBeLessThan(0.04);
  });
});

describe('pouring', () => {
  const SOURCES = ['wine-bottle', 'whisky-bottle', 'jug', 'beaker', 'shaker'];
  const GLASSES = glasswareNames.filter((name) => !name.endsWith('bottle'));

  test.each(SOURCES)('a %s half fills each glass, or gives it 150 ml, cleanly', async (name) => {
    const warnings = catchWarnings();
    const { world, view } = await createView();
    const source = view.addVessel(createGlassware(name).translateX(-0.22), { medium: media.wine });
    for (const glass of GLASSES) {
      source.fill = 0.75;
      const target = view.addVessel(createGlassware(glass));
      const volume = Math.min(target.capacity / 2, ml(150));
      expectClean(await play(world, source, source.pourInto(target, { volume })), glass);
      world.remove(target);
    }
    expect(warnings).toEqual([]);
  });

  test.each(['jug', 'beaker'])('a %s is turned to pour from its spout', async (name) => {
    const { world, view } = await createView();
    const source = view.addVessel(createGlassware(name).translateX(-0.22).rotateY(2.5));
    source.fill = 0.5;
    const pour = source.pourInto(view.addVessel(createGlassware('tumbler')), { volume: ml(80) });
    while (pour.delivered < ml(20)) world.run(0.05);
    const down = new Vector3(0, -1, 0).applyQuaternion(
      new Quaternion().copy(source.rotation).invert(),
    );
    // The spout is on +x. This is the middle fifth of the narrower one.
    expect(Math.abs(Math.atan2(down.z, down.x))).toBeLessThan(0.1);
  });
});
