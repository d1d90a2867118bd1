// Pages scale glasses for a hover or an entrance. That is for show, and the liquid must not feel it.
import { ml } from 'decant';
import { Box3, Group, Mesh, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { lathe, modelStage, walled } from '../../support/meshes.js';
import { at, cylinder, table } from '../../support/shapes.js';
import { addGlass, createWorld, expectWithin } from '../../support/worlds.js';

const VOLUME = ml(250);
const DT = 1 / 60;

const ways = {
  addVessel: ({ add }, mesh) => add(mesh, { volume: VOLUME }),
  bind({ world, view }, mesh) {
    const body = addGlass(world, { volume: VOLUME });
    view.bind(body, mesh);
    return body;
  },
};

async function stage(attach, firstScale = 1) {
  const world = await createWorld({ floor: table });
  const set = { world, ...modelStage(world) };
  const mesh = new Mesh(lathe(walled(cylinder())));
  mesh.position.set(0.5, 0.003, 0);
  mesh.scale.setScalar(firstScale);
  const parent = new Group().add(mesh);
  set.scene.add(parent);
  const body = attach(set, mesh);
  const play = (frames, act = () => undefined) => {
    for (let frame = 1; frame <= frames; frame++) {
      act(frame / frames);
      set.view.update(DT);
    }
  };
  /** The box round the drawn liquid, in the scene. */
  const drawn = () => {
    const geometry = set.view.geometryOf(body);
    const object = set.view.getObjectByProperty('geometry', geometry);
    object.updateWorldMatrix(true, false);
    return new Box3().copy(geometry.boundingBox).applyMatrix4(object.matrixWorld);
  };
  return { ...set, mesh, parent, body, play, drawn };
}

const widthOf = (box) => box.max.x - box.min.x;

describe.each(Object.entries(ways))('a glass from %s', (_, attach) => {
  test('is drawn with its liquid to scale under a hover, and keeps its volume', async () => {
    const { mesh, body, play, drawn } = await stage(attach);
    play(30);
    const [before, { capacity }] = [drawn(), body];
    play(10, (share) => mesh.scale.setScalar(1 + 0.05 * share));
    expectWithin(widthOf(drawn()), 1.05 * widthOf(before), 1e-6);
    expectWithin(drawn().max.y - 0.003, 1.05 * (before.max.y - 0.003), 1e-6);
    expect([body.volume, body.capacity, body.sleeping]).toEqual([VOLUME, capacity, true]);
    mesh.scale.setScalar(1);
    play(1);
    expect(drawn()).toEqual(before);
  });

  test.each(['mesh', 'parent'])('spills nothing as its %s grows from nothing', async (name) => {
    const set = await stage(attach);
    const { body, play, drawn } = set;
    play(1);
    set[name].scale.setScalar(0);
    play(5);
    expect(widthOf(drawn())).toBe(0);
    play(10, (share) => set[name].scale.setScalar(0.5 * share));
    expectWithin(widthOf(drawn()), 0.03, 1e-3);
    play(10, (share) => set[name].scale.setScalar(0.5 + 0.5 * share));
    play(60);
    expectWithin(widthOf(drawn()), 0.06, 1e-3);
    expect(body.volume).toBe(VOLUME);
    expect(new Vector3(0.5, 0.003, 0).distanceTo(body.position)).toBeLessThan(1e-9);
  });

  test('takes its ice along', async () => {
    const { view, mesh, body, play } = await stage(attach);
    play(1);
    const [cube] = view.addIce(body, { count: 1, size: 0.02 });
    play(240);
    const object = view.objectOf(cube);
    const size = object.scale.x;
    mesh.scale.setScalar(0.5);
    play(2);
    expectWithin(object.scale.x, 0.5 * size, 1e-9);
    expectWithin(object.position.y - 0.003, 0.5 * (cube.position.y - 0.003), 1e-6);
  });

  test('pours its measure while it is hovered, and keeps the scale that it was given', async () => {
    const { world, mesh, body, play } = await stage(attach);
    play(1);
    const target = addGlass(world, { position: at(0.7, 0.002) });
    body.pourInto(target, { volume: ml(40) });
    play(120, (share) => mesh.scale.setScalar(1 + 0.05 * share));
    while (body.pour) play(1);
    expectWithin(target.volume, ml(40), 0.02);
    expect(mesh.scale.toArray()).toEqual([1.05, 1.05, 1.05]);
  });
});

test.each([0, 0.001])(
  'a glass that is bound at a scale of %f is filled as it grows',
  async (first) => {
    const { mesh, body, play, drawn } = await stage(ways.bind, first);
    play(5);
    expect(widthOf(drawn())).toBeLessThan(1e-4);
    play(30, (share) => {
      mesh.scale.setScalar(share);
      // It is still drawn for the frame before, and never outside the wall.
      if (share > 0.1) expect(widthOf(drawn())).toBeLessThan(0.066 * share);
    });
    play(30);
    expectWithin(widthOf(drawn()), 0.06, 1e-3);
    expect(body.volume).toBe(VOLUME);
  },
);

test('the scale that an object is bound at is not given to its liquid', async () => {
  const inCentimeters = (set, mesh) => {
    mesh.geometry.scale(100, 100, 100);
    return ways.bind(set, mesh);
  };
  const { mesh, play, drawn } = await stage(inCentimeters, 0.01);
  play(30);
  expectWithin(widthOf(drawn()), 0.06, 1e-3);
  mesh.scale.multiplyScalar(1.05);
  play(1);
  expectWithin(widthOf(drawn()), 0.063, 1e-3);
});
