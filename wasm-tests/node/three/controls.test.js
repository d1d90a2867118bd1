import { ml } from 'decant';
import { EdgesGeometry, LineSegments, Mesh, SphereGeometry, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { bar } from '../../support/pouring/controls.js';
import { at, bottle, cylinder, profile, random } from '../../support/shapes.js';

const beaker = cylinder(0.035, 0.11);
const coupe = profile([0, 0.08], [0.03, 0.09], [0.05, 0.13]);

test.each([
  ['a bottle into a tumbler', {}, 0.6],
  ['from the right, in centimetres', { side: -1, units: 100 }, 0.6],
  ['with a flick of the mouse', {}, 0.05],
  ['a nearly full bottle into a coupe', { fill: 0.95, to: coupe }, 1],
  ['the last of a bottle', { fill: 0.08 }, 0.6],
  ['into a narrow flute', { to: cylinder(0.022, 0.18) }, 0.6],
  ['a beaker into a tumbler', { from: beaker }, 0.6],
])(
  'dragging pours %s without a spill, and letting go puts it back',
  async (_, options, seconds) => {
    const { world, source, glass, canvas, controls, play, drag } = await bar(options);
    const home = source.position;
    drag(glass.position.x, 0.12, seconds);
    expect(controls.body).toBe(source);
    for (let i = 0; i < 100 && glass.volume < ml(30); i++) play(0.1);
    canvas.send('pointerup');
    play(5);
    expect(glass.volume).toBeGreaterThan(ml(30));
    expect(world.accounts.inPuddles).toBe(0);
    expect(new Vector3().copy(source.position).distanceTo(home)).toBeLessThan(1e-9);
    world.run(60); // Its waves die.
    expect([controls.body, source.sleeping]).toEqual([null, true]);
  },
);

test('no drag, however fast or full, spills on its way to the glass or back', async () => {
  const next = random(4);
  for (let trial = 0; trial < 12; trial++) {
    const to = cylinder(0.025 + 0.02 * next(), 0.1 + 0.07 * next());
    const { world, glass, canvas, play, drag } = await bar({ to, fill: 0.1 + 0.8 * next() });
    drag(glass.position.x, 0.3 * next(), 0.05 + next());
    play(1 + 2 * next());
    canvas.send('pointerup');
    play(3);
    expect(world.accounts.inPuddles, `trial ${trial}`).toBe(0);
  }
});

test('a vessel that is let go in the open is set down there', async () => {
  const { source, canvas, play, drag } = await bar();
  drag(-0.3, 0.2, 0.5);
  play(1);
  expect(source.position.y).toBeGreaterThan(0.1);
  canvas.send('pointerup');
  play(3);
  expect(source.position.x).toBeLessThan(-0.28);
  expect(source.position.y).toBeCloseTo(0, 9);
});

test('the keyboard picks up the fullest vessel, carries it and pours', async () => {
  const { source, glass, canvas, controls, play } = await bar();
  const events = [];
  for (const type of ['grab', 'release'])
    controls.addEventListener(type, ({ body }) => events.push([type, body]));
  expect(canvas.send('keydown', { key: 'ArrowRight' }).defaultPrevented).toBe(false);
  canvas.send('keydown', { key: ' ' });
  for (let press = 0; press < 16; press++) canvas.send('keydown', { key: 'ArrowRight' });
  play(3);
  canvas.send('keydown', { key: 'Escape' });
  expect(glass.volume).toBeGreaterThan(ml(20));
  expect(events).toEqual([
    ['grab', source],
    ['release', source],
  ]);
});

test('the wheel tips a held vessel anywhere, and never through the table', async () => {
  const { world, source, canvas, play, drag } = await bar();
  drag(-0.2, 0.05, 0.2);
  canvas.send('wheel', { deltaY: -2200, deltaMode: 0 });
  play(3, () => {
    const mouth = new Vector3(0, 0.24, 0).applyQuaternion(source.rotation).add(source.position);
    expect(Math.min(mouth.y, source.position.y)).toBeGreaterThanOrEqual(-1e-9);
  });
  expect(world.accounts.inPuddles).toBeGreaterThan(ml(50));
});

test('a touch beside the vessels is left to the page, and so is all once disposed', async () => {
  const { source, canvas, controls, point } = await bar();
  point('pointerdown', at(0, 0.3));
  expect(canvas.send('touchstart').defaultPrevented).toBe(false);
  point('pointerdown', at(source.position.x, 0.05));
  expect(canvas.send('touchstart').defaultPrevented).toBe(true);
  controls.dispose();
  point('pointerdown', at(source.position.x, 0.05));
  expect(controls.body).toBeNull();
});

test('a body that is removed in the hand is let go', async () => {
  const { world, source, controls, play, drag } = await bar();
  drag(0, 0.1, 0.2);
  world.remove(source);
  play(0.1);
  expect(controls.body).toBeNull();
});

test('N chooses the vessel that Space picks up, and hidden ones are passed over', async () => {
  const { view, source, glass, controls, add, play, press } = await bar();
  view.objectOf(add(cylinder(), 0)).visible = false;
  add(cylinder(), 5);
  play(0.1);
  expect(controls.selected).toBe(source);
  press('n');
  expect([controls.selected, controls.body]).toEqual([glass, null]);
  press(' ');
  expect(controls.body).toBe(glass);
  press(' ');
  expect([controls.selected, controls.body]).toEqual([glass, null]);
  press('N');
  expect(controls.selected).toBe(source);
});

test('only what the camera shows of a vessel takes hold of it', async () => {
  const { view, camera, source, canvas, controls, point } = await bar();
  const object = view.objectOf(source);
  const [hidden, layered] = [0.1, -0.1].map((x) =>
    new Mesh(new SphereGeometry(0.03)).translateX(x).translateY(0.2),
  );
  hidden.visible = false;
  layered.layers.set(2);
  object.add(new LineSegments(new EdgesGeometry(object.geometry)), hidden, layered);
  const grabsAt = (x, y) => {
    point('pointerdown', at(x, y));
    const { body } = controls;
    canvas.send('pointerup');
    return body === source;
  };
  expect([grabsAt(0.2, 0.3), grabsAt(-0.025, 0.2), grabsAt(-0.225, 0.2)]).toEqual([
    false,
    false,
    false,
  ]);
  camera.layers.enable(2);
  expect(grabsAt(-0.225, 0.2)).toBe(true);
});

test('other listeners get the press on a vessel, and none of the drag', async () => {
  const { canvas, drag } = await bar();
  const heard = [];
  for (const type of ['pointerdown', 'pointermove', 'pointerup']) {
    canvas.addEventListener(type, () => heard.push(type));
  }
  drag(-0.2, 0.1, 0.2);
  canvas.send('pointerup');
  expect(heard).toEqual(['pointerdown', 'pointerup']);
});

test('dragging on tips the ice out after the drink', async () => {
  const { view, source, glass, play, drag } = await bar({
    from: cylinder(0.035, 0.09),
    to: cylinder(0.05),
    fill: 0.4,
  });
  const cubes = view.addIce(source, { count: 2, size: 0.022 });
  drag(glass.position.x, 0.12, 1);
  play(8);
  expect(cubes.map(({ body }) => body)).toEqual([glass, glass]);
});

test('a wide glass is poured back into the bottle in 12 s', async () => {
  const { world, source, glass, play, drag } = await bar({
    from: cylinder(0.04),
    to: bottle,
    fill: 0.4,
  });
  drag(glass.position.x, 0.3, 1);
  play(11);
  expect(source.volume).toBeLessThan(ml(2));
  expect(world.accounts.inPuddles).toBeLessThan(ml(1));
});
