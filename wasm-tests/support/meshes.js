// Vessels made of triangles by code, and the ways in which real files differ from clean ones.
import { FluidView } from 'decant/three';
import {
  BufferAttribute,
  BufferGeometry,
  CatmullRomCurve3,
  Group,
  LatheGeometry,
  Mesh,
  Scene,
  TubeGeometry,
  Vector2,
  Vector3,
} from 'three';
import { random } from './shapes.js';

export const lathe = (points, sides = 64) =>
  new LatheGeometry(
    points.map(({ x, y }) => new Vector2(x, y)),
    sides,
  );

/** A regular polygon's area over its circle's. */
export const faceting = (sides) => (sides / (2 * Math.PI)) * Math.sin((2 * Math.PI) / sides);

/** The outline of a wall round an inside profile that starts on the axis, at or above y = 0. */
export function walled(inside, thickness = 0.003) {
  const outside = inside.slice(1).map(({ x, y }) => ({ x: x + thickness, y }));
  const widest = outside.findIndex(({ y }, i) => outside.slice(i).every((point) => point.y >= y));
  const base = [0, outside[widest].x].map((x) => ({ x, y: -thickness }));
  return [...base, ...outside.slice(widest), ...inside.toReversed()];
}

export const trianglesIn = ({ attributes, index }) => ({
  positions: attributes.position.array,
  indices: index?.array,
});

/** Each triangle as its nine coordinates. */
export function soupOf(geometry) {
  const { position } = (geometry.index ? geometry.toNonIndexed() : geometry).attributes;
  const corner = (i) => [position.getX(i), position.getY(i), position.getZ(i)];
  return Array.from({ length: position.count / 3 }, (_, t) =>
    [0, 1, 2].flatMap((k) => corner(3 * t + k)),
  );
}

export const fromSoup = (soup) =>
  new BufferGeometry().setAttribute(
    'position',
    new BufferAttribute(Float32Array.from(soup.flat()), 3),
  );

/** Unwelded and shuffled, with a third of its faces flipped and some of them twice over. */
export function scrambled(geometry, seed) {
  const next = random(seed);
  const flipped = (t) => [...t.slice(0, 3), ...t.slice(6), ...t.slice(3, 6)];
  const faces = soupOf(geometry)
    .flatMap((t) => (next() < 0.02 ? [t, t] : [t]))
    .map((t) => ({ t: next() < 0.33 ? flipped(t) : t, place: next() }));
  return fromSoup(faces.sort((a, b) => a.place - b.place).map(({ t }) => t));
}

/** A view of the world in a scene, and a way to stand a geometry or a model in it as a vessel. */
export function modelStage(world, viewOptions) {
  const view = new FluidView(world, viewOptions);
  const scene = new Scene().add(view);
  const add = (model, options) => {
    const object = model.isObject3D ? model : new Mesh(model);
    if (!object.parent) scene.add(object);
    return view.addVessel(object, options);
  };
  return { view, scene, add };
}

/** Runs a tap 2 cm over a point until `volume` has come, and waits for it to land. */
export function fillFromAbove(world, point, volume, diameter = 0.004) {
  const position = { x: point.x, y: point.y + 0.02, z: point.z };
  const flow = 0.5 * diameter ** 2;
  const tap = world.addTap({ position, diameter, flow });
  world.run(volume / flow);
  world.remove(tap);
  world.run(2);
}

/** A round tube along a smooth line through some points, open at both ends. */
export function tube(points, radius) {
  const curve = new CatmullRomCurve3(points.map((point) => new Vector3().copy(point)));
  return new TubeGeometry(curve, 24, radius, 16);
}

export const groupOf = (...geometries) =>
  new Group().add(...geometries.map((geometry) => new Mesh(geometry)));
