// The service worker. The studio is one file, so a copy of that is all that it takes to open offline, and a newer
// version replaces the older in one step. Work is kept elsewhere, and never touched here.

const worker = /** @type {any} */ (self);
const folder = new URL("./", location.href).href;
/** Milliseconds for which the host may stay silent before the copy is shown. */
const patience = 3000;

const copies = () => caches.open("brazier");

/** From the host, or from the browser's own cache if the host says that nothing has changed. */
const fetchPage = () => fetch(`${folder}index.html`, { cache: "no-cache" });

/** @param {Response} response */
async function keep(response) {
  const page = await response.blob();
  // A host that is down, or a network that wants a password, may answer with a page of its own.
  if (!response.ok || !(await page.text()).includes('<meta name="application-name" content="Brazier"')) return;
  await (await copies()).put(folder, new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

/** @param {{waitUntil(work: Promise<unknown>): void, request: Request}} event */
async function open(event) {
  const fresh = fetch(event.request, { cache: "no-cache" });
  event.waitUntil(fresh.then((response) => keep(response.clone())).catch(() => {}));
  const copy = await caches.match(folder, { cacheName: "brazier" }).catch(() => {});
  if (!copy) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, patience));
  const response = await Promise.race([fresh, late]).catch(() => {});
  // A redirect has the status 0.
  return response instanceof Response && response.status < 400 ? response : copy;
}

worker.oninstall = (/** @type {any} */ event) => {
  worker.skipWaiting();
  event.waitUntil(fetchPage().then(keep));
};

worker.onfetch = (/** @type {any} */ event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (event.request.mode === "navigate" && [folder, `${folder}index.html`].includes(address))
    event.respondWith(open(event));
};
