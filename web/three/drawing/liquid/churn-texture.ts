import { Data3DTexture, LinearFilter, RedFormat, Vector3 } from 'three';
import type { Core } from '../../../core/module.js';
import type { DrawnFrame } from '../drawn-frame.js';

export function createChurnUniforms() {
  return {
    liquidChurns: { value: false },
    liquidChurn: { value: null as Data3DTexture | null },
    liquidChurnLow: { value: new Vector3() },
    liquidChurnHigh: { value: new Vector3() },
    liquidChurnRange: { value: 0 },
    /** 1 while it is drawn as its plane and its waves. */
    liquidCalmness: { value: 1 },
  };
}

type ChurnUniforms = ReturnType<typeof createChurnUniforms>;

/** Copies in where the liquid that the core last drew is, if it churns. */
export function showChurn(core: Core, { churn }: DrawnFrame, uniforms: ChurnUniforms): void {
  const [width = 0, height = 0, depth = 0] = churn.texels;
  uniforms.liquidChurns.value = width > 0;
  uniforms.liquidCalmness.value = width > 0 ? churn.calmness : 1;
  const { liquidChurn } = uniforms;
  const size = liquidChurn.value?.image;
  if (size && (size.width !== width || size.height !== height || size.depth !== depth)) {
    liquidChurn.value?.dispose();
    liquidChurn.value = null;
  }
  if (width === 0) return;
  liquidChurn.value ??= Object.assign(
    new Data3DTexture(new Uint8Array(width * height * depth), width, height, depth),
    { format: RedFormat, minFilter: LinearFilter, magFilter: LinearFilter },
  );
  liquidChurn.value.image.data?.set(core.drawnChurn());
  liquidChurn.value.needsUpdate = true;
  uniforms.liquidChurnLow.value.copy(churn.low);
  uniforms.liquidChurnHigh.value.copy(churn.high);
  uniforms.liquidChurnRange.value = churn.range;
}
