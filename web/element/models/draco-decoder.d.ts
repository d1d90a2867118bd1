// The build makes this module from the decoder that comes with Three.js. These are the parts in use.

declare class Pointer {
  readonly ptr: number;
}

export interface DracoMesh extends Pointer {
  num_faces(): number;
  num_points(): number;
}

interface Attribute extends Pointer {
  num_components(): number;
}

export interface Decoder extends Pointer {
  DecodeArrayToMesh(
    bytes: Int8Array,
    size: number,
    mesh: DracoMesh,
  ): { ok(): boolean; error_msg(): string };
  GetAttributeByUniqueId(mesh: DracoMesh, id: number): Attribute;
  GetAttributeDataArrayForAllPoints(
    mesh: DracoMesh,
    attribute: Attribute,
    type: number,
    size: number,
    into: number,
  ): boolean;
  GetTrianglesUInt32Array(mesh: DracoMesh, size: number, into: number): boolean;
}

export interface Draco extends Readonly<Record<`DT_${string}`, number>> {
  readonly HEAPU8: Uint8Array<ArrayBuffer>;
  readonly Decoder: new () => Decoder;
  readonly Mesh: new () => DracoMesh;
  _malloc(size: number): number;
  _free(pointer: number): void;
  destroy(object: Pointer): void;
}

export declare const wasmBase64: string;
export declare function start(options: { wasmBinary: Uint8Array }): Promise<Draco>;
