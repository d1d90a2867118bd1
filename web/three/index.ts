export { CavityHelper } from './cavity-helper.js';
export {
  PourControls,
  type PourControlsEventMap,
  type PourControlsOptions,
} from './controls/pour-controls.js';
export {
  ParticleDebugView,
  type ParticleDebugViewOptions,
} from './drawing/particles/particle-debug-view.js';
export { FluidView, type FluidViewEventMap } from './fluid-view.js';
export { createGlassMaterial, type GlassOptions } from './glass-material.js';
export { createGlassware, glasswareNames } from './glassware/create-glassware.js';
export type { GlasswareName } from './glassware/designs.js';
export type { IceOptions } from './ice/add-ice.js';
export type { FloatingModelOptions, ModelOptions, VesselOptions } from './models/add-model.js';
export type { Nodes } from './models/nodes.js';
export type { FluidViewOptions } from './view-options.js';
