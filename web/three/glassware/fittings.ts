import {
  BufferGeometry,
  DoubleSide,
  LatheGeometry,
  Mesh,
  MeshStandardMaterial,
  Vector3,
} from 'three';
import { markAsFitting } from '../models/fittings.js';
import type { Design, Graduations } from './designs.js';
import { inMeters, type Outline, sampleOutline } from './outline.js';
import { SEGMENTS } from './wall.js';

/** Half the width of a graduation's line, mm. */
const HALF_LINE = 0.35;
/** A short line goes round this many segments of the wall, and every other line is twice as long. */
const SHORT_LINE = 4;

function createSteel(name: string, outline: Outline): Mesh {
  const points = sampleOutline(outline).map(({ point }) => inMeters(point));
  const steel = new MeshStandardMaterial({ color: 0xe8e4dc, metalness: 1, roughness: 0.3 });
  return Object.assign(new Mesh(new LatheGeometry(points, SEGMENTS), steel), { name });
}

/** They start from the side that faces +z. */
function createGraduations({ radius, lowest, spacing, count }: Graduations): Mesh {
  const corners: Vector3[] = [];
  for (let line = 0; line < count; line++) {
    const at = (segment: number, side: number) =>
      new Vector3().setFromCylindricalCoords(
        radius,
        (2 * Math.PI * segment) / SEGMENTS,
        lowest + line * spacing + side * HALF_LINE,
      );
    for (let i = 0; i < (line % 2 ? 1 : 2) * SHORT_LINE; i++) {
      corners.push(at(i, -1), at(i + 1, -1), at(i, 1), at(i, 1), at(i + 1, -1), at(i + 1, 1));
    }
  }
  const geometry = new BufferGeometry().setFromPoints(corners.map(inMeters));
  geometry.computeVertexNormals();
  const enamel = new MeshStandardMaterial({ roughness: 0.6, side: DoubleSide });
  return Object.assign(new Mesh(geometry, enamel), { name: 'graduations' });
}

/** The parts of a piece that are not glass. */
export function createFittings({ cap, band, graduations }: Design): Mesh[] {
  const trim = [
    ...(band ? [createSteel('band', band)] : []),
    ...(graduations ? [createGraduations(graduations)] : []),
  ];
  for (const mesh of trim) markAsFitting(mesh, 'trim');
  if (!cap) return trim;
  const lid = createSteel('cap', cap);
  markAsFitting(lid, 'cap');
  lid.visible = false;
  return [...trim, lid];
}
