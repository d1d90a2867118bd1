import type { Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { createDracoLoader } from './draco.js';

/** The scene of a .glb or a .gltf. What it throws says why, in words that can follow "but". */
export async function loadGltf(url: string): Promise<Object3D> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const bytes = await response.arrayBuffer();
  if (!/^\s*(glTF|\{)/.test(new TextDecoder().decode(bytes.slice(0, 64)))) {
    throw new Error('it is not glTF (a server may have answered with a page)');
  }
  const loader = new GLTFLoader()
    .setDRACOLoader(createDracoLoader())
    .setMeshoptDecoder(MeshoptDecoder);
  // Its other files are beside where any redirection led. A blob or a data URL has none.
  const folder = response.url.startsWith('http') ? new URL('.', response.url).href : '';
  const { scene } = await loader.parseAsync(bytes, folder);
  if (!scene) throw new Error('it has no scene');
  return scene;
}
