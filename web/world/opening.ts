// Loads a module, and starts or restores the core's world in it.
import { FluidError } from '../base/errors.js';
import { Kind } from '../core/boundary.js';
import type { Host } from '../core/host.js';
import { type LoadOptions, loadRuntime } from '../core/load.js';
import { WorldLink } from '../handles/link.js';
import { ParticleFluid } from '../particles/particle-fluid.js';
import { handleClassOf } from './handle-classes.js';
import { checkHostOptions, checkSnapshot, checkWorldOptions } from './world-options.js';

async function open(
  host: Host,
  options: LoadOptions,
  start: (link: WorldLink) => void,
): Promise<WorldLink> {
  const link = new WorldLink(await loadRuntime(host, options), handleClassOf, host.edition.isLite);
  try {
    start(link);
  } catch (error) {
    link.dispose();
    // No one has the world yet, so nothing is lost with it, and one thread gives the same results.
    if (error instanceof FluidError && error.code === 'thread-failed') {
      return open(host, { ...options, threads: 1 }, start);
    }
    throw error;
  }
  return link;
}

/** The core of `decant/lite` has particles for its spills, so it lets other fluids through. */
function refuseBulkParticles(link: WorldLink): void {
  const fluids = link.findAll(ParticleFluid, link.core.idsOf(Kind.particleFluid));
  if (fluids.every((fluid) => fluid.spilled)) return;
  throw new FluidError(
    'invalid-snapshot',
    "The snapshot holds a particle fluid, which 'decant/lite' leaves out; import FluidWorld from 'decant'.",
  );
}

/** @internal */
export function startWorld(host: Host, options: unknown): Promise<WorldLink> {
  const { host: loading, gravity, floors, step, air } = checkWorldOptions(options);
  return open(host, loading, (link) =>
    link.expect(link.core.start(gravity, floors, step, ...air, link.threads)),
  );
}

/** @internal */
export function restoreWorld(host: Host, bytes: unknown, options: unknown): Promise<WorldLink> {
  const copy = checkSnapshot(bytes);
  return open(host, checkHostOptions(options), (link) => {
    link.expect(link.core.restore(copy, link.threads));
    if (host.edition.isLite) refuseBulkParticles(link);
  });
}
