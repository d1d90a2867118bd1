// A tag has no room for the options of `addVessel`, so what they would say is worked out here.
import { createGlassMaterial } from 'decant/three';
import { Box3, Group, Mesh, MeshStandardMaterial, type Object3D, Vector3 } from 'three';
import type { Role } from '../attributes/vessels.js';

/** How far a real one may reach along its longest side, m. */
const SIZES = { glass: { least: 0.03, most: 0.35 }, bottle: { least: 0.05, most: 0.5 } };
/** Metres in the units that models come in. */
const UNITS = [1, 0.01, 0.001];
/** Parts of a model that would be in the way of a pour, by their names. */
const IN_THE_WAY = /(^|[^a-z])(cork|cap|lid|stopper|liquid|fluid)([^a-z]|$)/i;

export function meshesIn(object: Object3D): Mesh[] {
  const meshes: Mesh[] = [];
  object.traverse((node) => node instanceof Mesh && meshes.push(node));
  return meshes;
}

/** Round all that can be seen of it. */
export function boxOf(object: Object3D): Box3 {
  const box = new Box3();
  object.updateWorldMatrix(true, true);
  for (const mesh of meshesIn(object)) if (mesh.visible) box.expandByObject(mesh, true);
  return box;
}

/** Hides a model's cork and its modelled drink, unless that would leave nothing. */
function uncork(meshes: readonly Mesh[]): void {
  const isInTheWay = ({ name }: Object3D) =>
    IN_THE_WAY.test(name.replace(/([a-z])([A-Z])/g, '$1 $2'));
  // A node of several materials loads as a group, which has its name.
  const parts = meshes.filter((mesh) => [mesh, mesh.parent ?? mesh].some(isInTheWay));
  if (parts.length < meshes.length) for (const part of parts) part.visible = false;
}

/** A mesh that was saved with no material becomes glass. What is not glass throws a shadow. */
function dress(mesh: Mesh): void {
  const { material } = mesh;
  if (!(material instanceof MeshStandardMaterial)) return;
  const { name, metalness, roughness, map, color, transparent } = material;
  const isDefault = !name && !map && metalness * roughness === 1 && color.getHex() === 0xffffff;
  if (isDefault) mesh.material = createGlassMaterial();
  else mesh.castShadow = !transparent && !('transmission' in material && material.transmission);
}

/**
 * A model as a vessel, with the middle of its base at the origin. It `isLifeSize` if its size is
 * that of a real one in some unit. If not, it is given the greatest such size for now.
 */
export function fit(model: Object3D, role: Role): { object: Object3D; isLifeSize: boolean } {
  const meshes = meshesIn(model);
  uncork(meshes);
  for (const mesh of meshes) dress(mesh);
  const box = boxOf(model);
  const size = Math.max(...box.getSize(new Vector3()));
  if (!(box.max.y > box.min.y)) throw new Error('it has no mesh that stands up');
  const { least, most } = SIZES[role];
  const unit = UNITS.find((each) => each * size >= least && each * size <= most);
  const sized = new Group().add(model);
  sized.scale.setScalar(unit ?? most / size);
  sized.position.sub(box.getCenter(new Vector3()).setY(box.min.y)).multiply(sized.scale);
  return { object: new Group().add(sized), isLifeSize: unit !== undefined };
}
