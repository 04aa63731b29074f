// Fills the reels that are wanted, one at a time and the cheapest first, in a worker of its own.
import { Reel, reels } from "./reel.js";
import { lease, pageThread } from "./threads.js";

/** @import { Command } from "./plan.js" */
/** @import { Lease, Thread } from "./threads.js" */

/** A heavy fire's frame costs about this many of another's. */
const heaviness = 10;

/** @param {Reel} reel */
const costOf = (reel) => reel.looseBytes * (reel.scene.isHeavy ? heaviness : 1);
/** @param {Reel} reel */
const isDue = (reel) => reel.isWanted && !document.hidden;

/** @type {{reel: Reel, worker: Lease} | null} */
let job = null;

/**
 * Goes on from the reel's last frame, for as long as it is wanted.
 * @param {Reel} reel
 * @param {Thread} thread
 */
async function record(reel, thread) {
  // Lighting at full size would hold up the page for seconds.
  if (thread === pageThread) return reel.fail();
  const { draft, fuel, commands, clip } = reel.scene;
  const lit = await thread.ask({ id: 0, plan: { draft, fuel, commands, loop: clip.loops }, rgba: new Uint8ClampedArray() });
  if (lit.failure) return reel.fail();
  reel.warnings = lit.warnings ?? [];
  let spare = lit.rgba;
  while (spare && isDue(reel)) {
    /** @type {Command} */
    const command = ["seek", reel.length];
    const { rgba, packed, checksum, failure } = await thread.ask({ id: 0, command, rgba: spare, packs: reel.needsPacking, sums: clip.leadIn > 0 });
    if (failure) return reel.fail();
    if (rgba) reel.add(packed ?? rgba, checksum);
    spare = rgba && (packed ? rgba : new Uint8ClampedArray());
  }
}

async function review() {
  // Only the end of its worker stops a fire that is being lit.
  if (job) return void (isDue(job.reel) || job.reel.isComplete || job.worker.release());
  /** @type {Lease | undefined} */
  let last;
  for (;;) {
    const [reel] = [...reels.values()].filter(isDue).sort((a, b) => costOf(a) - costOf(b));
    if (!reel) break;
    job = { reel, worker: lease("recorder") };
    last?.release();
    last = job.worker;
    await record(reel, await job.worker.thread);
  }
  last?.release();
  job = null;
}

/** Call it when a reel may have come to be wanted, or ceased to be. */
export const recordSoon = () => queueMicrotask(review);

Reel.onChange = recordSoon;
globalThis.document?.addEventListener("visibilitychange", recordSoon);
