export { PourControls, type PourControlsEventMap } from './controls/pour-controls.js';
export { FluidView, type FluidViewOptions } from './fluid-view.js';
