import { Color, Matrix4, type Texture, Vector2 } from 'three';
import { DepthScale } from './scene/depth-scale.js';
import { PROBE_SIZE } from './scene/probe.js';
import { MOST_NEIGHBORS } from './shaders/surroundings.js';

export type FrameUniforms = ReturnType<typeof createFrameUniforms>;

const texture = () => ({ value: null as Texture | null });

/** What all of a view's traced materials share. The shaders say what each is. */
export function createFrameUniforms() {
  return {
    metersPerUnit: { value: 1 },
    viewToClip: { value: new Matrix4() },
    viewToProbe: { value: new Matrix4() },
    probeMap: texture(),
    probeNearness: texture(),
    probeTexel: { value: 2 / PROBE_SIZE },
    backdropMap: texture(),
    backdropDepth: texture(),
    backdropScale: { value: new DepthScale() },
    bubbleMap: texture(),
    neighbors: { value: Array.from({ length: MOST_NEIGHBORS }, () => new Vector2()) },
    showsFilms: { value: false },
    neighborCount: { value: 0 },
    pageColor: { value: new Color() },
    pageShows: { value: false },
    hasFlatBackground: { value: false },
    startMap: texture(),
    tracedMap: texture(),
    resolvedMap: texture(),
    mostInterfaces: { value: 0 },
    mostPaths: { value: 0 },
    // A loop whose bound is a uniform is not unrolled, which keeps the shaders quick to compile.
    marchSteps: { value: 24 },
    surfaceSteps: { value: 3 },
    screenSteps: { value: 14 },
    cellCorners: { value: 8 },
  };
}
