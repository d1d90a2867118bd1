import { LatheGeometry, Mesh, MeshStandardMaterial, Path } from 'three';
import { type Glassware, inMeters } from '../shared/glassware.js';

/** A cobbler shaker in glass. Its neck is too narrow for a cube, and so strains the drink. */
export const shakerWare: Glassware = {
  inside: inMeters(
    new Path()
      .moveTo(0, 9)
      .lineTo(23, 9)
      .quadraticCurveTo(31, 9, 31.6, 17)
      .lineTo(39, 118)
      .bezierCurveTo(40, 146, 11, 146, 11, 162)
      .lineTo(11, 172),
  ),
  outside: inMeters(
    new Path()
      .moveTo(0, 0)
      .lineTo(30, 0)
      .quadraticCurveTo(33, 0, 33.3, 4)
      .lineTo(41.3, 118)
      .bezierCurveTo(42.3, 148, 13.5, 148, 13.5, 162)
      .lineTo(13.5, 171)
      .quadraticCurveTo(13.5, 172, 12, 172),
  ),
};

export const coupeWare: Glassware = {
  inside: inMeters(new Path().moveTo(0, 72).bezierCurveTo(30, 72, 48, 86, 47, 114)),
  outside: inMeters(
    new Path()
      .moveTo(0, 0)
      .lineTo(33, 0)
      .quadraticCurveTo(36, 1.5, 32, 2.6)
      .bezierCurveTo(10, 5, 3.4, 5, 3.4, 20)
      .lineTo(3.4, 56)
      .bezierCurveTo(3.4, 66, 8, 69, 16, 71)
      .bezierCurveTo(36, 74, 49.5, 88, 48.5, 113.5)
      .quadraticCurveTo(48.3, 114.6, 47.5, 114.4),
  ),
};

/** It sits on the shaker's neck, in the shaker's frame. */
export function createCap(): Mesh {
  const outline = new Path()
    .moveTo(13.6, 158)
    .lineTo(17.5, 158)
    .quadraticCurveTo(18.5, 159.5, 17, 161)
    .lineTo(16.4, 179)
    .quadraticCurveTo(16.2, 184, 11, 184.5)
    .lineTo(0, 185);
  const steel = new MeshStandardMaterial({ color: 0xe8e4dc, metalness: 1, roughness: 0.32 });
  const cap = new Mesh(new LatheGeometry(inMeters(outline), 48), steel);
  cap.castShadow = true;
  return cap;
}
