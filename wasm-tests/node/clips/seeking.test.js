import { media, ml } from 'decant';
import { describe, expect, test } from 'vitest';
import { addEverySolver, workEverySolver } from '../../support/every-solver.js';
import { at, bottle, cylinder, table, tipped } from '../../support/shapes.js';
import {
  addGlass,
  catchEvents,
  createWorld,
  expectError,
  imbalance,
  restoreWorld,
} from '../../support/worlds.js';
import { digest, shuffled } from './helpers.js';

const FRAME = 1 / 60;

async function bottleAndGlass() {
  const world = await createWorld({ floor: table });
  const source = addGlass(world, { volume: ml(330), position: at(-0.15, 0.002) }, bottle);
  return { world, source, glass: addGlass(world, { position: at(0.1, 0.002) }, cylinder(0.04)) };
}

/** The digest of a world's snapshot now, and after each of so many frames. */
function play(world, frames, onFrame) {
  const digests = [digest(world.snapshot())];
  for (let frame = 1; frame <= frames; frame++) {
    onFrame?.(frame / 60);
    world.advance(FRAME);
    digests.push(digest(world.snapshot()));
  }
  return digests;
}

function expectSeeksToMatch(world, clip, digests) {
  for (const frame of shuffled(digests.length)) {
    clip.seek(frame / 60);
    expect(digest(world.snapshot()), `frame ${frame}`).toBe(digests[frame]);
  }
}

describe('a seek gives the bits of playing to there', () => {
  test.each([1, 2])('with every solver, on %i threads', async (threads) => {
    const [played, world] = await Promise.all(
      [1, threads].map((count) => createWorld({ floor: table, threads: count })),
    );
    for (const each of [played, world]) {
      addEverySolver(each, 6);
      each.advance(0);
    }
    const digests = play(played, 45, () => workEverySolver(played));
    const clip = world.record({ duration: 0.75, onFrame: () => workEverySolver(world) });
    expect(world.threads).toBe(threads);
    expectSeeksToMatch(world, clip, digests);
  });

  test('whatever onFrame does, and it is never called again', async () => {
    const scriptFor = ({ world, source, glass }) => {
      let [frame, tap, cup] = [0];
      return (time) => {
        frame++;
        glass.place(at(0.1 + 0.01 * Math.sin(9 * time), 0.002));
        if (frame === 3) tap = world.addTap({ position: at(0.1, 0.2), diameter: 0.004 });
        if (frame === 5) tap.flow = ml(30);
        if (frame === 11) cup = addGlass(world, { volume: ml(50), position: at(0.4, 0.002) });
        if (frame === 17) cup.add({ medium: media.oliveOil, volume: ml(20) });
        if (frame === 20) source.pourInto(cup, { volume: ml(20) });
        if (frame === 31) world.gravity = at(0.5, -9);
        if (frame === 40) world.remove(tap);
        if (frame === 50) source.pour.cancel();
        expect(frame).toBeLessThanOrEqual(90);
      };
    };
    const [played, recorded] = await Promise.all([bottleAndGlass(), bottleAndGlass()]);
    const digests = play(played.world, 90, scriptFor(played));
    const clip = recorded.world.record({ duration: 1.5, onFrame: scriptFor(recorded) });
    expectSeeksToMatch(recorded.world, clip, digests);
  });

  test('between frames, as a shorter last frame would', async () => {
    const { world, source, glass } = await bottleAndGlass();
    source.pourInto(glass, { volume: ml(40) });
    const played = await restoreWorld(world.snapshot());
    const clip = world.record({ duration: 3 });
    play(played, 150);
    played.advance(0.4 * FRAME);
    clip.seek(150.4 / 60);
    expect(world.time).toBeCloseTo(150.4 / 60, 12);
    // The two lengths of that frame differ by rounding, which changes no step.
    expect(glass.volume).toBe(played.get(glass.id).volume);
    expect(world.accounts.inJets).toBeGreaterThan(0);
  });

  test('and playing on from it gives the bits of never having stopped', async () => {
    const { world, source, glass } = await bottleAndGlass();
    source.pourInto(glass, { volume: ml(40) });
    const digests = play(await restoreWorld(world.snapshot()), 200);
    world.record({ duration: 5 }).seek(20 / 60);
    expect(play(world, 180)).toEqual(digests.slice(20));
  });
});

test('what onFrame places is where it said at every time, and on its way between frames', async () => {
  const { world, glass } = await bottleAndGlass();
  const clip = world.record({
    duration: 0.51,
    onFrame: (t) => glass.place(at(0.1 + t / 5, 0.002)),
  });
  for (const time of [0.5, 0.123, 0.51, 0.25, 0.505, 0]) {
    clip.seek(time);
    expect(glass.position.x).toBeCloseTo(0.1 + time / 5, 12);
    expect([clip.time, world.time]).toEqual([time, expect.closeTo(time, 12)]);
  }
});

test('recording leaves the world as it was, and neither it nor a seek fires an event', async () => {
  const { world, source, glass } = await bottleAndGlass();
  source.setContents({ medium: media.oliveOil, volume: ml(330) });
  world.run(2);
  source.pourInto(glass, { volume: ml(40) });
  world.advance(0);
  const before = world.snapshot();
  const events = catchEvents(world, 'pourstart', 'receive', 'pourend', 'settle', 'sleep', 'wake');
  const clip = world.record({ duration: 20 });
  expect(world.snapshot()).toEqual(before);
  expect(clip).toMatchObject({ time: 0, duration: 20, removed: false });
  for (const time of [20, 2, 20, 0]) {
    clip.seek(time);
    expect(world.sleeping).toBe(time === 20);
    await Promise.resolve();
    world.advance(0);
  }
  expect(events).toEqual([]);
});

test('a time beyond either end is that end, as when a page is pulled past its top', async () => {
  const { world } = await bottleAndGlass();
  const clip = world.record({ duration: 1 });
  clip.time = 7;
  expect([clip.time, world.time]).toEqual([1, expect.closeTo(1, 12)]);
  clip.seek(-0.1);
  expect([clip.time, world.time]).toEqual([0, 0]);
});

describe('handles', () => {
  test('a pour reads as it did at each time, and finishes once a seek passes its end', async () => {
    const { world, source, glass } = await bottleAndGlass();
    const pour = source.pourInto(glass, { volume: ml(40) });
    let result;
    pour.finished.then((value) => (result = value));
    const clip = world.record({ duration: 30, until: () => pour.state === 'done' });
    expect(clip.duration).toBeLessThan(10);
    clip.seek(clip.duration - FRAME);
    await Promise.resolve();
    expect([pour.state, result]).toEqual(['returning', undefined]);

    clip.seek(clip.duration);
    expect(await pour.finished).toMatchObject({ delivered: pour.delivered, cancelled: false });
    expect([pour.state, source.pour]).toEqual(['done', null]);
    expect(pour.delivered).toBeCloseTo(glass.volume, 12);
    clip.seek(0);
    expect([pour.state, pour.delivered, source.pour]).toEqual(['lifting', 0, pour]);
  });

  test('a pour that only the clip has is cancelled with it, and one that it lacks by a seek', async () => {
    const { world, source, glass } = await bottleAndGlass();
    let recorded;
    const onFrame = (t) => {
      if (t > 0.5) recorded ??= source.pourInto(glass);
    };
    const clip = world.record({ duration: 1, onFrame });
    const live = source.pourInto(glass, { volume: ml(10) });
    clip.seek(1);
    expect(await live.finished).toMatchObject({ cancelled: true });
    expect(source.pour).toBe(recorded);
    clip.seek(0);
    expect([source.pour, recorded.state]).toEqual([null, 'lifting']);
    world.remove(clip);
    expect(await recorded.finished).toMatchObject({ cancelled: true });
  });

  test('a thing that comes and goes keeps its one handle', async () => {
    const { world, source, glass } = await bottleAndGlass();
    source.teleport(at(-0.3, 0.15), tipped(95));
    const clip = world.record({ duration: 1, onFrame: (t) => t === 0.5 && world.remove(glass) });
    clip.seek(1);
    const [puddle] = world.puddles;
    expect([glass.removed, puddle.removed]).toEqual([true, false]);
    clip.seek(0);
    expect([glass.removed, puddle.removed]).toEqual([false, true]);
    expectError(() => puddle.volume, 'removed', /puddle/);
    // Enough new handles for the stale ones to be cleared out.
    for (let i = 0; i < 200; i++) world.remove(addGlass(world, {}));
    clip.seek(1);
    expect(world.puddles[0]).toBe(puddle);
  });

  test('what is added after a seek has a new id, and is gone at the next', async () => {
    const { world, source } = await bottleAndGlass();
    source.teleport(at(-0.3, 0.15), tipped(95));
    const clip = world.record({ duration: 1 });
    const ids = new Set();
    for (const time of [0, 1, 0.3, 0]) {
      clip.seek(time);
      for (const thing of [...world.jets, ...world.puddles]) ids.add(thing.id);
      const extra = addGlass(world, { volume: ml(5), position: at(1, 0) });
      expect(ids.has(extra.id)).toBe(false);
      ids.add(extra.id);
      clip.seek(1);
      expect([extra.removed, world.bodies.length]).toEqual([true, 2]);
      expect(imbalance(world.accounts)).toBeLessThan(1e-10);
    }
  });

  test("a handle from the clip's future never stands for what play makes instead", async () => {
    const { world, source } = await bottleAndGlass();
    let cup;
    const clip = world.record({ duration: 0.1, onFrame: () => (cup ??= addGlass(world, {})) });
    source.teleport(at(-0.3, 0.15), tipped(95));
    world.run(0.2);
    expect(world.get(cup.id)).toBe(world.jets[0]);
    expect(cup.removed).toBe(true);
    expectError(() => cup.volume, 'removed', /body/);
    expectError(() => world.remove(cup), 'removed', /thing/);
    clip.seek(0.1);
    expect(world.get(cup.id)).toBe(cup);
  });
});

test('a world keeps several clips, until each is removed', async () => {
  const { world, glass } = await bottleAndGlass();
  const clips = [10, 20].map((volume) =>
    world.record({
      duration: 0.1,
      onFrame: (t) => t === 0.05 && glass.add({ volume: ml(volume) }),
    }),
  );
  for (const [i, volume] of [10, 20, 10].entries()) {
    clips[i % 2].seek(0.1);
    expect(glass.volume).toBe(ml(volume));
  }
  world.remove(clips[0]);
  expect(clips.map(({ removed }) => removed)).toEqual([true, false]);
  expectError(() => clips[0].seek(0), 'removed', /clip was removed/);
  for (let i = 1; i < 64; i++) world.record({ duration: 0 });
  expectError(() => world.record({ duration: 0 }), 'limit-exceeded', /64 clips.*world\.remove/);
  world.dispose();
  expect(clips[1].removed).toBe(true);
  expectError(() => clips[1].seek(0), 'disposed', /disposed/);
});

test('bad input names its cause, and leaves the world as it was', async () => {
  const { world, source, glass } = await bottleAndGlass();
  const pour = source.pourInto(glass);
  const clip = world.record({ duration: 0.1 });
  const before = world.snapshot();
  const recording = (onFrame) => () => world.record({ duration: 1, onFrame });
  for (const [action, message] of [
    [() => world.record(), /options is undefined/],
    [() => world.record({ duration: -1 }), /duration is -1.*0 to 600 s/],
    [() => world.record({ duration: 1, onframe() {} }), /unknown option "onframe"/],
    [recording('later'), /onFrame is "later"; pass a function/],
    [() => clip.seek('1'), /time is "1"/],
    [() => clip.seek(0 / 0), /time is NaN/],
    [recording(() => world.advance(FRAME)), /advance was called from onFrame/],
    [recording(() => clip.seek(0)), /seek was called from onFrame/],
    [recording(() => world.record({ duration: 1 })), /record was called from onFrame/],
    [recording((t) => glass.add({ volume: t < 0.5 ? ml(1) : -1 })), /volume is -1/],
  ]) {
    expectError(action, 'invalid-argument', message);
    expect(world.snapshot()).toEqual(before);
  }
  expect([source.pour, pour.state]).toEqual([pour, 'lifting']);
});
