// Preparing a model is written once, as a generator that yields wherever it may be put down. The
// synchronous calls run that to its end, and the asynchronous ones run it in slices.
import { isObject, reject } from '../base/checks.js';
import type { Core } from '../core/module.js';
import type { WorldLink } from '../handles/link.js';

/** What every asynchronous call takes besides the options of its synchronous form. */
export interface AsyncOptions {
  /** An `AbortSignal`. If it aborts, nothing is added, and the promise rejects with its reason. */
  readonly signal?: { throwIfAborted(): void } | undefined;
}

/** @internal */
export type Steps<Result = void> = Generator<void, Result, void>;

/**
 * @internal Up to its first yield, it takes down all that it needs of its arguments, and changes
 * nothing. From its last, it adds its thing to the world.
 */
export type Work<Options, Result> = (job: Job, options: Options) => Steps<Result>;

/** A slice ends with the first step that passes this, ms. */
const SLICE = 4;
/** So many turns of a loop make a step. */
const STRIDE = 256;

let lastPreparation = 0;
/** For each world, the end of its last job. They take turns, so that things come in call order. */
const lastJobs = new WeakMap<WorldLink, Promise<unknown>>();

/** @internal One call's work, and what has to be let go when that ends in any way. */
export class Job {
  readonly link: WorldLink;
  readonly isAsync: boolean;
  readonly cleanUps: (() => void)[] = [];
  /** It throws if what asked for the job no longer wants the result. */
  checkOwner: (() => void) | undefined;

  constructor(link: WorldLink, isAsync: boolean) {
    this.link = link;
    this.isAsync = isAsync;
    this.check();
  }

  /** Throws if there is no point in going on, as when the world has been disposed. */
  check(): void {
    this.link.core;
    this.checkOwner?.();
  }

  /** Takes the core through the preparation that `begin` starts, and returns its id. */
  *prepare(begin: (core: Core, id: number) => boolean): Steps<number> {
    const { link } = this;
    const id = ++lastPreparation;
    this.cleanUps.push(() => link.isDisposed || link.core.endPreparation(id));
    link.expect(begin(link.core, id));
    do {
      yield;
      link.expect(link.core.prepare(id, !this.isAsync));
    } while (!link.core.isPrepared(id));
    yield;
    return id;
  }

  end(): void {
    for (const cleanUp of this.cleanUps) cleanUp();
  }
}

/** @internal Calls `visit` with each index under `count`, in steps. */
export function* forEach(count: number, visit: (index: number) => void): Steps {
  for (let i = 0; i < count; ) {
    for (const end = Math.min(i + STRIDE, count); i < end; i++) visit(i);
    yield;
  }
}

/** @internal */
export function finish<Result>(steps: Steps<Result>): Result {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** @internal */
export function runNow<Options, Result>(
  link: WorldLink,
  work: Work<Options, Result>,
  options: Options,
): Result {
  const job = new Job(link, false);
  try {
    return finish(work(job, options));
  } finally {
    job.end();
  }
}

/** Lets the host draw and take input. A timer would be held back, by a second in a hidden tab. */
function giveWay(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(0);
  });
}

function takeSignal<Options>(options: Options): [Options, AbortSignal?] {
  if (!isObject(options) || !('signal' in options)) return [options];
  const { signal, ...rest } = options;
  if (signal === undefined) return [rest as Options];
  // One from another frame is no instance of this frame's class.
  if (isObject(signal) && 'throwIfAborted' in signal)
    return [rest as Options, signal as unknown as AbortSignal];
  return reject('signal', signal, "pass an AbortController's signal");
}

/** @internal */
export async function runInSlices<Options, Result>(
  link: WorldLink,
  work: Work<Options, Result>,
  given: Options,
): Promise<Result> {
  const [options, signal] = takeSignal(given);
  signal?.throwIfAborted();
  const job = new Job(link, true);
  const steps = work(job, options);
  let step = steps.next();
  const carryOn = async () => {
    try {
      while (!step.done) {
        await giveWay();
        signal?.throwIfAborted();
        job.check();
        const end = performance.now() + SLICE;
        do step = steps.next();
        while (!step.done && performance.now() < end);
      }
      return step.value;
    } finally {
      job.end();
    }
  };
  const result = (lastJobs.get(link) ?? Promise.resolve()).then(carryOn);
  lastJobs.set(
    link,
    result.then(
      () => undefined,
      () => undefined,
    ),
  );
  return result;
}
