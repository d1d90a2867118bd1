// A model may stand along more than one axis, and may have to be hollowed. Each is one reading.
import type { Matrix4, Object3D } from 'three';
import { FluidError } from '../../base/errors.js';
import type { FoundCavityRecord } from '../../core/boundary.js';
import { findCavity } from '../../shapes/cavities.js';
import type { Job, Steps } from '../../shapes/job.js';
import { MeshVessel, type MeshVesselOptions } from '../../shapes/mesh-vessel.js';
import type { RevolvedVessel } from '../../shapes/revolved-vessel.js';
import { profileOf, readLathe } from './lathe.js';
import type { Part } from './model-parts.js';
import { takeTriangles } from './model-triangles.js';

interface Model {
  readonly object: Object3D;
  readonly parts: readonly Part[];
  /** Undefined if no lid was named. */
  readonly lidParts: readonly Part[] | undefined;
  readonly hollow: MeshVesselOptions['hollow'] | 'auto';
  readonly interior: boolean | undefined;
  readonly capacity: number | undefined;
  readonly wallThickness: number;
}

interface Reading {
  readonly bake: Matrix4;
  readonly shape: RevolvedVessel | MeshVessel;
  readonly cavity?: FoundCavityRecord;
  /** By which the model has to grow to hold its `capacity`. */
  readonly scale: number;
  /** Before it has grown, m³. */
  readonly held: number;
}

type Stance = ReturnType<typeof takeStance>;

/** Takes down a model as it is now, with one of its axes up. It is a lathe, or else triangles. */
export function takeStance(model: Model, bake: Matrix4, toMeters: Matrix4) {
  const { object, parts, lidParts, hollow, interior, capacity } = model;
  const isAsModelled = [hollow === 'auto' ? undefined : hollow, interior].every(
    (is) => is === undefined || is === false,
  );
  const profile = isAsModelled && !lidParts && profileOf(parts, object, toMeters);
  const lathe = profile && readLathe(profile, capacity);
  if (lathe) return { bake, lathe };
  const mesh = takeTriangles('object', parts, object, toMeters);
  return { bake, mesh, lid: lidParts && takeTriangles('lid', lidParts, object, toMeters) };
}

function* read(
  job: Job,
  model: Model,
  stance: Stance,
  hollow: MeshVesselOptions['hollow'],
): Steps<Reading> {
  const { bake } = stance;
  if (stance.lathe) return { bake, ...stance.lathe };
  const mesh = yield* stance.mesh();
  const lid = stance.lid && (yield* stance.lid());
  yield;
  const { interior, capacity, wallThickness } = model;
  const shape = new MeshVessel(mesh, { hollow, interior, capacity, lid } as MeshVesselOptions);
  yield;
  const cavity = yield* findCavity(job, shape, wallThickness);
  const { scale } = cavity;
  return { bake, shape, cavity, scale, held: cavity.capacity / scale ** 3 };
}

/** The reading that holds the most. If none finds a cavity, it is the first one's error. */
function* roomiest(readings: Steps<Reading>[]): Steps<Reading | FluidError> {
  let best: Reading | FluidError | undefined;
  for (const steps of readings) {
    try {
      const reading = yield* steps;
      if (!best || best instanceof FluidError || reading.held > best.held) best = reading;
    } catch (error) {
      if (!(error instanceof FluidError && error.code === 'invalid-shape')) throw error;
      best ??= error;
    }
  }
  return best as Reading | FluidError;
}

/** The last of `stances` is along the axis that the model stands on. */
export function* chooseReading(job: Job, model: Model, stances: Stance[]): Steps<Reading> {
  const { hollow } = model;
  const given = hollow === 'auto' ? undefined : hollow;
  const best = yield* roomiest(stances.map((stance) => read(job, model, stance, given)));
  const isSealed =
    best instanceof FluidError || (best.cavity?.isMereDent && !best.cavity.isPartlyFilled);
  if (hollow === 'auto' && isSealed) return yield* read(job, model, stances.at(-1) as Stance, true);
  if (best instanceof FluidError) throw best;
  return best;
}
