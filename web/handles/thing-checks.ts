import { reject } from '../base/checks.js';
import { FluidError } from '../base/errors.js';
import { Handle } from './handle.js';
import { linkOf, type WorldLink } from './link.js';

/** The id of a thing that this world holds now. */
export function checkThing(name: string, thing: unknown, link: WorldLink): number {
  const owner = linkOf(thing);
  if (!owner || !(thing instanceof Handle)) {
    return reject(name, thing, 'pass a thing of the world, such as a body');
  }
  if (owner !== link) {
    const problem = `${name} belongs to another world; use world.get(${thing.id}) after a restore.`;
    throw new FluidError('invalid-argument', problem);
  }
  thing.coreAs(name);
  return thing.id;
}
