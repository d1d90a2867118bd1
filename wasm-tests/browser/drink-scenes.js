// Runs in a page: draws a drink from the side, on black and in even light.
import { FluidWorld, media, ml } from 'decant';
import { createGlassMaterial, FluidView } from 'decant/three';
import * as THREE from 'three';

const SIDE = 64;
/** The picture is this many metres high, and starts on the table. */
const HEIGHT = 0.2;

const renderer = new THREE.WebGLRenderer();
renderer.setSize(SIDE, SIDE);
const page = new OffscreenCanvas(SIDE, SIDE).getContext('2d', { willReadFrequently: true });
const camera = new THREE.PerspectiveCamera(5.725, 1, 1, 3).translateY(HEIGHT / 2).translateZ(2);
const evenLight = new THREE.DataTexture(new Uint8Array(64 * 32 * 4).fill(128), 64, 32);
evenLight.mapping = THREE.EquirectangularReflectionMapping;
evenLight.needsUpdate = true;
const wall = [
  [0, 0],
  [0.037, 0],
  [0.037, 0.1],
  [0.035, 0.1],
  [0.035, 0.005],
  [0, 0.005],
];

const DRINKS = {
  head(glass) {
    glass.setContents({ medium: media.beer, volume: ml(300) });
    glass.foamHeight = 0.028;
  },
  layers(glass) {
    glass.stratify = true;
    const red = { ...media.juice, density: 1200, color: 0xff1010 };
    glass.setContents([red, media.milk].map((medium) => ({ medium, volume: ml(150) })));
  },
  // Pulled down at 3 g with its lid on, it lies against that.
  upturned(glass, view, mesh) {
    glass.setContents({ medium: { ...media.milk, color: 0xff1010 }, volume: ml(150) });
    view.addIce(glass, { count: 1, size: 0.01 });
    Object.assign(glass, { churn: true, closed: true });
    for (let frame = 1; frame <= 40; frame++) {
      mesh.position.y = -15 * (frame / 60) ** 2;
      glass.place(mesh.position);
      view.world.advance(1 / 60);
    }
  },
  hot: (glass) => glass.setContents({ medium: media.coffee, volume: ml(300), temperature: 360 }),
  cool: (glass) => glass.setContents({ medium: media.coffee, volume: ml(300) }),
  cold: (glass) => glass.setContents({ medium: media.coffee, volume: ml(300), temperature: 275 }),
};

let samplers = 0;
/** The most textures that any shader has needed. */
export const mostSamplers = () => samplers;

function countSamplers() {
  const gl = renderer.getContext();
  const types = [gl.SAMPLER_2D, gl.SAMPLER_3D, gl.SAMPLER_CUBE, gl.SAMPLER_2D_SHADOW];
  const countIn = ({ program }) =>
    Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, i) =>
      gl.getActiveUniform(program, i),
    ).filter(({ type }) => types.includes(type)).length;
  return Math.max(...renderer.info.programs.map(countIn));
}

/** The mean colour across the middle of the glass at each of these heights, a minute on. */
export async function colorsOf(drink, quality, heights) {
  const world = await FluidWorld.create({ threads: 1 });
  const view = new FluidView(world, { quality });
  const points = wall.map(([x, y]) => new THREE.Vector2(x, y));
  const mesh = new THREE.Mesh(new THREE.LatheGeometry(points, 32), createGlassMaterial());
  const scene = Object.assign(new THREE.Scene().add(view, mesh), { environment: evenLight });
  DRINKS[drink](view.addVessel(mesh), view, mesh);
  world.run(['head', 'upturned'].includes(drink) ? 0 : 60);
  view.update(drink === 'upturned' ? 0 : 1 / 60);
  camera.position.y = mesh.position.y + HEIGHT / 2;
  renderer.render(scene, camera);
  samplers = Math.max(samplers, countSamplers());
  page.drawImage(renderer.domElement, 0, 0);
  view.dispose();
  world.dispose();
  return heights.map((height) => {
    const { data } = page.getImageData(
      SIDE / 2 - 6,
      Math.floor(SIDE * (1 - height / HEIGHT)),
      12,
      1,
    );
    return [0, 1, 2].map(
      (channel) => data.reduce((sum, each, i) => sum + (i % 4 === channel ? each : 0), 0) / 12,
    );
  });
}
