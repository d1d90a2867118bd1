import { FluidError, media, ml } from 'decant';
import { Collider, Vessel } from 'decant/react';
import { createGlassware } from 'decant/three';
import { act, createRef, Suspense, useEffect, useRef, useState } from 'react';
import { Euler, Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { Cup, createDelay, cupCapacity, expectVolume, Late, Lid, openCanvas } from './canvas.jsx';

/** A canvas whose `show` takes the props of one vessel, which is a `Cup` unless it has children. */
async function openVessel() {
  const canvas = await openCanvas();
  const ref = createRef();
  const show = (props, fluid) =>
    canvas.show(<Vessel ref={ref} {...{ children: <Cup />, ...props }} />, fluid);
  return { canvas, ref, show };
}

const namesIn = (body) => body.layers.map(({ medium }) => medium.name);

describe('props change the body in place', () => {
  test('fill, medium, temperature and volume', async () => {
    const { canvas, ref, show } = await openVessel();
    await show({ medium: media.wine, fill: 0.5 });
    const body = ref.current;
    expectVolume(body.volume, 0.5 * cupCapacity());

    for (const fill of [0.8, 0, 0.25]) {
      await show({ medium: media.wine, fill });
      await canvas.play();
      expect(body.fill).toBeCloseTo(fill, 9);
    }
    expect(namesIn(body)).toEqual(['wine']);
    await show({ medium: media.milk, fill: 0.25, temperature: 280 });
    expect(namesIn(body)).toEqual(['milk']);
    expect([body.fill, body.temperature]).toEqual([
      expect.closeTo(0.25, 9),
      expect.closeTo(280, 6),
    ]);
    await show({ medium: media.milk, volume: ml(30), temperature: 330 });
    expect(body.temperature).toBeCloseTo(330, 6);
    expectVolume(body.volume, ml(30));
    await show({ medium: media.milk, volume: ml(30), concentrations: { sugar: 4 } });
    expect(body.concentration('sugar')).toBeCloseTo(4, 9);
    expect(canvas.world.bodies).toEqual([body]);
    expect(ref.current).toBe(body);
  });

  test('a medium that is changed while the glass is empty is what fills it', async () => {
    const { ref, show } = await openVessel();
    await show({ medium: media.wine, fill: 0.5 });
    await show({ medium: media.wine, fill: 0 });
    await show({ medium: media.beer, fill: 0 });
    await show({ medium: media.beer, fill: 0.3 });
    expect(namesIn(ref.current)).toEqual([media.beer.name]);
  });

  test('a new fill keeps what has been poured in', async () => {
    const { ref, show } = await openVessel();
    await show({ volume: ml(60) });
    ref.current.add({ medium: media.oliveOil, volume: ml(20) });
    for (const props of [{ volume: ml(40) }, { fill: 0.5 }]) {
      await show(props);
      const [water, oil] = ref.current.layers;
      expect(water.volume / oil.volume).toBeCloseTo(3, 9);
    }
  });

  test('a setting that is taken away goes back to its default', async () => {
    const { ref, show } = await openVessel();
    const read = ({ heatTransfer, stratify, churn, closed }) => ({
      heatTransfer,
      stratify,
      churn,
      closed,
    });
    const settings = { heatTransfer: 0, stratify: true, churn: true, closed: true };
    await show(settings);
    const body = ref.current;
    expect(read(body)).toEqual(settings);
    await show({});
    expect(read(body)).toEqual({ heatTransfer: 11, stratify: false, churn: false, closed: false });
  });

  test("the shaker's cap goes on and off", async () => {
    const { canvas, ref, show } = await openVessel();
    const shaker = createGlassware('shaker');
    const bodies = new Set();
    for (const closed of [false, true, false]) {
      await show({ closed, children: <primitive object={shaker} /> });
      await canvas.play(0.1);
      expect(shaker.getObjectByName('cap').visible).toBe(closed);
      bodies.add(ref.current);
    }
    expect(bodies.size).toBe(1);
  });
});

describe('equal inline values change nothing', () => {
  test('the vessel is neither refilled nor put back', async () => {
    const { canvas, ref, show } = await openVessel();
    const props = () => ({
      medium: { ...media.water, color: '#a01026' },
      concentrations: { salt: 2 },
      fill: 0.5,
      position: new Vector3(0.1, 0, 0),
      rotation: new Euler(0, 1, 0),
      scale: [1, 1, 1],
      hollow: false,
      ignore: [],
    });
    await show(props());
    const body = ref.current;
    const group = canvas.view.objectOf(body);
    expect(body.position.x).toBeCloseTo(0.1, 9);
    body.take(body.volume / 2);
    group.position.x = 0.3;
    group.rotation.y = 2;
    const { added } = canvas.world.accounts;

    await show(props());
    expect([group.position.x, group.rotation.y]).toEqual([0.3, 2]);
    expect(ref.current).toBe(body);
    expect(canvas.world.accounts.added).toBe(added);
    await show({ ...props(), position: [0.2, 0, 0] });
    expect([group.position.x, group.rotation.y]).toEqual([0.2, 2]);
  });

  test('nor is it put back when its list is reordered', async () => {
    const canvas = await openCanvas();
    const show = (names) =>
      canvas.show(
        names.map((name) => (
          <Vessel key={name} name={name} position-x={name === 'a' ? 0 : 0.2}>
            <Cup />
          </Vessel>
        )),
      );
    await show(['a', 'b']);
    const { bodies } = canvas.world;
    const groups = bodies.map((body) => canvas.view.objectOf(body));
    for (const group of groups) group.position.x += 1;
    await show(['b', 'a']);
    expect(groups.map(({ name, position }) => [name, position.x])).toEqual([
      ['a', 1],
      ['b', 1.2],
    ]);
    expect(canvas.world.bodies.map(({ id }) => id)).toEqual(bodies.map(({ id }) => id));
  });
});

describe('another model makes another body', () => {
  test('which has the same drink and listeners, and the ref', async () => {
    const canvas = await openCanvas();
    const [ref, onReceive] = [vi.fn(), vi.fn()];
    const show = (radius) =>
      canvas.show(
        <Vessel ref={ref} volume={ml(60)} temperature={280} heatTransfer={0} onReceive={onReceive}>
          <Cup radius={radius} />
        </Vessel>,
      );
    await show(0.035);
    const [old] = ref.mock.lastCall;
    old.add({ medium: media.oliveOil, volume: ml(20), temperature: 280 });
    const { layers } = old;
    ref.mockClear();

    await show(0.05);
    const [body] = canvas.world.bodies;
    expect(ref.mock.calls.map(([each]) => each?.id)).toEqual([undefined, body.id]);
    expect(old.removed).toBe(true);
    expectVolume(body.capacity, cupCapacity(0.05));
    expect(namesIn(body)).toEqual(layers.map(({ medium }) => medium.name));
    for (const [i, { volume }] of body.layers.entries()) expectVolume(volume, layers[i].volume);
    expect([body.temperature, body.heatTransfer]).toEqual([expect.closeTo(280, 6), 0]);

    canvas.world.addTap({ position: { x: 0, y: 0.15, z: 0 }, diameter: 0.005, flow: ml(10) });
    await canvas.play(0.5);
    expect(onReceive.mock.lastCall[0].body).toBe(body);
  });

  test('a smaller one spills nothing, and a fill is kept as a share', async () => {
    const { canvas, ref, show } = await openVessel();
    await show({ volume: ml(300) });
    await show({ volume: ml(300), children: <Cup radius={0.02} /> });
    await canvas.play(1);
    expectVolume(ref.current.volume, cupCapacity(0.02));
    await show({ fill: 0.4, children: <Cup radius={0.02} /> });
    await show({ fill: 0.4 });
    expectVolume(ref.current.volume, 0.4 * cupCapacity());
    expect(canvas.world.accounts.inPuddles).toBe(0);
  });

  test('also when only a child renders again', async () => {
    const { canvas, ref, show } = await openVessel();
    let widen;
    function Model() {
      const [radius, setRadius] = useState(0.035);
      widen = setRadius;
      return <Cup radius={radius} />;
    }
    await show({ children: <Model /> });
    await canvas.play(3);
    await act(async () => widen(0.05));
    await canvas.play();
    expectVolume(ref.current.capacity, cupCapacity(0.05));
  });

  test('a mesh that is being stretched is read again only once it stops', async () => {
    const { canvas, ref, show } = await openVessel();
    await show({});
    const first = ref.current;
    const [mesh] = canvas.view.objectOf(first).children;
    for (const height of [1.2, 1.6, 2]) {
      mesh.scale.y = height;
      canvas.store.getState().invalidate();
      await canvas.play();
      expect(ref.current).toBe(first);
    }
    await canvas.play(0.1);
    expectVolume(ref.current.capacity, 2 * cupCapacity());
  });

  test('capacity holds across models, and a scale is relative to it', async () => {
    const { canvas, ref, show } = await openVessel();
    const inCentimeters = <Cup scale={100} />;
    await show({ capacity: ml(200), children: inCentimeters });
    const group = canvas.view.objectOf(ref.current);
    const scale = Math.cbrt(ml(200) / cupCapacity()) / 100;
    await show({ capacity: ml(200), children: inCentimeters, scale: 1.1 });
    expect(group.scale.x / scale).toBeCloseTo(1.1, 5);
    await show({ capacity: ml(200) });
    expectVolume(ref.current.capacity, ml(200));
    await show({});
    expectVolume(ref.current.capacity, cupCapacity());
  });
});

describe('a model that loads late', () => {
  test('has no body until it comes, and the drink waits while the next one loads', async () => {
    const { canvas, ref, show } = await openVessel();
    const [first, second] = [createDelay(), createDelay()];
    const load = ({ promise }, radius) =>
      show({
        volume: ml(100),
        children: (
          <Suspense>
            <Late promise={promise}>
              <Cup radius={radius} />
            </Late>
          </Suspense>
        ),
      });
    await load(first, 0.035);
    await canvas.play(1);
    expect([ref.current, canvas.world.bodies]).toEqual([null, []]);
    await first.end();
    await canvas.play();
    ref.current.take(ml(30));

    await load(second, 0.05);
    await canvas.play(1);
    expect([ref.current, canvas.world.bodies]).toEqual([null, []]);
    await second.end();
    await canvas.play();
    expectVolume(ref.current.capacity, cupCapacity(0.05));
    expectVolume(ref.current.volume, ml(70));
  });
});

describe('parts', () => {
  test.each(['name', 'ref'])('a lid that is given by its %s may move, hide and go', async (how) => {
    const { canvas, ref, show } = await openVessel();
    const lidRef = createRef();
    const lid = how === 'ref' ? lidRef : 'lid';
    const withLid = (props, closed) =>
      show({
        lid,
        closed,
        children: [
          <Cup key="cup" />,
          props && <Lid key="lid" ref={lidRef} name="lid" {...props} />,
        ],
      });
    await withLid({});
    const body = ref.current;
    expect([body.closed, body.mouths[0].hasLid]).toEqual([true, true]);
    for (const props of [{ 'position-x': 0.2 }, { visible: false }, null]) {
      await withLid(props, false);
      await canvas.play(0.1);
      expect(ref.current).toBe(body);
    }
    expect(body.closed).toBe(false);
  });

  test('a vessel on a tray is no part of the tray, and is measured in its frame', async () => {
    const canvas = await openCanvas();
    const [tray, glass] = [createRef(), createRef()];
    const show = (radius) =>
      canvas.show(
        <Collider ref={tray} position={[0.5, 0.1, 0]} scale={2}>
          <mesh position-y={-0.005}>
            <boxGeometry args={[0.3, 0.01, 0.3]} />
          </mesh>
          <Vessel ref={glass} position-x={0.05}>
            <Cup radius={radius} />
          </Vessel>
        </Collider>,
      );
    await show(0.035);
    const collider = tray.current;
    expect(glass.current.position.x).toBeCloseTo(0.6, 9);
    expectVolume(glass.current.capacity, 8 * cupCapacity());
    await show(0.02);
    expect(tray.current).toBe(collider);

    const tap = { position: { x: 0.35, y: 0.2, z: 0 }, diameter: 0.005, flow: ml(10) };
    canvas.world.addTap(tap);
    await canvas.play(1);
    expect(canvas.world.puddles[0].position.y).toBeCloseTo(0.1, 3);
    await canvas.show(null);
    expect([canvas.world.colliders, canvas.world.bodies, tray.current]).toEqual([[], [], null]);
  });
});

test("a parent's first effect can pour, and each vessel hears only its own events", async () => {
  const canvas = await openCanvas();
  const heard = [];
  let received = 0;
  const hear = (who) => (event) => heard.push(`${who} ${event.type}`);
  function Bar() {
    const [source, target] = [useRef(null), useRef(null)];
    useEffect(() => {
      const pour = source.current.pourInto(target.current, { volume: ml(40) });
      return () => pour.cancel();
    }, [source, target]);
    return (
      <>
        <Vessel ref={source} fill={0.6} onPourStart={hear('source')} onPourEnd={hear('source')}>
          <Cup />
        </Vessel>
        <Vessel
          ref={target}
          position-x={0.15}
          onPourStart={hear('target')}
          onReceive={({ volume }) => {
            received += volume;
          }}
        >
          <Cup />
        </Vessel>
      </>
    );
  }
  await canvas.show(<Bar />, { onPourEnd: hear('fluid') });
  await canvas.play(8);
  expect(heard).toEqual(['source pourstart', 'source pourend', 'fluid pourend']);
  expectVolume(received, canvas.world.bodies[1].volume);
  // The accuracy of a pour has tests of its own, so this only tells one measure from none or two.
  expect(received / ml(40)).toBeCloseTo(1, 1);
});

describe('a bad prop reaches the error boundary by name', () => {
  test.each([
    [{ fill: 60 }, /^<Vessel>: fill is 60; pass a share/],
    [{ fill: 0.5, volume: ml(5) }, /fill or volume, not both/],
    [{ volume: -1 }, /^<Vessel>: volume is -1/],
    [{ volume: Number.NaN }, /^<Vessel>: volume is NaN/],
    [{ medium: 'wine' }, /^<Vessel>: medium is "wine"/],
    [{ medium: { ...media.wine, density: -1 } }, /^<Vessel>: medium.density is -1/],
    [{ temperature: 4 }, /^<Vessel>: temperature is 4; pass kelvins/],
    [{ closed: 'yes' }, /^<Vessel>: closed is "yes"/],
    [{ lid: 'Cork' }, /^<Vessel>: lid names "Cork"/],
    [{ lid: true }, /^<Vessel>: lid is true/],
    [{ onReceive: 1 }, /^<Vessel>: onReceive is 1; pass a function/],
    [{ onRecieve() {} }, /^<Vessel>: There is no prop "onRecieve"/],
  ])('%o', async (props, message) => {
    const { canvas, show } = await openVessel();
    await show({ fill: 0.2 });
    await show(props);
    const [error] = canvas.errors.splice(0);
    expect(error).toBeInstanceOf(FluidError);
    expect(error.message).toMatch(message);
  });

  test('as does a late model that can hold nothing', async () => {
    const { canvas, show } = await openVessel();
    const delay = createDelay();
    await show({
      children: (
        <Suspense>
          <Late promise={delay.promise}>
            <Lid />
          </Late>
        </Suspense>
      ),
    });
    await delay.end();
    await canvas.play();
    expect(canvas.errors.splice(0)).toEqual([
      expect.objectContaining({
        code: 'invalid-shape',
        message: expect.stringMatching(/^<Vessel>: /),
      }),
    ]);
  });
});
