import { Matrix4, type Mesh, Quaternion, Sphere, Vector3, Vector4 } from 'three';
import type { IceCube } from '../../ice/ice-cube.js';
import { MOST_CUBES } from '../shaders/ice.js';

const [matrix, center, turn, size] = [
  new Matrix4(),
  new Vector3(),
  new Quaternion(),
  new Vector3(),
];
const vectors = () => Array.from({ length: MOST_CUBES }, () => new Vector4());

export type Cubes = readonly (readonly [id: number, IceCube])[];

/** The cubes of ice that are traced together, as the shader takes them. */
export class CubeSet {
  readonly uniforms = {
    cubeCount: { value: 0 },
    cubeCenters: { value: vectors() },
    cubeTurns: { value: vectors() },
    cubeSizes: { value: vectors() },
  };
  /** Those that are traced, each with a ball round it in that frame. */
  placed: { object: Mesh; sphere: Sphere }[] = [];

  /** `fromWorld` leads to the frame that they are traced in, which is in metres. */
  place(cubes: Cubes, fromWorld: Matrix4): void {
    const { cubeCount, cubeCenters, cubeTurns, cubeSizes } = this.uniforms;
    const traced = cubes.slice(0, MOST_CUBES);
    this.placed = [];
    cubeCount.value = traced.length;
    for (const [i, [id, { object, corner }]] of traced.entries()) {
      matrix.multiplyMatrices(fromWorld, object.matrixWorld).decompose(center, turn, size);
      this.placed.push({ object, sphere: new Sphere(center.clone(), size.length()) });
      // Multiples of the golden ratio are far apart for ids that are near.
      cubeCenters.value[i]?.set(center.x, center.y, center.z, (id * 0.618034) % 1);
      cubeTurns.value[i]?.set(turn.x, turn.y, turn.z, turn.w);
      cubeSizes.value[i]?.set(size.x, size.y, size.z, size.x * corner.value);
    }
  }
}
