import { Exporter } from "./exporter.js";
import { openRecipe, reporting } from "./files.js";
import { addGallery } from "./gallery.js";
import { addInspector } from "./inspector.js";
import { addNotices } from "./notices.js";
import { Player } from "./player.js";
import { Layout } from "./sections.js";
import { ask, filesIn, messages, watchServer } from "./server.js";
import { recall, remember, tidyShelf } from "./shelf.js";
import { addSource } from "./source.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";
import { addToolbar } from "./toolbar.js";
import { addTransport } from "./transport.js";

/**
 * Opens what the command line named. An earlier run's work, if it used this port, is an undo away.
 * @param {Store} store
 */
async function openStart(store) {
  let preset = "";
  const [recipe, ...others] = await filesIn(messages("start"), (head) => (preset = head.name));
  await openRecipe(store, recipe, others, preset);
  remember("run", location.pathname);
}

async function main() {
  const store = new Store(await (await ask("catalog")).json());
  const player = new Player(store);
  const layout = new Layout(store);
  const exporter = new Exporter(store, layout, player);
  const source = addSource(store, () => exporter.output);
  exporter.changed.listen(source.showCommand);
  new Stage(store, player);
  addTransport(player);
  addNotices(store, player);
  addInspector(store, layout, player);
  addGallery(store, player);
  addToolbar(store, player, exporter);
  watchServer();

  await tidyShelf([...store.history.docs.flatMap((doc) => Object.values(doc.files)), recall("backdropPicture", "")]);
  if (recall("run", "") === location.pathname) {
    await store.edit({ travel: 0 });
    source.restoreDraft();
  } else {
    await openStart(store);
  }
}

await reporting(main());
document.body.classList.remove("starting");
