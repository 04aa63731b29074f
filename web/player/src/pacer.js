// Plays live fires within a share of one thread's time. When they want more, frames are left out at once, and soon after
// the costliest loses detail. If that is not enough, they burn in slow motion.

/** @import { Live } from "./live.js" */

/** Milliseconds. After a longer gap the fires carry on where they were, rather than stall to catch up. */
export const longestGap = 100;
/** A frame is shown this much of a frame early rather than a whole refresh late. */
const leeway = 0.25;

/**
 * How many frames fall due between two times of a clock, in milliseconds. One clock lets the fires of one rate share
 * their refreshes.
 * @param {number} frameRate
 * @param {number} from
 * @param {number} to
 */
export const framesBetween = (frameRate, from, to) =>
  Math.floor((to * frameRate) / 1000 + leeway) - Math.floor((from * frameRate) / 1000 + leeway);

/** Milliseconds between two looks at what the fires cost. */
const reviewPeriod = 700;

/** In reviews: about a minute and a half. */
const mostPatience = 128;

/** One slow frame tells nothing. */
const fewestCosts = 3;

/** Empties `costs` and gives their median. @param {number[]} costs */
function takeMedian(costs) {
  const sorted = costs.splice(0).sort((a, b) => a - b);
  return sorted[sorted.length >> 1];
}

export class Pacer {
  #share;
  /** Each with the shares of the thread's time that its latest frames took. @type {Map<Live, number[]>} */
  #fires = new Map();
  #isRunning = false;
  #lastRefresh = 0;
  /** Milliseconds that the fires have burnt for. */
  #clock = 0;
  #owed = 0;
  /** Milliseconds of work that may be done before the thread must rest. */
  #credit = 0;
  /** How many pictures are being made. */
  #busy = 0;
  #nextReview = 0;
  #easyReviews = 0;
  /** How many easy reviews earn more detail. It grows, so that a fire at the limit does not flip to and fro. */
  #patience = 1;

  /** @param {number} share */
  constructor(share) {
    this.#share = share;
  }

  /** @param {Live} fire */
  add(fire) {
    if (!this.#fires.has(fire)) this.#fires.set(fire, []);
    if (this.#isRunning) return;
    this.#isRunning = true;
    this.#lastRefresh = Infinity;
    requestAnimationFrame(this.#refresh);
  }

  /** @param {Live} fire */
  remove(fire) {
    this.#fires.delete(fire);
  }

  /** @param {number} now */
  #refresh = (now) => {
    this.#isRunning = this.#fires.size > 0;
    if (!this.#isRunning) return;
    requestAnimationFrame(this.#refresh);
    const passed = Math.max(0, now - this.#lastRefresh);
    if (this.#lastRefresh === Infinity) this.#nextReview = now + reviewPeriod;
    this.#lastRefresh = now;
    this.#owed = Math.min(this.#owed + passed, longestGap);
    const isBusy = this.#busy > 0;
    this.#credit = Math.min(this.#credit + passed * this.#share, isBusy ? Infinity : longestGap * this.#share);
    if (!isBusy && this.#credit > 0) this.#play();
    if (now >= this.#nextReview) this.#review();
  };

  #play() {
    const before = this.#clock;
    this.#clock += this.#owed;
    this.#owed = 0;
    for (const [fire, costs] of this.#fires) {
      const { frameRate } = fire.scene.clip;
      const frames = framesBetween(frameRate, before, this.#clock);
      if (frames === 0) continue;
      this.#busy++;
      fire.step(frames).then((milliseconds) => {
        this.#busy--;
        this.#credit -= milliseconds;
        costs.push((milliseconds * frameRate) / (1000 * frames));
      });
    }
  }

  #review() {
    this.#nextReview = this.#lastRefresh + reviewPeriod;
    if ([...this.#fires.values()].some((costs) => costs.length < fewestCosts)) return;
    const fires = [...this.#fires].map(([fire, costs]) => ({ fire, cost: takeMedian(costs) }));
    if (fires.some(({ fire }) => fire.isBeingReplaced)) return;
    fires.sort((a, b) => b.cost - a.cost);
    const load = fires.reduce((sum, { cost }) => sum + cost, 0);
    if (load > this.#share) {
      this.#easyReviews = 0;
      // It is no use blurring a fire that is not to blame.
      const costliest = fires.find(({ fire, cost }) => cost > fires[0].cost / 4 && fire.coarser.length > 0);
      if (!costliest) return;
      const { fire, cost } = costliest;
      this.#patience = Math.min(2 * this.#patience, mostPatience);
      fire.replace((cost > 2 * this.#share && fire.coarser[1]) || fire.coarser[0]);
      return;
    }
    const affordable = fires.find(({ fire, cost }) => fire.finer && load + cost * ((fire.coarseness / fire.finer) ** 2 - 1) < 0.8 * this.#share);
    this.#easyReviews = affordable ? this.#easyReviews + 1 : 0;
    if (!affordable?.fire.finer || this.#easyReviews < this.#patience) return;
    this.#easyReviews = 0;
    affordable.fire.replace(affordable.fire.finer);
  }
}
