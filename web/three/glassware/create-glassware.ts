import { type BufferGeometry, Mesh, MeshPhysicalMaterial, MeshStandardMaterial } from 'three';
import { checkChoice } from '../../base/checks.js';
import { markAsCap } from '../models/cap.js';
import { DESIGNS, type GlasswareName } from './designs.js';
import { createGeometry } from './geometry.js';
import type { Outline } from './outline.js';

/** Every name that `createGlassware` takes. */
export const glasswareNames: readonly GlasswareName[] = /* @__PURE__ */ Object.freeze(
  /* @__PURE__ */ Object.keys(DESIGNS) as GlasswareName[],
);

const CLEAR = 0xfafcfc;

function createCap(outline: Outline): Mesh {
  const steel = new MeshStandardMaterial({ color: 0xe8e4dc, metalness: 1, roughness: 0.3 });
  const cap = new Mesh(createGeometry({ wall: outline }), steel);
  cap.name = 'cap';
  markAsCap(cap);
  return cap;
}

/**
 * A life-size glass `Mesh`, ready for `view.addVessel`. It is in metres, and stands on y = 0 about
 * the y axis. Its geometry and material are new, and yours to dispose of.
 */
export function createGlassware(name: GlasswareName): Mesh<BufferGeometry, MeshPhysicalMaterial> {
  const design = DESIGNS[checkChoice('name', name, glasswareNames)];
  const glass = new MeshPhysicalMaterial({
    color: design.color ?? CLEAR,
    transmission: 1,
    roughness: 0,
    thickness: 0.002,
    ior: 1.52,
  });
  const mesh = new Mesh(createGeometry(design), glass);
  mesh.name = name;
  if (design.cap) mesh.add(createCap(design.cap));
  return mesh;
}
