// Three.js's own loader decodes in a worker that it makes from a blob, which a strict
// Content-Security-Policy forbids. One glass takes only milliseconds, so this does it in the page.
import { BufferAttribute, BufferGeometry } from 'three';
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import type { Draco } from './draco-decoder.js';

const ARRAYS = { Float32Array, Int8Array, Int16Array, Uint8Array, Uint16Array, Uint32Array };
type ArrayName = keyof typeof ARRAYS;
type ById<Value> = Readonly<Record<string, Value>>;

function decode(draco: Draco, bytes: ArrayBuffer, ids: ById<number>, types: ById<ArrayName>) {
  const [decoder, mesh] = [new draco.Decoder(), new draco.Mesh()];
  const copyOut = (type: ArrayName, count: number, write: (size: number, into: number) => void) => {
    const size = count * ARRAYS[type].BYTES_PER_ELEMENT;
    const pointer = draco._malloc(size);
    write(size, pointer);
    const { buffer } = draco.HEAPU8.slice(pointer, pointer + size);
    draco._free(pointer);
    return new ARRAYS[type](buffer);
  };
  try {
    const status = decoder.DecodeArrayToMesh(new Int8Array(bytes), bytes.byteLength, mesh);
    if (!status.ok()) throw new Error(`its Draco mesh is damaged: ${status.error_msg()}`);
    const geometry = new BufferGeometry();
    const corners = copyOut('Uint32Array', 3 * mesh.num_faces(), (size, into) =>
      decoder.GetTrianglesUInt32Array(mesh, size, into),
    );
    for (const [name, id] of Object.entries(ids)) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      const [type = 'Float32Array', width] = [types[name], attribute.num_components()];
      const code = draco[`DT_${type.replace('Array', '').toUpperCase()}`] ?? 0;
      const values = copyOut(type, width * mesh.num_points(), (size, into) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, code, size, into),
      );
      geometry.setAttribute(name, new BufferAttribute(values, width));
    }
    return geometry.setIndex(new BufferAttribute(corners, 1));
  } finally {
    draco.destroy(mesh);
    draco.destroy(decoder);
  }
}

async function startDraco(): Promise<Draco> {
  const { start, wasmBase64 } = await import('./draco-decoder.js');
  return start({ wasmBinary: Uint8Array.from(atob(wasmBase64), (byte) => byte.charCodeAt(0)) });
}

/** All that `GLTFLoader` asks of a `DRACOLoader`. Its decoder is freed with it. */
export function createDracoLoader(): DRACOLoader {
  let draco: Promise<Draco> | undefined;
  const loader = {
    preload: () => undefined,
    decodeDracoFile(
      bytes: ArrayBuffer,
      onDone: (geometry: BufferGeometry) => void,
      ids: ById<number>,
      types: ById<ArrayName>,
      _colorSpace: unknown,
      onError: (error: unknown) => void,
    ) {
      draco ??= startDraco();
      draco.then((started) => onDone(decode(started, bytes, ids, types))).catch(onError);
    },
  };
  return loader as unknown as DRACOLoader;
}
