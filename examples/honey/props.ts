import { createGlassMaterial } from 'decant/three';
import { LatheGeometry, Mesh, MeshStandardMaterial, Path, SphereGeometry } from 'three';
import { inMeters } from '../shared/outline.js';

/** From the middle of its base, up the outside and down the inside. */
export const potProfile = inMeters(
  new Path()
    .moveTo(0, 0)
    .lineTo(26, 0)
    .bezierCurveTo(46, 0, 48.5, 33, 41, 49)
    .quadraticCurveTo(38, 54, 39, 56)
    .quadraticCurveTo(40.5, 61, 37, 61)
    .lineTo(35.5, 60)
    .quadraticCurveTo(35.5, 53, 38, 48)
    .bezierCurveTo(45, 32, 42, 5, 24, 5)
    .lineTo(0, 5),
);

export function createPot(): Mesh {
  return new Mesh(new LatheGeometry(potProfile, 96), createGlassMaterial());
}

/** Half of its width at a distance from its tip, in millimetres. */
function halfWidthAt(along: number): number {
  const bowl =
    14.5 * Math.sqrt(Math.max(1 - ((along - 22) / 22) ** 2, 0)) * (1 + (along - 22) / 130);
  const end = Math.sqrt(Math.max(1 - (Math.max(along - 130, 0) / 10) ** 2, 0));
  const handle = along > 22 ? (2.2 + 4 * (Math.max(along - 55, 0) / 85) ** 1.5) * end : 0;
  return (bowl ** 3 + handle ** 3) ** (1 / 3);
}

/** A teaspoon that stands on its tip, with its bowl open towards z. It is a sphere, beaten flat. */
export function createTeaspoon(): Mesh {
  const geometry = new SphereGeometry(1, 20, 44);
  const [points, places] = [geometry.getAttribute('position'), geometry.getAttribute('uv')];
  for (let i = 0; i < points.count; i++) {
    const along = 70 * (1 - Math.cos(Math.PI * places.getY(i) ** 1.25));
    const angle = Math.atan2(points.getZ(i), points.getX(i));
    const width = halfWidthAt(along);
    const hollow = 0.03 * width ** 2 * Math.sin(angle) ** 2;
    const neck = 7 * Math.exp(-(((along - 75) / 24) ** 2));
    const face = Math.min(0.9, width) * Math.sin(angle);
    points.setXYZ(i, width * Math.cos(angle), along, face - hollow + neck);
  }
  geometry.scale(0.001, 0.001, 0.001).computeVertexNormals();
  return new Mesh(
    geometry,
    new MeshStandardMaterial({ color: 0xe4e4e6, metalness: 1, roughness: 0.3 }),
  );
}
