import { Mesh, MeshPhysicalMaterial, MeshStandardMaterial, SphereGeometry } from 'three';
import { createSlice, LEMON } from '../shared/citrus.js';

function createOlive(): Mesh {
  const skin = new MeshPhysicalMaterial({ color: 0x6f7d1e, roughness: 0.35, clearcoat: 0.6 });
  const olive = new Mesh(new SphereGeometry(0.009, 24, 16).scale(1, 1.35, 1), skin);
  const pepper = new MeshStandardMaterial({ color: 0xc2301a, roughness: 0.4 });
  return olive.add(new Mesh(new SphereGeometry(0.004, 12, 8).translate(0, 0.0088, 0), pepper));
}

/** Each one's model, and its density in kg/m³. An olive sinks, and a slice with its pith floats. */
export const garnishes = {
  Olive: { model: createOlive(), density: 1040 },
  Lemon: { model: createSlice(LEMON), density: 880 },
};
