// Artists' models, which are not ours to commit. DECANT_MODELS names the folder that holds them.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { BufferAttribute, BufferGeometry, MeshStandardMaterial } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { OBJLoader } from 'three/addons/loaders/OBJLoader.js';
import { root } from '../../scripts/lib/shell.js';

export const modelFolder = process.env.DECANT_MODELS ?? join(root, '..', 'shared', 'models');
export const hasModels = existsSync(modelFolder);

// Three.js's file loader reports its progress as a browser would.
globalThis.ProgressEvent ??= class extends Event {};

/** The decoder that Three.js ships, which is a script and not a module. */
function loadDraco() {
  const require = createRequire(import.meta.url);
  const path = require.resolve('three/addons/libs/draco/draco_wasm_wrapper.js');
  const source = `${readFileSync(path, 'utf8')}; return DracoDecoderModule;`;
  const start = new Function('require', '__dirname', source)(require, dirname(path));
  const wasmBinary = readFileSync(join(dirname(path), 'draco_decoder.wasm'));
  return new Promise((resolve) => start({ wasmBinary, onModuleLoaded: (d) => resolve({ d }) }));
}

/** Stands in for DRACOLoader, which needs a Web Worker. It decodes positions and faces. */
const dracoLoader = {
  preload() {},
  async decodeDracoFile(bytes, done, attributeIds) {
    const { d } = await loadDraco();
    const [decoder, mesh] = [new d.Decoder(), new d.Mesh()];
    decoder.DecodeArrayToMesh(new Int8Array(bytes), bytes.byteLength, mesh);
    const copyOut = (Type, count, fill) => {
      const pointer = d._malloc(4 * count);
      fill(4 * count, pointer);
      return new Type(d.HEAPF32.buffer, pointer, count).slice();
    };
    const attribute = decoder.GetAttributeByUniqueId(mesh, attributeIds.position);
    const positions = copyOut(Float32Array, 3 * mesh.num_points(), (...into) =>
      decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, d.DT_FLOAT32, ...into),
    );
    const indices = copyOut(Uint32Array, 3 * mesh.num_faces(), (...into) =>
      decoder.GetTrianglesUInt32Array(mesh, ...into),
    );
    const geometry = new BufferGeometry().setIndex(new BufferAttribute(indices, 1));
    done(geometry.setAttribute('position', new BufferAttribute(positions, 3)));
  },
};

/** Node cannot load the pictures that materials ask for. */
const withoutPictures = {
  name: 'withoutPictures',
  loadMaterial: async () => new MeshStandardMaterial(),
};

/** A .gltf with its buffers inline. */
function selfContained(path) {
  const gltf = JSON.parse(readFileSync(path, 'utf8'));
  for (const buffer of gltf.buffers.filter(({ uri }) => !uri.startsWith('data:'))) {
    const bytes = readFileSync(join(dirname(path), buffer.uri));
    buffer.uri = `data:application/octet-stream;base64,${bytes.toString('base64')}`;
  }
  return JSON.stringify(gltf);
}

/** The scene of a file in the models' folder, as Three.js loads it. */
export async function loadModel(name) {
  const path = join(modelFolder, name);
  if (name.endsWith('.obj')) return new OBJLoader().parse(readFileSync(path, 'utf8'));
  const data = name.endsWith('.gltf')
    ? selfContained(path)
    : new Uint8Array(readFileSync(path)).buffer;
  if (name.endsWith('.fbx')) return new FBXLoader().parse(data, '');
  const loader = new GLTFLoader().setDRACOLoader(dracoLoader).register(() => withoutPictures);
  return (await loader.parseAsync(data, '')).scene;
}
