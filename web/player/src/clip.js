// How a recipe's clip is played on a page, where there is no end to time.
import { keys } from "./api.js";
import { layersOf } from "./layers.js";

/** @import { Recipe, Value } from "../package/index.js" */
/** @import { Layer } from "./layers.js" */
/** @typedef {ReturnType<typeof clipOf>} Clip */

/** Seconds. A longer clip is not worth recording: few would see it twice. */
const longestRecording = 60;

/** @type {string[] | undefined} */
let animating;

/** The first call is slow, since the core then declares all of its keys. */
export const animatingKeys = () => (animating ??= keys().flatMap((key) => (key.animates && !key.isClip ? key.name : [])));

/** When a layer comes and goes, in seconds. @param {Layer} layer */
function lifeOf(layer) {
  const [start, ignite, die] = ["start", "burn.ignite", "burn.die"].map((key) => Number(layer.get(key)));
  const blasts = layer.get("engine") === "volume" && Number(layer.get("volume.blast")) > 0;
  const visitsLoop = start > 0 && Boolean(layer.get("loop") && (ignite === 0 || layer.get("repeat")));
  const end = layer.get("end");
  return {
    catches: start + ignite,
    die,
    blasts,
    isAnimated: animatingKeys().some((name) => /** @type {Value[]} */ (layer.get(`animate.${name}`)).length),
    goesOut: die > 0 || blasts || visitsLoop || end !== "auto",
    burns: layer.get("engine") !== "none" || ["sparks.rate", "sparks.burst"].some((key) => Number(layer.get(key)) > 0),
  };
}

/**
 * All of its moments are counted in frames.
 * @param {Recipe} recipe
 * @param {boolean} mustLoop whether the element has the attribute `loop`
 */
export function clipOf(recipe, mustLoop) {
  const { frameRate, frameCount } = recipe;
  const lives = layersOf(recipe).map(lifeOf);
  const [catches, die] = /** @type {const} */ (["catches", "die"]).map((key) => frameRate * Math.max(...lives.map((life) => life[key])));
  const [isAnimated, goesOut, blasts] = /** @type {const} */ (["isAnimated", "goesOut", "blasts"]).map((key) => lives.some((life) => life[key]));
  // A fire that goes out is started again, which leaves its action as it is.
  const loops = Boolean(recipe.get("loop")) || (mustLoop && !goesOut);
  const hasEnd = goesOut || (isAnimated && !loops);
  const restarts = hasEnd && (mustLoop || Boolean(recipe.get("repeat")));
  const isOneShot = hasEnd && !restarts;
  const burnsOn = !restarts && (!hasEnd || lives.some((life) => life.burns && !life.goesOut));
  const isSteady = !hasEnd && !isAnimated && catches === 0;
  const alight = catches > 0 ? catches + frameRate : 0;
  const peak = () => {
    if (blasts) return frameCount / 6;
    if (isAnimated || die === 0 || die >= frameCount) return frameCount / 3;
    return Math.min(alight, Math.max(frameCount - die, frameCount / 3));
  };
  /** What happens only once, before the laps that are all alike. */
  const leadIn = !burnsOn ? 0 : Math.ceil(isOneShot ? frameCount : catches);
  return {
    frameRate,
    frameCount,
    loops,
    restarts,
    isOneShot,
    leadIn,
    /** It stops on its last frame. */
    stops: isOneShot && !burnsOn,
    /** One moment is as good as another. */
    isSteady,
    /** Live, it need not repeat, and is lit sooner if it does not. */
    mayWander: isSteady && !mustLoop,
    isRecordable: (loops || !burnsOn) && leadIn + frameCount <= longestRecording * frameRate,
    /** A clip that ignites or dies is empty at its ends; here it burns. */
    still: Math.round(hasEnd ? peak() : alight),
  };
}

/**
 * The earliest frame that is known to look like this one.
 * @param {Clip} clip
 * @param {number} frame
 */
export function earliestLike({ stops, restarts, loops, leadIn, frameCount }, frame) {
  if (stops) return Math.min(frame, frameCount - 1);
  return restarts || (loops && leadIn === 0) ? frame % frameCount : frame;
}
