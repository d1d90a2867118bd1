import type { FluidWorld, LiquidBody } from 'decant';
import type { FluidView } from 'decant/three';

export interface FluidState {
  readonly world: FluidWorld;
  readonly view: FluidView;
}

/** What a `<Fluid>` asks of each member, as its view changes and in every frame. */
interface Participant {
  leaveView(): void;
  check(): void;
  afterUpdate(): void;
  hasMoved(): boolean;
}

/** The members of one `<Fluid>`, and the world and view that they are in. */
export class Root {
  /** Asks for a frame. */
  readonly invalidate: () => void;
  readonly members = new Set<Participant>();
  /** The bodies that `<PourControls>` has in hand. */
  readonly held = new Set<LiquidBody>();
  #state: FluidState | undefined;

  constructor(invalidate: () => void) {
    this.invalidate = invalidate;
  }

  get state(): FluidState {
    if (!this.#state) throw new Error('A member of <Fluid> was used before it had a world.');
    return this.#state;
  }

  /** Every member leaves the last world and view, to join these when it is next shown or checked. */
  enter(state: FluidState): void {
    if (state === this.#state) return;
    for (const member of this.members) member.leaveView();
    this.#state = state;
  }
}
