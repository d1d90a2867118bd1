import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { FluidError, FluidWorld } from 'decant';
import { FluidView } from 'decant/three';
import { dist } from '../../scripts/lib/package.js';
import { sectionsOf } from '../../scripts/lib/snapshot-sections.js';
import { table } from '../support/shapes.js';
import { argumentsFor } from './calls.js';
import { Dice, isPlain } from './dice.js';

export const CALLS_IN_EPISODE = 250;
/** Each is in only some episodes, or they would take all the time from the rest. */
const COSTLY = ['addSmoke', 'addFlipLiquid', 'addParticleFluid', 'addVessel', 'addCollider'];

/** The members that each class declares in the typings, which leave out whatever is internal. */
const declared = new Map(
  readdirSync(dist, { recursive: true })
    .filter((file) => file.endsWith('.d.ts'))
    // What the view hands out, such as geometry, is a Three.js object and not a handle.
    .filter((file) => !file.startsWith('three/') || file === 'three/fluid-view.d.ts')
    .flatMap((file) =>
      readFileSync(join(dist, file), 'utf8')
        .split(/declare (?:abstract )?class /)
        .slice(1),
    )
    .map((body) => [/\w+/.exec(body)[0], [...body.matchAll(/^ {4}(?:(get|set) )?(\w+)[(<]/gm)]]),
);

/** `kinds` are among 'get', 'set', and undefined for a method. */
function membersOf(thing, ...kinds) {
  const members = [];
  for (let type = thing.constructor; type; type = Object.getPrototypeOf(type)) {
    for (const [, kind, name] of declared.get(type.name) ?? []) {
      const isUsable = name !== 'constructor' && name !== 'dispose';
      if (kinds.includes(kind) && isUsable) members.push({ name, isSetter: kind === 'set' });
    }
  }
  return members;
}

function checkFinite(value, name) {
  if (typeof value === 'number' && !Number.isFinite(value)) throw new Error(`${name} is ${value}`);
  if (value?.isBufferGeometry)
    checkFinite(value.getAttribute('position')?.array, `${name}'s points`);
  if (ArrayBuffer.isView(value))
    checkFinite(
      value.find((each) => !Number.isFinite(each)),
      name,
    );
  if (!isPlain(value)) return;
  for (const [key, part] of Object.entries(value)) checkFinite(part, `${name}.${key}`);
}

function checkBalance({ added, ...places }, name) {
  const missed = Object.values(places).reduce((rest, each) => rest - each, added);
  if (!(Math.abs(missed) <= 1e-10 * added))
    throw new Error(`${name}: ${missed} of ${added} is missed`);
}

/** Hot and cold cancel, so the yardstick is also the heat that would warm all the liquid by 100 K. */
function checkHeat({ accounts, heatAccounts: { added, ...places } }) {
  const terms = [-added, ...Object.values(places)];
  const missed = terms.reduce((sum, each) => sum + each);
  if (!(Math.abs(missed) <= 1e-9 * Math.max(4e8 * accounts.added, ...terms.map(Math.abs))))
    throw new Error(`The heat accounts: ${missed} J is missed`);
}

/** Returns whether it was refused. Anything else that it throws is a fault. */
function isRefused(action) {
  try {
    action();
    return false;
  } catch (error) {
    if (error instanceof FluidError) return true;
    throw error;
  }
}

/** Throws, with the tags of the sections that differ, unless two snapshots are the same. */
function checkSame(first, second, problem) {
  if (Buffer.compare(first, second) === 0) return;
  const [a, b] = [first, second].map(sectionsOf);
  const tags = a.filter(({ bytes }, i) => !b[i]?.bytes.equals(bytes)).map(({ tag }) => tag);
  throw new Error(`${problem}, in ${tags.join(' and ')}`);
}

/** One world, and every handle that it has ever given out. */
class Episode {
  handles = new Set();
  listeners = [];
  /** How each asynchronous call ends, which is after all the calls of the episode. */
  outcomes = [];

  constructor(world, stranger, leftOut, log, quality) {
    Object.assign(this, { world, stranger, leftOut, log, view: new FluidView(world, { quality }) });
  }

  /** Checks a result, and keeps any handles in it. */
  take(result, name) {
    if (result instanceof Promise) {
      this.outcomes.push(
        result.then(
          (thing) => () => this.take(thing, name),
          (error) => () => {
            throw error;
          },
        ),
      );
      return;
    }
    checkFinite(result, name);
    for (const each of Array.isArray(result) ? result : [result]) {
      const isHandle = declared.has(each?.constructor.name) && each !== this.world;
      if (isHandle && each !== this.view) this.handles.add(each);
    }
  }

  any(dice, type) {
    const isOfType = (each) => !type || each.constructor.name === type;
    const isThere = (each) => each.id === undefined || this.world.get(each.id);
    const mayBeStale = dice.chance(0.1);
    return dice.pick(
      [...this.handles].filter((each) => isOfType(each) && (mayBeStale || isThere(each))),
    );
  }

  read(thing) {
    for (const { name } of membersOf(thing, 'get')) {
      isRefused(() => this.take(thing[name], `${thing.constructor.name}.${name}`));
    }
  }

  choose(dice) {
    const { world, view } = this;
    if (dice.chance(0.2))
      return dice.pick([
        [world, { name: 'advance' }],
        [view, { name: 'update' }],
      ]);
    if (dice.chance(world.bodies.length < 2 ? 0.3 : 0.01)) return [world, { name: 'addBody' }];
    const handle = dice.chance(0.6) && this.any(dice, dice.maybe('LiquidBody'));
    const target = handle || (dice.chance(0.85) ? world : view);
    const members = membersOf(target, 'set', undefined);
    return [
      target,
      dice.pick(members.filter(({ name }) => !this.leftOut.includes(name.replace(/Async$/, '')))),
    ];
  }

  call(dice) {
    const { world } = this;
    const [target, member] = this.choose(dice);
    if (!member) return this.read(target);
    const name = `${target.constructor.name}.${member.name}`;
    const make = argumentsFor[member.name];
    if (!make) throw new Error(`${name} has no entry in calls.js`);
    let args = [];
    isRefused(() => {
      args = make(dice, { target, any: (type) => this.any(dice, type) });
    });
    if (args.length > 0 && dice.chance(0.12)) {
      const at = dice.index(args.length);
      args[at] = dice.spoil(args[at], [this.stranger, this.any(dice)]);
    }
    const shown = () => args.map((each) => each?.id ?? each);
    this.log?.(
      `${name} #${target.id ?? ''} ${inspect(shown(), { depth: 3, breakLength: Infinity, compact: true, maxArrayLength: 8 })}`,
    );

    // These first give the world the poses of the view's objects, which is no change of theirs.
    const before =
      !['update', 'pourInto', 'record'].includes(member.name) &&
      dice.chance(0.1) &&
      world.snapshot();
    const refused = isRefused(() => {
      if (member.isSetter) [target[member.name]] = args;
      else this.take(target[member.name](...args), name);
    });
    if (refused && before) checkSame(before, world.snapshot(), `${name} was refused, but acted`);
    if (member.name === 'addEventListener') this.listeners.push(args);
    if (dice.chance(0.2)) this.read(target);
    checkBalance(world.accounts, 'The accounts');
  }

  /** Reads everything, and then sees a restored copy go on exactly as the original does. */
  async finish() {
    const { world } = this;
    for (const outcome of await Promise.all(this.outcomes)) isRefused(outcome);
    this.read(world);
    for (const handle of this.handles) this.read(handle);
    for (const mesh of this.view.children)
      mesh.traverse((each) => checkFinite(each.geometry, 'A mesh'));
    checkBalance(world.soluteAccounts('dye'), "The dye's accounts");
    checkHeat(world);
    this.view.dispose();
    // Snapshots do not hold listeners.
    for (const each of this.listeners) isRefused(() => world.removeEventListener(...each));
    const bytes = world.snapshot();
    const copy = await FluidWorld.restore(bytes, { threads: 1 });
    try {
      checkSame(copy.snapshot(), bytes, 'A restored world differs');
      for (const each of [world, copy]) each.run(0.05);
      checkSame(copy.snapshot(), world.snapshot(), 'A restored world drifts');
    } finally {
      copy.dispose();
    }
  }
}

/**
 * Makes random calls on one world, and throws at the first fault. Each call has a seed of its own,
 * so that any list of `calls` can be played again.
 */
export async function playEpisode(
  seed,
  { calls = [...Array(CALLS_IN_EPISODE).keys()], threads = 1, wasmUrl, log } = {},
) {
  const wildness = [0, 0.03, 0.2][seed % 3];
  const dice = new Dice(seed, wildness);
  const options = {
    floor: dice.chance(0.8) ? table : [],
    step: dice.pick([undefined, undefined, dice.size([1 / 480, 1 / 60], [1e-3, 0.1])]),
  };
  log?.(`FluidWorld.create ${JSON.stringify(options)}`);
  const [world, other] = await Promise.all(
    [threads, 1].map((count) => FluidWorld.create({ ...options, threads: count, wasmUrl })),
  );
  const warn = console.warn;
  console.warn = () => {};
  try {
    const leftOut = COSTLY.filter(() => dice.chance(0.7));
    const stranger = other.addBody({ shape: dice.vessel() });
    const quality = dice.pick(['standard', 'high', 'traced']);
    const episode = new Episode(world, stranger, leftOut, log, quality);
    for (const call of calls) episode.call(new Dice(1009 * seed + call, wildness));
    await episode.finish();
  } finally {
    console.warn = warn;
    world.dispose();
    other.dispose();
  }
}
