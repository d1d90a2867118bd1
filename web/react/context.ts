import { FluidError } from 'decant';
import { createContext, use } from 'react';
import type { FluidState, Root } from './members/root.js';
import type { VesselMember } from './members/vessel-member.js';

interface FluidScope {
  readonly root: Root;
  readonly state: FluidState;
}

export const FluidContext = createContext<FluidScope | null>(null);
export const VesselContext = createContext<VesselMember | null>(null);

/** `user` is what the error calls the caller. */
export function useFluidScope(user: string): FluidScope {
  const scope = use(FluidContext);
  if (scope) return scope;
  throw new FluidError(
    'invalid-argument',
    `${user} is outside <Fluid>; put it inside one, and that inside <Canvas>. ` +
      "Import both from the same entry, 'decant/react' or 'decant/react/lite'.",
  );
}

/** The world and the view of the `<Fluid>` above. It renders again if either is replaced. */
export function useFluid(): FluidState {
  return useFluidScope('useFluid()').state;
}
