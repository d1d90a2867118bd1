// Gzip can refer back only 32 kB, and the linker leaves the copies of a template or of an inlined
// formula much further apart. So functions that are alike are brought together.

/** The length of the runs of bytes by which functions are compared. */
const RUN = 6;
/** How far back a function may find its runs, in bytes. It leaves room for its own length. */
const REACH = 24_000;
/** A run that more functions than this have is in reach wherever a function goes. */
const MOST_HOLDERS = 300;
/** Added to each function's length, so that a tiny one is not chosen for one run. Bytes. */
const PADDING = 200;

/** A run of bytes, the functions that have it, and how many of those are within reach.
 * @typedef {{ holders: Code[], inReach: number }} Run
 * @typedef {{ index: number, size: number, runs: Run[], score: number }} Code */

/** @param {Buffer[]} bodies @returns {Code[]} */
function withSharedRuns(bodies) {
  /** @type {Map<number, Run>} */
  const runs = new Map();
  const codes = bodies.map((body, index) => {
    /** @type {Code} */
    const code = { index, size: body.length, runs: [], score: 0 };
    for (let at = 0; at + RUN <= body.length; at++) {
      const key = body.readUIntLE(at, RUN);
      const run = runs.get(key) ?? { holders: [], inReach: 0 };
      runs.set(key, run);
      if (run.holders.at(-1) !== code) run.holders.push(code);
    }
    return code;
  });
  for (const run of runs.values()) {
    if (run.holders.length < 2 || run.holders.length > MOST_HOLDERS) continue;
    for (const code of run.holders) code.runs.push(run);
  }
  return codes;
}

/** Credits the holders of each run that comes into reach with `code`, or debits them as it leaves.
 * @param {Code} code @param {1 | -1} change */
function changeReach(code, change) {
  for (const run of code.runs) {
    const wasInReach = run.inReach > 0;
    run.inReach += change;
    if (wasInReach === run.inReach > 0) continue;
    // A rare run is worth more, since it will not come again.
    const worth = change / Math.sqrt(run.holders.length);
    for (const holder of run.holders) holder.score += worth / (holder.size + PADDING);
  }
}

/** The indices of some functions, each next being the one that has most in common with the last few.
 * @param {Buffer[]} bodies */
export function orderByLikeness(bodies) {
  const waiting = withSharedRuns(bodies);
  /** @type {Code[]} */
  const recent = [];
  let span = 0;
  return bodies.map(() => {
    const next = waiting.reduce((best, code) => (code.score > best.score ? code : best));
    waiting.splice(waiting.indexOf(next), 1);
    recent.push(next);
    changeReach(next, 1);
    for (span += next.size; span > REACH; ) {
      const oldest = /** @type {Code} */ (recent.shift());
      changeReach(oldest, -1);
      span -= oldest.size;
    }
    return next.index;
  });
}
