// React Three Fiber with its real reconciler and frame loop, and a renderer that only counts.
import { createRoot, extend } from '@react-three/fiber';
import { FluidWorld } from 'decant';
import { FluidWorld as LiteWorld } from 'decant/lite';
import { Fluid, useFluid } from 'decant/react';
import { act, Component, StrictMode, use } from 'react';
import * as THREE from 'three';
import { expect, onTestFinished, vi } from 'vitest';

globalThis.IS_REACT_ACT_ENVIRONMENT = true;
extend(THREE);

/** The loop is one for all canvases, so a frame that one test asked for is played in the next. */
const callbacks = new Map();
let [now, lastId] = [performance.now(), 0];
globalThis.requestAnimationFrame = (callback) => callbacks.set(++lastId, callback) && lastId;
globalThis.cancelAnimationFrame = (id) => callbacks.delete(id);

class Boundary extends Component {
  state = { hasFailed: false };
  static getDerivedStateFromError = () => ({ hasFailed: true });
  componentDidCatch(error) {
    this.props.errors.push(error);
  }
  render() {
    return this.state.hasFailed ? null : this.props.children;
  }
}

function createCanvas() {
  const sides = { left: 0, top: 0, right: 100, bottom: 100, width: 100, height: 100 };
  return Object.assign(new EventTarget(), { style: {}, getBoundingClientRect: () => sides });
}

/**
 * Opens a canvas under StrictMode until the test ends, which fails on any complaint from React or any
 * error that it has not taken from `errors`.
 */
export async function openCanvas(frameloop = 'demand') {
  const [errors, complaints, worlds, loading] = [[], [], [], []];
  for (const edition of [FluidWorld, LiteWorld]) {
    const { create } = edition;
    vi.spyOn(edition, 'create').mockImplementation((options) => {
      const promise = Promise.resolve(canvas.download).then(() => create(options));
      loading.push(promise.then((world) => worlds.push(world)).catch(() => {}));
      return promise;
    });
  }
  vi.spyOn(performance, 'now').mockImplementation(() => now);
  for (const level of ['error', 'warn']) {
    vi.spyOn(console, level).mockImplementation((text) => {
      // React Three Fiber makes a clock that Three.js has deprecated, and logs what a boundary caught.
      if (typeof text === 'string' && !text.startsWith('THREE.Clock')) complaints.push(text);
    });
  }

  const domElement = createCanvas();
  const gl = { domElement, render: vi.fn(), setSize() {}, setPixelRatio() {} };
  const root = createRoot(domElement);
  await root.configure({ gl, frameloop, dpr: 1, size: domElement.getBoundingClientRect() });
  onTestFinished(async () => {
    await act(async () => root.unmount());
    vi.restoreAllMocks();
    expect(errors).toEqual([]);
    expect(complaints).toEqual([]);
  });

  const canvas = {
    errors,
    domElement,
    /** A promise that holds up the loading of worlds, if a test sets it. */
    download: undefined,
    /** Every world that has been created. */
    worlds,
    get renderings() {
      return gl.render.mock.calls.length;
    },
    /** Renders a tree, and waits for any world that it loads. */
    async render(tree, { waits = true } = {}) {
      await act(async () => {
        canvas.store = root.render(
          <StrictMode>
            <Boundary errors={errors}>{tree}</Boundary>
          </StrictMode>,
        );
      });
      if (waits) await act(() => Promise.all(loading));
    },
    /** The same inside a `<Fluid>`, whose `world` and `view` are then fields of the canvas. */
    show: (children, props) =>
      canvas.render(
        <Fluid floor threads={1} {...props}>
          <Spy canvas={canvas} />
          {children}
        </Fluid>,
      ),
    /** Lets time pass at 60 Hz, with a frame whenever one has been asked for. */
    async play(seconds = 1 / 60) {
      for (let frame = 0; frame < Math.round(seconds * 60); frame++) {
        now += 1000 / 60;
        if (callbacks.size === 0) continue;
        await act(async () => {
          for (const [id, callback] of [...callbacks]) if (callbacks.delete(id)) callback(now);
        });
      }
    },
  };
  return canvas;
}

function Spy({ canvas }) {
  Object.assign(canvas, useFluid());
  return null;
}

/** Suspends until `promise` is resolved. */
export function Late({ promise, children }) {
  use(promise);
  return children;
}

/** A promise for `Late`, and a way to resolve it. */
export function createDelay() {
  let resolve;
  const promise = new Promise((each) => {
    resolve = each;
  });
  return { promise, end: () => act(async () => resolve()) };
}

const SIDES = 48;

/** A straight glass with a 2 mm wall. Its `args` are inline, so each render makes a new geometry. */
export function Cup({ radius = 0.035, height = 0.1, ...props }) {
  const [outer, top] = [radius + 0.002, height + 0.002];
  const outline = [0, 0, outer, 0, outer, top, radius, top, radius, 0.002, 0, 0.002];
  const points = outline.flatMap((x, i) => (i % 2 ? [] : new THREE.Vector2(x, outline[i + 1])));
  return (
    <mesh {...props}>
      <latheGeometry args={[points, SIDES]} />
    </mesh>
  );
}

/** What a `Cup` holds, as the prism that it is, in m³. */
export function cupCapacity(radius = 0.035, height = 0.1) {
  return (SIDES / 2) * Math.sin((2 * Math.PI) / SIDES) * radius ** 2 * height;
}

/** A disc that lies on a `Cup` of the usual size. */
export function Lid(props) {
  return (
    <mesh position-y={0.104} {...props}>
      <cylinderGeometry args={[0.04, 0.04, 0.004]} />
    </mesh>
  );
}

/** Vertices are 32-bit floats, which are good to about 1e-7. */
export function expectVolume(actual, expected) {
  expect(actual / expected).toBeCloseTo(1, 5);
}
