import { useFrame } from '@react-three/fiber';
import { media, ml } from 'decant';
import { Collider, Fluid, Ice, PourControls, useFluid, Vessel } from 'decant/react';
import { Activity, act, createRef, Suspense, useEffect } from 'react';
import { MeshBasicMaterial, PerspectiveCamera, Vector3 } from 'three';
import { describe, expect, test, vi } from 'vitest';
import { Cup, createDelay, expectVolume, Late, openCanvas } from './canvas.jsx';

const isDisposed = (world) => {
  try {
    return world.time < 0;
  } catch (error) {
    return error.code === 'disposed';
  }
};

/** Water would slosh for a minute. */
const glassOf = (props) => (
  <Vessel medium={media.glycerol} volume={ml(100)} {...props}>
    <Cup />
  </Vessel>
);

const press = ({ domElement }, ...keys) =>
  act(async () => {
    for (const key of keys) domElement.dispatchEvent(Object.assign(new Event('keydown'), { key }));
  });

describe('its world', () => {
  test('is made once under StrictMode, and outlasts the cleanups of its children', async () => {
    const canvas = await openCanvas();
    function Tap() {
      const { world } = useFluid();
      useEffect(() => {
        const tap = world.addTap({ position: { x: 0, y: 1, z: 0 }, diameter: 0.005 });
        return () => world.remove(tap);
      }, [world]);
      return null;
    }
    const ref = createRef();
    await canvas.show(<Tap />, { ref });
    expect(canvas.worlds).toHaveLength(1);
    expect(ref.current.world).toBe(canvas.worlds[0]);
    expect(canvas.view.parent).toBe(canvas.store.getState().scene);

    await canvas.show(<Tap />, { floor: 0.5 });
    expect(canvas.worlds.map(isDisposed)).toEqual([true, false]);
    expect(canvas.world.taps).toHaveLength(1);
    await canvas.render(null);
    expect(canvas.worlds.map(isDisposed)).toEqual([true, true]);
    expect(canvas.store.getState().scene.children).toEqual([]);
  });

  test('is disposed of if it loads after the unmount', async () => {
    const canvas = await openCanvas();
    const download = createDelay();
    canvas.download = download.promise;
    await canvas.render(<Fluid threads={1} />, { waits: false });
    await canvas.render(null, { waits: false });
    expect(canvas.worlds).toEqual([]);
    await download.end();
    await canvas.render(null);
    expect(canvas.worlds.map(isDisposed)).toEqual([true]);
  });

  test('takes gravity, air and reduced motion in place, and equal planes for the same', async () => {
    const canvas = await openCanvas();
    const inline = () => ({
      floor: [{ normal: new Vector3(0, 1, 0), offset: 0 }],
      material: () => undefined,
    });
    await canvas.show(null, {
      ...inline(),
      reducedMotion: false,
      gravity: { x: 0, y: -1.62, z: 0 },
    });
    const { world, view } = canvas;
    expect(world.gravity.y).toBe(-1.62);
    await canvas.show(null, {
      ...inline(),
      reducedMotion: true,
      airTemperature: 300,
      airHumidity: 0.9,
    });
    expect([world.gravity.y, world.airTemperature, world.airHumidity]).toEqual([-9.81, 300, 0.9]);
    expect(view.reducedMotion).toBe(true);
    expect(canvas.view).toBe(view);
  });

  test.each([
    [true, [0]],
    [0, [0]],
    [-0.2, [-0.2]],
    [[{ normal: { x: 0, y: 1, z: 0 }, offset: 0.1 }], [0.1]],
    [false, []],
  ])('has the floor %j', async (floor, heights) => {
    const canvas = await openCanvas();
    await canvas.show(null, { floor });
    canvas.world.addTap({ position: { x: 0, y: 0.15, z: 0 }, diameter: 0.005, flow: ml(10) });
    await canvas.play(1);
    const levels = new Set(
      canvas.world.puddles.map(({ position }) => Math.round(1000 * position.y)),
    );
    expect([...levels].map((level) => level / 1000 + 0)).toEqual(heights);
  });

  test.each([
    ['quality', { quality: 'traced' }, 1],
    ['material', { material: new MeshBasicMaterial() }, 1],
    ['step', { step: 1 / 120 }, 2],
  ])('keeps the drinks, their ice and their lids when %s changes', async (_, props, worlds) => {
    const canvas = await openCanvas();
    const ref = createRef();
    const bar = (
      <Vessel ref={ref} medium={media.wine} volume={ml(100)}>
        <Cup />
        <Ice count={2} />
      </Vessel>
    );
    await canvas.show(bar);
    const { view } = canvas;
    ref.current.take(ml(30));
    ref.current.closed = true;
    await canvas.show(bar, props);
    await canvas.play();
    expect(() => view.update(0)).toThrow(/disposed/);
    expect(canvas.worlds).toHaveLength(worlds);
    expect(canvas.world.bodies.map(({ id }) => id)).toEqual([ref.current.id]);
    expectVolume(ref.current.volume, ml(70));
    expect([ref.current.layers[0].medium.name, ref.current.closed]).toEqual(['wine', true]);
    expect(canvas.world.floatingBodies).toHaveLength(2);
  });
});

describe.each(['Suspense', 'Activity'])('hidden by %s', (hider) => {
  const hide = (delay, children) =>
    hider === 'Activity' ? (
      <Activity mode={delay ? 'hidden' : 'visible'}>{children}</Activity>
    ) : (
      <Suspense>
        {delay && <Late promise={delay.promise} />}
        {children}
      </Suspense>
    );
  const fluidOf = (children) => <Fluid threads={1}>{children}</Fluid>;
  const bar = (ref) => (
    <Vessel ref={ref} volume={ml(100)}>
      <Cup />
      <Ice />
    </Vessel>
  );

  test.each(['above', 'inside'])('%s <Fluid>, the same body comes back', async (where) => {
    const canvas = await openCanvas();
    const ref = createRef();
    const show = (delay) =>
      canvas.render(
        where === 'above' ? hide(delay, fluidOf(bar(ref))) : fluidOf(hide(delay, bar(ref))),
      );
    await show(null);
    const [body, [world]] = [ref.current, canvas.worlds];
    const cubes = world.floatingBodies.map(({ id }) => id);
    body.take(ml(30));
    await show(createDelay());
    await canvas.play(1);
    expect(ref.current).toBe(null);
    await show(null);
    await canvas.play();
    expect(ref.current).toBe(body);
    expectVolume(body.volume, ml(70));
    expect(world.floatingBodies.map(({ id }) => id)).toEqual(cubes);
    expect(canvas.worlds).toHaveLength(1);
  });

  test('and then unmounted, it still frees its world', async () => {
    const canvas = await openCanvas();
    await canvas.render(hide(null, fluidOf(bar())));
    await canvas.render(hide(createDelay(), fluidOf(bar())));
    expect(canvas.worlds.map(isDisposed)).toEqual([false]);
    await canvas.render(null);
    expect(canvas.worlds.map(isDisposed)).toEqual([true]);
  });
});

describe('frames on demand', () => {
  /** Plays until all is at rest, and checks that no frame comes then. */
  async function expectRest(canvas) {
    await canvas.play(30);
    const { renderings } = canvas;
    await canvas.play(5);
    expect(canvas.renderings).toBe(renderings);
  }

  test('come after a change and until all is at rest, with no leap in time', async () => {
    const canvas = await openCanvas();
    const [onSleep, onWake] = [vi.fn(), vi.fn()];
    const show = (props) => canvas.show(glassOf(props), { onSleep, onWake });
    await show({});
    await expectRest(canvas);
    for (const props of [{ medium: media.syrup }, { 'position-x': 0.002 }]) {
      const [{ renderings }, { time, step }] = [canvas, canvas.world];
      await show(props);
      await canvas.play();
      expect(canvas.renderings).toBe(renderings + 1);
      expect(canvas.world.time - time).toBeLessThan(1 / 60 + step);
      await expectRest(canvas);
    }
    expect(canvas.world.bodies[0].position.x).toBeCloseTo(0.002, 9);
    expect(onWake).toHaveBeenCalled();
    expect(onSleep).toHaveBeenCalledTimes(onWake.mock.calls.length);
  });

  test('do not come for a render that changes nothing', async () => {
    const canvas = await openCanvas();
    const cup = <Cup />;
    const show = () =>
      canvas.show(
        <>
          <Vessel medium={{ ...media.tea }} fill={0.5} position={new Vector3()} onFull={() => {}}>
            {cup}
          </Vessel>
          <PourControls hints={{ choosing: 'a', holding: 'b' }} onGrab={() => {}} />
        </>,
        { gravity: { x: 0, y: -9.81, z: 0 } },
      );
    await show();
    await expectRest(canvas);
    const { renderings } = canvas;
    await show();
    await canvas.play(1);
    expect(canvas.renderings).toBe(renderings);
  });

  test('come when the body is changed by hand, and keep real time', async () => {
    const canvas = await openCanvas();
    await canvas.show(glassOf({ medium: media.water }));
    await expectRest(canvas);
    const { time, step, bodies } = canvas.world;
    await act(async () => bodies[0].knock({ x: 0.02, y: 0.02, z: 0 }, ml(2)));
    await canvas.play(1);
    expect(Math.abs(canvas.world.time - time - 1)).toBeLessThan(step);
  });

  test('come when a later callback of the last frame has moved a vessel', async () => {
    const canvas = await openCanvas();
    let x = 0;
    function Mover() {
      const { world, view } = useFluid();
      useFrame(() => view.objectOf(world.bodies[0]).position.setX(x));
      return null;
    }
    const show = (mover) =>
      canvas.show(
        <>
          {glassOf()}
          {mover}
        </>,
      );
    await show(null);
    await show(<Mover />);
    await expectRest(canvas);
    x = 0.002;
    canvas.store.getState().invalidate();
    await expectRest(canvas);
    expect(canvas.world.bodies[0].position.x).toBeCloseTo(x, 9);
  });

  test('stop while it is paused, when a frame shows the world and takes no time', async () => {
    const canvas = await openCanvas();
    await canvas.show(glassOf(), { paused: true });
    const { world, view } = canvas;
    const tap = world.addTap({ position: { x: 0, y: 0.15, z: 0 }, diameter: 0.005, flow: ml(10) });
    await expectRest(canvas);
    expect([world.time, world.sleeping]).toEqual([0, false]);

    world.run(1);
    const drawn = view.geometryOf(world.bodies[0]);
    const top = drawn.boundingBox.max.y;
    world.run(5);
    canvas.store.getState().invalidate();
    await canvas.play();
    // 50 ml more stands 13 mm high in a cup that is 70 mm wide.
    expect(drawn.boundingBox.max.y - top).toBeCloseTo(0.013, 2);

    await canvas.show(glassOf());
    await canvas.play(1);
    expect([world.time, tap.removed]).toEqual([expect.closeTo(7, 2), false]);
  });
});

test('while it is paused, a clip can be sought either way, with the same bodies', async () => {
  const canvas = await openCanvas();
  const [source, target] = [createRef(), createRef()];
  const show = () =>
    canvas.show(
      <>
        {glassOf({ ref: source, medium: media.water, position: [-0.15, 0, 0] })}
        {glassOf({ ref: target, volume: 0 })}
      </>,
      { paused: true },
    );
  await show();
  const [from, to] = [source.current, target.current];
  from.pourInto(to, { volume: ml(50) });
  const clip = canvas.world.record({ duration: 6 });
  const seek = async (time) => {
    clip.seek(time);
    canvas.store.getState().invalidate();
    await canvas.play(0.2);
    await show();
    return canvas.view.objectOf(from).position.clone();
  };
  const lifted = await seek(1.5);
  expect(lifted.y).toBeGreaterThan(0.02);
  await seek(6);
  expect(to.volume).toBeGreaterThan(ml(45));
  expect((await seek(0)).x).toBeCloseTo(-0.15, 9);
  expect(to.volume).toBe(0);
  expect(await seek(1.5)).toEqual(lifted);
  expect(source.current).toBe(from);
});

test('the controls follow the camera, and what they hold stays in hand through a render', async () => {
  const canvas = await openCanvas();
  const [ref, onGrab, onRelease] = [createRef(), vi.fn(), vi.fn()];
  const show = (enabled) =>
    canvas.show(
      <>
        {glassOf({ position: new Vector3(0.1, 0, 0) })}
        <PourControls {...{ ref, enabled, onGrab, onRelease }} />
      </>,
    );
  await show(true);
  await canvas.play(30);
  const [controls, [body]] = [ref.current, canvas.world.bodies];
  await press(canvas, ' ');
  await canvas.play(1);
  expect(onGrab.mock.lastCall[0].body).toBe(body);
  const group = canvas.view.objectOf(body);
  expect(group.position.y).toBeGreaterThan(0.005);

  const camera = new PerspectiveCamera().translateZ(2);
  await act(async () => canvas.store.setState({ camera }));
  await show(true);
  expect(ref.current).toBe(controls);
  expect(controls.camera).toBe(camera);
  expect(controls.body).toBe(body);
  expect(group.position.y).toBeGreaterThan(0.005);

  await canvas.play(30);
  await show(false);
  await canvas.play(3);
  expect(onRelease).toHaveBeenCalledTimes(1);
  expect(group.position.y).toBeCloseTo(0, 4);
});

test.each(['a pour', 'the controls'])(
  'a vessel in the hand of %s is put back for a new view',
  async (hand) => {
    const canvas = await openCanvas();
    const [source, target] = [createRef(), createRef()];
    const bar = (
      <>
        {glassOf({ ref: source, medium: media.water, 'position-x': -0.15 })}
        {glassOf({ ref: target, volume: 0 })}
        <PourControls />
      </>
    );
    await canvas.show(bar);
    if (hand === 'a pour') source.current.pourInto(target.current, { volume: ml(50) });
    else await press(canvas, ' ', 'ArrowUp', 'ArrowUp', 'e', 'e');
    await canvas.play(1);
    expect(source.current.rotation.w).toBeLessThan(0.999);

    await canvas.show(bar, { quality: 'high' });
    expect(source.current.position).toEqual({
      x: expect.closeTo(-0.15, 9),
      y: expect.closeTo(0, 9),
      z: expect.closeTo(0, 9),
    });
    expect(source.current.rotation.w).toBeCloseTo(1, 9);
  },
);

describe('errors reach the boundary', () => {
  test.each([
    [{ floor: 'yes' }, /^<Fluid>: floor is "yes"; pass true, a height/],
    [{ floor: [{ offset: 0 }] }, /^<Fluid>: floor\[0\].normal is undefined/],
    [{ quality: 'best' }, /^<Fluid>: quality is "best"/],
    [{ gravity: -9.81 }, /^<Fluid>: gravity is -9.81/],
    [{ paused: 1 }, /^<Fluid>: paused is 1/],
    [{ qualty: 'high' }, /^<Fluid>: There is no prop "qualty"/],
    [{ wasmUrl: '/no/such/folder/' }, /^<Fluid>: .*no\/such\/folder/],
  ])('from %j, and no world is left', async (props, message) => {
    const canvas = await openCanvas();
    await canvas.show(null, props);
    expect(canvas.errors.splice(0).map((error) => error.message)).toEqual([
      expect.stringMatching(message),
    ]);
    expect(canvas.worlds.filter((world) => !isDisposed(world))).toEqual([]);
  });

  test('from a listener', async () => {
    const canvas = await openCanvas();
    const error = new Error('No speaker');
    const onEmpty = () => {
      throw error;
    };
    await canvas.show(glassOf({ onEmpty }));
    canvas.world.bodies[0].take(Infinity);
    await canvas.play();
    expect(canvas.errors.splice(0)).toEqual([error]);
  });

  test.each(
    Object.entries({
      '<Vessel>': Vessel,
      '<Ice>': Ice,
      '<Collider>': Collider,
      '<PourControls>': PourControls,
      'useFluid()': useFluid,
    }),
  )('from %s outside <Fluid>', async (name, Outsider) => {
    const canvas = await openCanvas();
    await canvas.render(<Outsider />);
    expect(canvas.errors.splice(0)[0].message).toContain(`${name} is outside <Fluid>`);
  });
});
