import { addChecker } from "./checker.js";
import { Exporter } from "./exporter.js";
import { addGallery } from "./gallery.js";
import { host } from "./host.js";
import { addInspector } from "./inspector.js";
import { addLayerList } from "./layer-list.js";
import { listenForLinks } from "./links.js";
import { addNotices, reporting } from "./notices.js";
import { openFirst } from "./opening.js";
import { Player } from "./player.js";
import { Saver } from "./saving.js";
import { Layout } from "./sections.js";
import { reply } from "./server.js";
import { addSource } from "./source.js";
import { Stage } from "./stage.js";
import { Store } from "./store.js";
import { Thumbnails } from "./thumbnails.js";
import { Timeline } from "./timeline.js";
import { addToolbar } from "./toolbar.js";
import { addTransport } from "./transport.js";
import { Works } from "./works.js";

async function main() {
  const [catalog, opening] = await Promise.all([reply("catalog"), host.opening()]);
  const store = new Store(catalog);
  const player = new Player(store);
  const works = new Works(store, opening.run);
  const saver = new Saver(store, works, opening.path);
  const layout = new Layout(store);
  const thumbnails = new Thumbnails(player);
  const exporter = new Exporter(store, layout);
  const showCommand = addSource(store, () => exporter.output);
  exporter.changed.listen(showCommand);
  addChecker(store);
  new Stage(store, player);
  addTransport(player);
  new Timeline(store, player);
  addNotices(store, player, works, () => reporting(saver.download()));
  addLayerList(store, layout, player, thumbnails);
  addInspector(store, layout, player);
  addGallery(store, works, thumbnails);
  addToolbar(store, player, exporter, saver);
  await openFirst(store, works, opening);
  listenForLinks(store);
}

await reporting(main());
document.body.classList.remove("starting");
