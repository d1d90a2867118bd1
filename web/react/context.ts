import { FluidError, type FluidWorld } from 'decant';
import type { FluidView } from 'decant/three';
import { createContext, use } from 'react';

export interface FluidState {
  readonly world: FluidWorld;
  readonly view: FluidView;
}

const FluidContext = createContext<FluidState | null>(null);

/** The world and the view of the `<Fluid>` above. */
export function useFluid(): FluidState {
  const state = use(FluidContext);
  if (state) return state;
  throw new FluidError('invalid-argument', 'useFluid() is outside <Fluid>; put it inside one.');
}
