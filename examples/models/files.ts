import { Box3, type Mesh, type Object3D, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';

/** Why some files give no model, in words for the visitor. */
export class FileProblem extends Error {}

interface Resource {
  uri?: string;
}

const draco = new DRACOLoader();

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    return [await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[] = [];
  // A folder is listed in batches, the last of which is empty.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return files;
    for (const each of batch) files.push(...(await filesUnder(each)));
  }
}

/** The files of a drop, with those in any folder. It has to be called during the event. */
export async function filesOf({ items }: DataTransfer): Promise<File[]> {
  const lists = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry ? filesUnder(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(lists)).flat();
}

/** Files that are picked lose their folders, so only the last part of a path can be matched. */
function nameIn(uri: string): string {
  const name = uri.split(/[/\\]/).at(-1) ?? '';
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Points a model's buffers and textures at the visitor's files, so that nothing is fetched. */
class Companions {
  readonly missingTextures: string[] = [];
  readonly #files: readonly File[];
  readonly #urls: string[] = [];

  constructor(files: readonly File[]) {
    this.#files = files;
  }

  attach(parser: GLTFParser): void {
    const { buffers = [], images = [] } = parser.json as Record<string, Resource[] | undefined>;
    const needed = buffers.flatMap((buffer) => this.#find(buffer) ?? []);
    if (needed.length > 0) {
      throw new FileProblem(`needs ${needed.join(' and ')}. Pick or drop them together.`);
    }
    // A vessel can do without its pictures.
    const missing = images.map((image) => this.#find(image));
    this.missingTextures.push(...missing.flatMap((name) => name ?? []));
    const load = parser.loadTextureImage.bind(parser);
    parser.loadTextureImage = (texture, image, loader) =>
      missing[image] === undefined
        ? load(texture, image, loader)
        : (Promise.resolve(null) as never);
  }

  release(): void {
    for (const url of this.#urls) URL.revokeObjectURL(url);
  }

  /** Returns the name of its file if that is missing. */
  #find(resource: Resource): string | undefined {
    if (resource.uri === undefined || resource.uri.startsWith('data:')) return undefined;
    const name = nameIn(resource.uri);
    const file = this.#files.find((each) => each.name.toLowerCase() === name.toLowerCase());
    if (!file) return name;
    resource.uri = URL.createObjectURL(file);
    this.#urls.push(resource.uri);
    return undefined;
  }
}

function checkScene(scene: Object3D | undefined): Object3D {
  if (!scene) throw new FileProblem('has no scene. Export it again with its objects in one.');
  const meshes = scene.getObjectsByProperty('isMesh', true) as Mesh[];
  const size = new Box3().setFromObject(scene).getSize(new Vector3()).length();
  if (meshes.length > 0 && size > 0 && Number.isFinite(size)) return scene;
  throw new FileProblem('has no surfaces in its scene, so there is nothing to fill.');
}

/** The first .glb or .gltf among some files, which may include its .bin and its textures. */
export async function readModel(files: readonly File[]) {
  const file = files.find(({ name }) => /\.gl(b|tf)$/i.test(name));
  if (!file)
    throw new FileProblem('This page opens a .glb, or a .gltf with its .bin and textures.');
  const companions = new Companions(files);
  const loader = new GLTFLoader().setDRACOLoader(draco).setMeshoptDecoder(MeshoptDecoder);
  loader.register((parser) => ({
    name: 'companions',
    beforeRoot: async () => companions.attach(parser),
  }));
  try {
    const { scene } = await loader.parseAsync(await file.arrayBuffer(), '');
    return { model: checkScene(scene), missingTextures: companions.missingTextures };
  } catch (cause) {
    const problem =
      cause instanceof FileProblem ? cause.message : 'cannot be read as a glTF 2 model.';
    throw new FileProblem(`${file.name} ${problem}`, { cause });
  } finally {
    companions.release();
  }
}
