import { ml } from 'decant';
import { Ice, Vessel } from 'decant/react';
import { createRef } from 'react';
import { expect, test } from 'vitest';
import { Cup, openCanvas } from './canvas.jsx';

const idsOf = (things) => things.map(({ id }) => id);
const massOf = (cubes) => cubes.reduce((sum, { mass }) => sum + mass, 0);

async function openGlass() {
  const canvas = await openCanvas();
  const glass = createRef();
  const show = (ice, radius, fluid) =>
    canvas.show(
      <Vessel ref={glass} volume={ml(120)}>
        {radius !== null && <Cup radius={radius} />}
        {ice && <Ice {...ice} />}
      </Vessel>,
      fluid,
    );
  const cubes = () => canvas.world.floatingBodies.filter(({ body }) => body === glass.current);
  return { canvas, glass, show, cubes };
}

test('another count adds or removes cubes, and leaves the rest', async () => {
  const { canvas, show, cubes } = await openGlass();
  const ref = createRef();
  await show({ ref });
  const first = idsOf(cubes());
  expect(first).toHaveLength(3);
  await canvas.play(0.5);
  await show({ ref, count: 5 });
  expect(idsOf(cubes())).toEqual([...first, expect.any(Number), expect.any(Number)]);
  await show({ ref, count: 2 });
  expect(idsOf(cubes())).toEqual(first.slice(0, 2));
  expect(idsOf(ref.current)).toEqual(first.slice(0, 2));
  await show(null);
  expect(canvas.world.floatingBodies).toEqual([]);
});

test('another size makes new cubes, which keep it in the next glass', async () => {
  const { show, cubes } = await openGlass();
  await show({ count: 2, size: 0.01 });
  await show({ count: 2, size: 0.02 });
  await show({ count: 2, size: 0.02 }, 0.05);
  // Ice weighs 917 kg/m³.
  expect(massOf(cubes())).toBeCloseTo(2 * 917 * 0.02 ** 3, 9);
});

test('ice of the default size suits each glass in turn, and waits while there is none', async () => {
  const { canvas, show, cubes } = await openGlass();
  await show({});
  const mass = massOf(cubes());
  await show({}, 0.025);
  expect(cubes()).toHaveLength(3);
  expect(massOf(cubes())).toBeLessThan(0.5 * mass);
  await show({}, null);
  await canvas.play();
  expect(canvas.world.floatingBodies).toEqual([]);
  await show({});
  expect(massOf(cubes())).toBeCloseTo(mass, 9);
});

test('what is left of melting ice goes to the next glass and the next view', async () => {
  const { canvas, glass, show, cubes } = await openGlass();
  await show({ melts: true });
  const whole = massOf(cubes());
  await canvas.play(2);
  canvas.world.run(20);
  const [left, { volume }] = [massOf(cubes()), glass.current];
  expect(left).toBeLessThan(0.95 * whole);

  for (const fluid of [{}, { quality: 'high' }]) {
    await show({ melts: true }, 0.05, fluid);
    expect(canvas.world.floatingBodies.map(({ melts }) => melts)).toEqual([true, true, true]);
    expect(massOf(cubes())).toBeCloseTo(left, 9);
    expect(glass.current.volume).toBeCloseTo(volume, 12);
    expect(cubes().map((cube) => canvas.view.objectOf(cube)?.parent)).not.toContain(undefined);
  }
});

test('ice that was added by hand goes to the next glass too', async () => {
  const { canvas, glass, show, cubes } = await openGlass();
  await show({ count: 1 });
  canvas.view.addIce(glass.current, { count: 2, size: 0.015 });
  await show({ count: 1 }, 0.05);
  expect(cubes()).toHaveLength(3);
  await show(null, 0.05);
  expect(massOf(cubes())).toBeCloseTo(2 * 917 * 0.015 ** 3, 9);
});

test('beside the vessels, it goes in the one that it is given, or in the only one', async () => {
  const canvas = await openCanvas();
  const [left, right] = [createRef(), createRef()];
  const show = (body, hasRight = true) =>
    canvas.show(
      <>
        <Ice count={2} body={body} />
        <Vessel ref={left}>
          <Cup />
        </Vessel>
        {hasRight && (
          <Vessel ref={right} position-x={0.2}>
            <Cup />
          </Vessel>
        )}
      </>,
    );
  const expectIn = ({ current: { id } }) =>
    expect(canvas.world.floatingBodies.map(({ body }) => body.id)).toEqual([id, id]);
  await show(undefined, false);
  expectIn(left);
  await show(right);
  await canvas.play();
  expectIn(right);
  await show(left.current);
  expectIn(left);
});

test.each([
  [{ count: 2.5 }, /^<Ice>: count is 2.5; pass a whole number/],
  [{ size: 0.2 }, /^<Ice>: This vessel has room for 0 of the 3 cubes/],
  [{ body: 'glass' }, /^<Ice>: body is "glass"/],
  [{ cuont: 2 }, /^<Ice>: There is no prop "cuont"/],
])('%o reaches the error boundary', async (props, message) => {
  const { canvas, show } = await openGlass();
  await show(props);
  expect(canvas.errors.splice(0)[0].message).toMatch(message);
});

test('beside two vessels it has to be told which', async () => {
  const canvas = await openCanvas();
  await canvas.show([<Vessel key="a" />, <Vessel key="b" />, <Ice key="ice" />]);
  expect(canvas.errors.splice(0)[0].message).toMatch(/^<Ice>: There are 2 vessels; put it inside/);
});
