'use client';

export { type FluidState, useFluid } from './context.js';
