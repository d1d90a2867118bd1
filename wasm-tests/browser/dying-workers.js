// Runs in Node and in browsers. It brings about real deaths of workers, with no help from Decant.
import { FluidError, FluidWorld, ml, RevolvedVessel } from 'decant';

/**
 * Runs in a worker ahead of Decant's script, and has it die at a `moment`: as it starts, in its
 * first chunk of work, or inside malloc with the lock held. Without a way to `kill` it, it traps.
 */
function sabotage(moment, kill) {
  // A module that exports its one import, as a function with the type of a chunk.
  const header = [0, 97, 115, 109, 1, 0, 0, 0, 1, 6, 1, 96, 2, 127, 127, 0];
  const sections = [2, 7, 1, 1, 109, 1, 102, 0, 0, 7, 5, 1, 1, 102, 0, 0];
  const adapter = new WebAssembly.Module(Uint8Array.of(...header, ...sections));

  const { Instance } = WebAssembly;
  WebAssembly.Instance = class extends Instance {
    constructor(module, imports) {
      const die = () => (kill ?? this.exports.__trap)();
      super(module, { ...imports, env: { ...imports.env, emscripten_resize_heap: die } });
      const { __indirect_function_table: table, malloc } = this.exports;
      const get = table.get.bind(table);
      // The one function that a worker takes from the table and calls is the body of its thread.
      table.get = (index) => (argument) => {
        const body = get(index);
        if (moment === 'start') die();
        if (moment === 'malloc') malloc(2 ** 26);
        const { f } = new Instance(adapter, { m: { f: die } }).exports;
        for (let slot = 1; slot < table.length; slot++) table.set(slot, f);
        return body(argument);
      };
    }
  };
}

export const sabotageScript = (moment, kill) => `(${sabotage})('${moment}', ${kill});`;

const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

function addDamBreak(world) {
  const box = { min: { x: 0, y: 0, z: 0 }, max: { x: 0.2, y: 0.2, z: 0.2 } };
  world.addParticleFluid({ spacing: 0.02 }).fillBox(box);
}

const create = (threads) =>
  FluidWorld.create({ threads, floor: [{ normal: { x: 0, y: 1, z: 0 }, offset: 0 }] });

/** A hash of a world's state after a dam break, halfway through which `interrupt` is called. */
export async function playOn(threads, interrupt = () => undefined) {
  const world = await create(threads);
  const startedWith = world.threads;
  addDamBreak(world);
  world.run(0.05);
  await pause(100);
  await interrupt();
  world.run(0.05);
  const hash = await crypto.subtle.digest('SHA-256', world.snapshot());
  world.dispose();
  return { startedWith, endedWith: world.threads, hash: new Uint32Array(hash).join() };
}

/** Restores the snapshot of a dam break, and reports whether it came back whole. */
export async function reopen(threads) {
  const original = await create(1);
  addDamBreak(original);
  const snapshot = original.snapshot();
  const world = await FluidWorld.restore(snapshot, { threads });
  return { threads: world.threads, isSame: world.snapshot().join() === snapshot.join() };
}

function codeOf(action) {
  try {
    action();
  } catch (error) {
    return error instanceof FluidError ? `${error.code}: ${error.message}` : String(error);
  }
}

/** Works a world of two threads until it throws, and reports what is left of it. */
export async function playUntilError() {
  const world = await create(2);
  const shape = new RevolvedVessel([
    { x: 0.03, y: 0 },
    { x: 0.03, y: 0.1 },
  ]);
  let pour;
  let first = codeOf(() => {
    const [source, target] = [ml(200), 0].map((volume, i) =>
      world.addBody({ shape, volume, position: { x: 5 + 0.2 * i, y: 0, z: 0 } }),
    );
    pour = source.pourInto(target, { volume: ml(100) });
  });
  while (!first) {
    await pause(1);
    first = codeOf(() => {
      for (const fluid of world.particleFluids) world.remove(fluid);
      addDamBreak(world);
      world.advance(1 / 60);
    });
  }
  const later = [() => world.advance(0.01), () => world.accounts, () => world.snapshot()];
  const errors = [first, ...later.map(codeOf)];
  await pour?.finished;
  world.dispose();
  return { errors, nextThreads: (await create('auto')).threads };
}

/** What `playUntilError` should give. */
export const lostWorld = (expect) => ({
  errors: Array(4).fill(expect.stringMatching(/^thread-failed: .*half done.*threads: 1/)),
  nextThreads: 1,
});
