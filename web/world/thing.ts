import type { Hole } from '../bodies/hole.js';
import type { LiquidBody } from '../bodies/liquid-body.js';
import type { Collider } from '../colliders/collider.js';
import { type JetRecord, unpackJet } from '../core/boundary.js';
import type { BuoyancyVolume } from '../floating/buoyancy-volume.js';
import type { FloatingBody } from '../floating/floating-body.js';
import type { Puddle } from '../free-liquid/puddle.js';
import type { Tap } from '../free-liquid/tap.js';
import { Handle } from '../handles/handle.js';
import type { ParticleFluid } from '../particles/particle-fluid.js';
import type { Pipe } from '../pipes/pipe.js';
import type { RodNetwork } from '../rods/rod-network.js';
import type { Smoke } from '../smoke/smoke.js';
import type { SmokeSource } from '../smoke/smoke-source.js';

/** Anything in a world that has an id. Later releases may add kinds. */
export type Thing =
  | LiquidBody
  | Hole
  | Pipe
  | Jet
  | Puddle
  | Collider
  | FloatingBody
  | BuoyancyVolume
  | RodNetwork
  | Tap
  | ParticleFluid
  | Smoke
  | SmokeSource;

// A jet is declared here because it is a thing, and any thing may be its source.

/**
 * All that one source has poured: `emitted = inFlight + landed + brokenUp`, in m³. It appears with
 * the source's first pour, and lasts as long as the source and its stream in the air do.
 */
export class Jet extends Handle {
  /** The body, tap, coated collider or overflowing puddle that pours it, or null once that is removed. */
  get source(): Thing | null {
    return (this.link.handles.get(this.#read().source) as Thing | undefined) ?? null;
  }

  get emitted(): number {
    return this.#read().emitted;
  }

  /** What is still a stream, or hangs at the outlet to drip. */
  get inFlight(): number {
    return this.#read().inFlight;
  }

  /** What has reached a vessel or a puddle as a stream. */
  get landed(): number {
    return this.#read().landed;
  }

  /** What has become drops or spray, or escaped. */
  get brokenUp(): number {
    return this.#read().brokenUp;
  }

  /** @internal */
  protected get noun(): string {
    return 'jet';
  }

  #read(): JetRecord {
    return unpackJet(this.core.jet(this.id));
  }
}
