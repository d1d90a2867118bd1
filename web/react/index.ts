'use client';

export { Collider, type ColliderProps } from './collider.js';
export { useFluid } from './context.js';
export type { BodyEventProps } from './events.js';
export { Fluid, type FluidProps } from './fluid.js';
export { Ice, type IceProps } from './ice.js';
export type { NodesProp } from './members/nodes.js';
export type { FluidState } from './members/root.js';
export type { GroupProps } from './model-group.js';
export { PourControls, type PourControlsProps } from './pour-controls.js';
export { Vessel, type VesselProps } from './vessel.js';
