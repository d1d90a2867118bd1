import { type BufferGeometry, Mesh, type MeshStandardMaterial } from 'three';
import { checkChoice } from '../../base/checks.js';
import { createGlassMaterial } from '../glass-material.js';
import { DESIGNS, type GlasswareName } from './designs.js';
import { createFittings } from './fittings.js';
import { createGeometry } from './geometry.js';

/** Every name that `createGlassware` takes. */
export const glasswareNames: readonly GlasswareName[] = /* @__PURE__ */ Object.freeze(
  /* @__PURE__ */ Object.keys(DESIGNS) as GlasswareName[],
);

const CLEAR = 0xfcfefd;

/**
 * A life-size glass `Mesh`, ready for `view.addVessel`. It is in metres, and stands on y = 0 about
 * the y axis. Its geometry and material are new, and yours to dispose of.
 */
export function createGlassware(name: GlasswareName): Mesh<BufferGeometry, MeshStandardMaterial> {
  const design = DESIGNS[checkChoice('name', name, glasswareNames)];
  const glass = createGlassMaterial({ color: design.color ?? CLEAR });
  const mesh = new Mesh(createGeometry(design), glass);
  mesh.name = name;
  for (const fitting of createFittings(design)) mesh.add(fitting);
  return mesh;
}
