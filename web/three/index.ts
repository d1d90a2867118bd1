export { CavityHelper } from './cavity-helper.js';
export { PourControls, type PourControlsEventMap } from './controls/pour-controls.js';
export { ParticleDebugView, type ParticleDebugViewOptions } from './drawing/particle-debug-view.js';
<<<<<<< HEAD
export { FluidView, type FluidViewEventMap, type FluidViewOptions } from './fluid-view.js';
=======
export { FluidView } from './fluid-view.js';
export { createGlassMaterial, type GlassOptions } from './glass-material.js';
>>>>>>> 0eb2006 (Draw spreading dye, bubbles and foam, and offer glass and a lens)
export type { ModelOptions, VesselOptions } from './models/add-model.js';
export type { Nodes } from './models/nodes.js';
export type { FluidViewOptions } from './view-options.js';
