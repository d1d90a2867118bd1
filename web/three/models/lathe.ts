import { type BufferGeometry, type Matrix4, type Object3D, Vector3 } from 'three';
import { checkNumber } from '../../base/checks.js';
import { isLikelyVolume } from '../../shapes/cavities.js';
import { CAPACITY } from '../../shapes/mesh-vessel.js';
import type { ProfilePoint } from '../../shapes/profile-point.js';
import { RevolvedVessel } from '../../shapes/revolved-vessel.js';
import { matrixBetween } from './baking.js';
import type { Part } from './model-parts.js';

/** What a geometry's `userData` holds if the library turned it from a profile. */
interface Lathe {
  readonly profile: readonly ProfilePoint[];
  /** Of the triangles as they were made, so that any edit to them shows. */
  readonly checksum: number;
}

/** Of a model's size. It allows for rounding, and for nothing that would show. */
const TOLERANCE = 1e-6;

/** FNV-1a, a word at a time. */
function checksumOf({ attributes, index }: BufferGeometry): number {
  const positions = Float32Array.from(attributes.position?.array ?? []);
  let sum = 0x811c9dc5;
  for (const words of [new Uint32Array(positions.buffer), index?.array ?? []]) {
    for (const word of words) sum = Math.imul(sum ^ word, 0x01000193);
  }
  return sum;
}

/** Notes the profile that a geometry was turned from, in a way that survives `clone()`. */
export function markAsLathe(geometry: BufferGeometry, profile: readonly ProfilePoint[]): void {
  geometry.userData.decantLathe = {
    profile: profile.map(({ x, y }) => ({ x, y })),
    checksum: checksumOf(geometry),
  } satisfies Lathe;
}

/** The profile of a part that draws the whole of a marked geometry, just as it was made. */
function ownProfileOf({ mesh, cornerCount }: Part): readonly ProfilePoint[] | undefined {
  const { geometry } = mesh;
  const lathe: Lathe | undefined = geometry.userData.decantLathe;
  const isBent = 'isSkinnedMesh' in mesh || mesh.morphTargetInfluences?.some(Boolean);
  if (!lathe || isBent || cornerCount !== geometry.index?.count) return undefined;
  return lathe.checksum === checksumOf(geometry) ? lathe.profile : undefined;
}

/**
 * The profile of a model that is one marked lathe and nothing else, in `frame` and then through
 * `toMeters`. There is none if that leaves it off the y axis, or no longer round.
 */
export function profileOf(
  parts: readonly Part[],
  frame: Object3D,
  toMeters: Matrix4,
): ProfilePoint[] | undefined {
  const [part] = parts;
  const [copy, ...otherCopies] = parts.flatMap(({ copies }) => copies);
  const profile = part && otherCopies.length === 0 && ownProfileOf(part);
  if (!profile || !copy) return undefined;

  const matrix = matrixBetween(part.mesh, frame).premultiply(toMeters).multiply(copy);
  const [x, y, z] = [new Vector3(), new Vector3(), new Vector3()];
  matrix.extractBasis(x, y, z);
  const origin = new Vector3().setFromMatrixPosition(matrix);
  const width = x.length();
  const flaws = [x.y, z.y, y.x, y.z, origin.x, origin.z, z.length() - width, x.dot(z) / width];
  if (!(y.y > 0 && flaws.every((flaw) => Math.abs(flaw) <= TOLERANCE * width))) return undefined;
  return profile.map((point) => ({ x: point.x * width, y: origin.y + point.y * y.y }));
}

/** What an inside holds, as a sum of frusta, in m³. It runs from the axis to the rim. */
function volumeWithin(inside: readonly ProfilePoint[]): number {
  let volume = 0;
  inside.reduce((a, b) => {
    volume += (Math.PI / 3) * (b.y - a.y) * (a.x * a.x + a.x * b.x + b.x * b.x);
    return b;
  });
  return volume;
}

/**
 * The vessel that a profile makes, grown by `scale` to hold `capacity`. There is none if its size is
 * unlikely to be meant, so that it is read as any model is, with a warning.
 */
export function readLathe(profile: readonly ProfilePoint[], capacity: number | undefined) {
  const top = Math.max(...profile.map(({ y }) => y));
  const held = volumeWithin(profile.slice(profile.findLastIndex(({ y }) => y === top)).reverse());
  if (capacity === undefined && !isLikelyVolume(held)) return undefined;
  const scale =
    capacity === undefined ? 1 : Math.cbrt(checkNumber('capacity', capacity, CAPACITY) / held);
  const shape = new RevolvedVessel(profile.map(({ x, y }) => ({ x: scale * x, y: scale * y })));
  return { shape, scale, held };
}
