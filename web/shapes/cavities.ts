import {
  type FoundCavityRecord,
  unpackFoundCavity,
  VesselSourceReading,
} from '../core/boundary.js';
import type { WorldLink } from '../handles/link.js';
import type { Job, Steps } from './job.js';
import type { MeshVessel } from './mesh-vessel.js';
import { NO_TRIANGLES } from './triangles.js';

// More than a bath or less than a drop is seldom meant. m³.
const LARGEST_LIKELY = 0.25;
const SMALLEST_LIKELY = 2e-8;

export const isLikelyVolume = (volume: number) =>
  volume >= SMALLEST_LIKELY && volume <= LARGEST_LIKELY;

const warnedKeys = new WeakMap<WorldLink, Set<number>>();

/** Has the core find a vessel's cavity, or recall it. `wallThickness` is for an `interior`. */
export function* findCavity(
  job: Job,
  shape: MeshVessel,
  wallThickness: number,
): Steps<FoundCavityRecord> {
  const { interior, hollow, lid = NO_TRIANGLES, capacity = Number.NaN } = shape.options;
  const made = interior ? { wallThickness } : hollow || {};
  const preparation = yield* job.prepare((core, id) =>
    core.readVessel(
      id,
      shape.positions,
      shape.indices,
      lid.positions,
      lid.indices,
      VesselSourceReading[interior ? 'interior' : hollow ? 'hollowed' : 'asModelled'],
      made.wallThickness ?? Number.NaN,
      (hollow ? hollow.mouthHeight : undefined) ?? Number.NaN,
      capacity,
    ),
  );
  return unpackFoundCavity(job.link.core.prepared(preparation));
}

/** Says, once for each shape, what its user is unlikely to have meant. */
export function warnOfDoubts(link: WorldLink, shape: MeshVessel, cavity: FoundCavityRecord): void {
  const warned = warnedKeys.get(link) ?? new Set();
  if (warned.has(cavity.key)) return;
  const warn = (doubt: string) => {
    warnedKeys.set(link, warned.add(cavity.key));
    console.warn(`Decant: ${doubt}`);
  };
  const inLitres = (volume: number) => `${Number((1000 * volume).toPrecision(3))} litres`;
  const litres = inLitres(cavity.volume);
  if (!isLikelyVolume(cavity.volume) && shape.options.capacity === undefined) {
    warn(
      `this vessel holds ${litres}. If its units are not metres, scale it, set the view's ` +
        'unitsPerMeter, or pass capacity. If it is meant, pass that as capacity.',
    );
  }
  const isConfirmed = shape.options.capacity !== undefined && Math.abs(cavity.scale - 1) < 0.05;
  if (cavity.isMereDent && !cavity.isPartlyFilled && !isConfirmed) {
    const growth =
      cavity.scale === 1 ? '' : `, so capacity scaled it by ${cavity.scale.toPrecision(3)}`;
    warn(
      `the cavity found in this model is small beside it, and holds ${inLitres(cavity.capacity / cavity.scale ** 3)}${growth}. ` +
        'If the model is sealed or has a false floor, pass hollow: true. If it lies on its side or ' +
        'upside down, stand it upright first. If this is meant, pass what it holds as capacity.',
    );
  }
  if (cavity.isPartlyFilled) {
    warn(
      `a part of this model fills most of it, and leaves ${litres}. If that part is a modelled ` +
        'drink, name it in ignore, or pass hollow: true.',
    );
  }
}
