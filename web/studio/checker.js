// Asking the program what it makes of the document: whether the text has a mistake, and what typed words mean.

import { withKeyframe } from "./keyframes.js";
import { partsOf, scopeOf } from "./recipe.js";
import { addRefitting } from "./refitting.js";
import { answered, asProblem, Problem, Question, reply, Stopped } from "./server.js";
/** @import {Store} from "./store.js" */
/** @import {Change, Typed} from "./types.js" */

/**
 * @param {Store} store
 * @param {string} path
 * @param {Typed} typed
 */
async function interpret(store, path, typed) {
  const { layer, name } = partsOf(path);
  const outcome = await reply("value", { key: name, ...typed.meaning }).catch(asProblem);
  const { [path]: current, ...others } = store.doc.typed;
  if (current !== typed || outcome instanceof Stopped) return;
  if (outcome instanceof Problem) {
    const doc = { typed: { ...others, [path]: { ...typed, problem: outcome.message, cause: outcome.cause } } };
    return store.edit({ doc, changes: typed.otherwise, amends: true });
  }
  const { value } = outcome;
  const { keyed } = typed;
  const track = `${scopeOf(layer)}animate.${name}`;
  /** @type {Change[]} */
  const changes =
    keyed && typeof value !== "string"
      ? [{ path: track, value: withKeyframe(keyed.keyframes, keyed.time, value, store.clock) }]
      : [{ path, value }, { path: track }];
  store.edit({ doc: { typed: others }, changes, amends: true });
}

/** @param {Store} store */
export function addChecker(store) {
  addRefitting(store);
  const text = new Question("read", store, (answer) => {
    if (answer instanceof Problem) return store.report("mistake", answer instanceof Stopped ? null : answer);
    store.setReading({ withheld: answer.withheld, idle: answer.idle, leaps: answer.leaps });
    store.report("mistake", answer.mistake && new Problem(answer.mistake));
  });
  /** @type {Set<Typed>} */
  const asked = new Set();
  const check = () => {
    text.ask({ toml: store.doc.toml });
    for (const [path, typed] of Object.entries(store.doc.typed)) {
      if (typed.problem || asked.has(typed)) continue;
      asked.add(typed);
      store.waitFor(interpret(store, path, typed).finally(() => asked.delete(typed)));
    }
  };
  store.changed.listen(check);
  answered.listen((isUp) => isUp && check());
}
