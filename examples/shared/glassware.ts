import { LatheGeometry, Mesh, MeshPhysicalMaterial, Path, type Vector2 } from 'three';
import { inMeters } from './outline.js';

/** A vessel's wall, each side from the axis to the rim, in metres. */
export interface Glassware {
  readonly inside: Vector2[];
  readonly outside: Vector2[];
}

export { inMeters };

export const bottleWare: Glassware = {
  inside: inMeters(
    new Path()
      .moveTo(0, 16)
      .bezierCurveTo(14, 16, 18, 6, 27, 6)
      .quadraticCurveTo(33, 6, 33, 14)
      .lineTo(33, 125)
      .bezierCurveTo(33, 165, 11, 165, 11, 200)
      .lineTo(11, 240),
  ),
  outside: inMeters(
    new Path()
      .moveTo(0, 12)
      .bezierCurveTo(13, 12, 17, 0, 28, 0)
      .quadraticCurveTo(35.5, 0, 35.5, 12)
      .lineTo(35.5, 125)
      .bezierCurveTo(35.5, 167, 13.5, 167, 13.5, 200)
      .lineTo(13.5, 226)
      .quadraticCurveTo(15, 227, 15, 230)
      .lineTo(15, 235)
      .quadraticCurveTo(15, 240, 12, 240),
  ),
};

export const glassWare: Glassware = {
  inside: inMeters(
    new Path()
      .moveTo(0, 56)
      .bezierCurveTo(16, 56, 39, 68, 39, 94)
      .quadraticCurveTo(39, 114, 31, 142),
  ),
  outside: inMeters(
    new Path()
      .moveTo(0, 0)
      .lineTo(31, 0)
      .quadraticCurveTo(34, 1.5, 30, 2.6)
      .bezierCurveTo(10, 5, 3.2, 5, 3.2, 20)
      .lineTo(3.2, 40)
      .bezierCurveTo(3.2, 50, 8, 52, 15, 56)
      .bezierCurveTo(28, 62, 40.4, 74, 40.4, 94)
      .quadraticCurveTo(40.4, 114, 32.4, 141.4)
      .quadraticCurveTo(32.1, 142.5, 31.4, 142.3),
  ),
};

export const tumblerWare: Glassware = {
  inside: inMeters(
    new Path().moveTo(0, 15).lineTo(25, 15).quadraticCurveTo(34.5, 15, 35, 24).lineTo(39.5, 92),
  ),
  outside: inMeters(
    new Path()
      .moveTo(0, 2)
      .lineTo(28, 2)
      .lineTo(31, 0)
      .quadraticCurveTo(36.5, 0, 37, 6)
      .lineTo(41.5, 91)
      .quadraticCurveTo(41.5, 92.6, 40.3, 92.6),
  ),
};

export const highballWare: Glassware = {
  inside: inMeters(
    new Path().moveTo(0, 14).lineTo(21, 14).quadraticCurveTo(27, 14, 27.3, 20).lineTo(32, 140),
  ),
  outside: inMeters(
    new Path()
      .moveTo(0, 0)
      .lineTo(26, 0)
      .quadraticCurveTo(28.5, 0, 28.6, 4)
      .lineTo(33.8, 139)
      .quadraticCurveTo(33.8, 140.5, 32.8, 140.5),
  ),
};

/** Ordinary Three.js glass, as a glTF would load: Decant asks nothing special of it. */
export function createGlassMaterial(): MeshPhysicalMaterial {
  return new MeshPhysicalMaterial({
    color: 0xfafcfc,
    transmission: 1,
    roughness: 0,
    thickness: 0.002,
    ior: 1.52,
  });
}

/** From the middle of its base, up the outside and down the inside. */
export const wallOf = ({ inside, outside }: Glassware) => [...outside, ...[...inside].reverse()];

export function createGlass(ware: Glassware): Mesh {
  return new Mesh(new LatheGeometry(wallOf(ware), 96), createGlassMaterial());
}
