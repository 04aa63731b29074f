// The static page's host, which scripts/build-web puts in the place of ../../studio/host.js.

import { takeFromShelf } from "../../studio/shelf.js";
import { drawnSvg, still, svg } from "./pictures.js";
import { encoded, readers, refusal } from "./video.js";
import { askService } from "./workers.js";
import { works } from "./works.js";
/** @import {Answer, Question} from "./types.js" */

/** What a worker asks of the page. @type {Record<string, (question: any, file: Blob) => Promise<Answer>>} */
const topics = { svg, drawnSvg, still, ...readers, file: async ({ id }) => ({ blob: await takeFromShelf(id) }) };

/** @param {Question} question @param {Blob} file */
const answer = (question, file) => topics[question.topic](question, file);

/** @type {import("../../studio/types.js").Host} */
export const host = {
  async *messages(route, /** @type {any} */ request = {}, signal) {
    if (route === "sample" && (await refusal(request.format))) request = { ...request, format: "png" };
    const messages = askService(route, request, answer, signal);
    for await (const message of messages) {
      if (message.head.type === "video") return yield* encoded(message.head, message.body, messages, signal);
      yield message;
    }
  },
  refusal,
  opening: async () => ({ run: "page", isPlain: true, path: "", stamp: "" }),
  works,
  linkBase: location.href.split("#")[0],
};

// No module of a bundle can be imported, so this is how tests and benchmarks reach it.
Object.assign(globalThis, { brazierHost: host });

// A page on the disk has no service worker and needs none. Without one the studio works all the same, but only online.
if (location.protocol !== "file:") navigator.serviceWorker?.register("offline.js").catch(() => {});
