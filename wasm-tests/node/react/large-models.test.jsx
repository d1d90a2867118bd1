import { ml } from 'decant';
import { Collider, Ice, Vessel } from 'decant/react';
import { act, createRef } from 'react';
import { BoxGeometry } from 'three';
import { expect, test, vi } from 'vitest';
import { lathe, walled } from '../../support/meshes.js';
import { cylinder } from '../../support/shapes.js';
import { Cup, expectVolume, openCanvas } from './canvas.jsx';

/** Just over the 40,000 triangles that are added at once. Most have no area, to keep it quick. */
function padded(geometry) {
  const indices = new Uint16Array(3 * 40_001);
  indices.set(geometry.index.array);
  return geometry.setIndex([...indices]);
}

const large = <mesh geometry={padded(lathe(walled(cylinder(0.04)), 24))} />;

/** Waits for every call so far, since those of one world end in order. */
const settle = ({ world }) =>
  act(async () =>
    world.remove(await world.addColliderAsync({ shape: { type: 'sphere', radius: 1 } })),
  );

/** Holds back the slices, which would otherwise all be done within `act`, until the result is called. */
function holdSlices() {
  const { postMessage } = MessagePort.prototype;
  const held = [];
  const spy = vi.spyOn(MessagePort.prototype, 'postMessage').mockImplementation(function (message) {
    if (message === 0) held.push(this);
    else postMessage.call(this, message);
  });
  return () => {
    spy.mockRestore();
    for (const port of held) port.postMessage(0);
  };
}

test('a large model has its body later, with the drink and the ice of the last', async () => {
  const canvas = await openCanvas();
  const [body, ice] = [createRef(), createRef()];
  const show = (model, props) =>
    canvas.show(
      <Vessel ref={body} volume={ml(100)} {...props}>
        {model}
        <Ice ref={ice} count={2} />
      </Vessel>,
    );
  await show(<Cup />);
  const release = holdSlices();
  await show(large, { capacity: ml(400) });
  await canvas.play(0.05);
  expect(body.current).toBeNull();
  await show(large, { capacity: ml(400), heatTransfer: 0 });
  release();
  await settle(canvas);
  expect(canvas.world.bodies).toEqual([body.current]);
  expectVolume(body.current.volume, ml(100));
  expectVolume(body.current.capacity, ml(400));
  expect(body.current.heatTransfer).toBe(0);
  expect(ice.current.map((cube) => cube.removed)).toEqual([false, false]);

  // Its scale is still relative to the size that its capacity gave it.
  const group = canvas.view.objectOf(body.current);
  const grown = group.scale.x;
  await show(large, { capacity: ml(400), scale: 2 });
  expect(group.scale.x).toBeCloseTo(2 * grown, 12);
});

test('what is unmounted or given another model meanwhile leaves nothing behind', async () => {
  const canvas = await openCanvas();
  const body = createRef();
  await canvas.show(null);
  const release = holdSlices();
  await canvas.show([
    <Vessel key="kept" ref={body}>
      {large}
    </Vessel>,
    <Vessel key="dropped">{large}</Vessel>,
    <Collider key="obstacle">{large}</Collider>,
  ]);
  expect([...canvas.world.bodies, ...canvas.world.colliders]).toEqual([]);
  await canvas.show([
    <Vessel key="kept" ref={body}>
      <Cup />
    </Vessel>,
  ]);
  const small = body.current;
  release();
  await settle(canvas);
  expect([...canvas.world.bodies, ...canvas.world.colliders]).toEqual([small]);
  expect(body.current).toBe(small);
});

test('a large collider arrives, and a large model with no cavity goes to the error boundary', async () => {
  const canvas = await openCanvas();
  const block = <mesh geometry={padded(new BoxGeometry())} />;
  const collider = createRef();
  await canvas.show(<Collider ref={collider}>{block}</Collider>);
  await settle(canvas);
  expect(canvas.world.colliders).toEqual([collider.current]);

  const release = holdSlices();
  await canvas.show(<Vessel>{block}</Vessel>);
  release();
  await settle(canvas);
  expect(canvas.errors.splice(0).map(({ message }) => message)).toEqual([
    expect.stringMatching(/^<Vessel>: The model has no cavity/),
  ]);
});
