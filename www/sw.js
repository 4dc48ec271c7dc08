// Keeps the game for use offline.
//
// Each release has a cache and an assets folder of its own, so files of two releases never mix. Pages
// come from the network when it answers, so an update arrives with a reload and never during a game. An old
// release's cache stays while a window may still be using it.

/** The build writes the release in. `extras` are large, and no hand needs them. Only `catalogues` in use are kept. */
const RELEASE = { version: "", assets: "", files: [""], extras: [""], catalogues: [""] };
/** How long to wait for the network before serving a page from the cache, in milliseconds. */
const NETWORK_TIMEOUT = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// One origin may hold several copies of the site.
const CACHE_PREFIX = `pinochle ${scope} `;
const CACHE = CACHE_PREFIX + RELEASE.version;

/** @type {string[]} Empty until a page has named its language. */
let pagesCatalogue = [];

/** @param {string} name */
const languageOf = (name) => name.match(/\/locales\/(.+)\.json$/)?.[1];

/** The extras, with this release's catalogues in each language that has been cached for any release. */
async function wantedExtras() {
  const own = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  const requests = await Promise.all(own.map(async (name) => (await caches.open(name)).keys()));
  const languages = requests.flat().map(({ url }) => languageOf(url.slice(scope.length)));
  return [...RELEASE.extras, ...RELEASE.catalogues.filter((name) => languages.includes(languageOf(name)))];
}

/** Fetches the release's files, and caches all of them or none. */
async function install() {
  // The first visit leaves the extras for later. An update cannot: it replaces a cache that may hold them.
  const isUpdate = (await caches.keys()).some((name) => name.startsWith(CACHE_PREFIX) && name !== CACHE);
  const names = isUpdate ? [...RELEASE.files, ...(await wantedExtras())] : RELEASE.files;
  const responses = await Promise.all(names.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(names.map((name, index) => cache.put(scope + name, responses[index])));
  await keep(pagesCatalogue);
  await worker.skipWaiting();
}

/** Caches those that are missing. What fails is tried again on the next visit. @param {string[]} names */
async function keep(names) {
  const cache = await caches.open(CACHE);
  const add = async (/** @type {string} */ name) =>
    (await cache.match(scope + name, { ignoreVary: true })) ?? cache.put(scope + name, await download(name));
  await Promise.allSettled(names.map(add));
}

/** @param {string} name */
async function download(name) {
  const response = await fetch(scope + name, {
    cache: name.startsWith(RELEASE.assets) ? "default" : "reload",
  });
  if (!response.ok) throw new Error(`${name}: HTTP ${response.status}`);
  const body = await response.blob();
  // Halfway through an upload, a host may have the page of another release.
  if (name.endsWith(".html") && !(await body.text()).includes(RELEASE.assets)) {
    throw new Error(`${name} is of another release`);
  }
  // A fresh response, since one that was redirected cannot answer a navigation.
  return new Response(body, { headers: response.headers });
}

/** Runs when a window starts this release. If it is the only window, the older releases are unused. */
async function deleteOldCaches() {
  if ((await worker.clients.matchAll({ includeUncontrolled: true })).length > 1) return;
  // Caches are listed oldest first, and a newer one may be being filled.
  const names = await caches.keys();
  const older = names.slice(0, Math.max(0, names.indexOf(CACHE)));
  await Promise.all(older.filter((name) => name.startsWith(CACHE_PREFIX)).map((name) => caches.delete(name)));
}

/**
 * @param {Request} request
 * @param {string} name
 */
async function fromNetworkOrCache(request, name) {
  const fetched = fetch(request);
  const inTime = Promise.race([
    fetched.catch(() => {}),
    new Promise((end) => setTimeout(end, NETWORK_TIMEOUT)),
  ]);
  const response = await inTime;
  if (response && response.status < 500) return response;
  return (
    (await caches.match(scope + name, { cacheName: CACHE, ignoreVary: true }).catch(() => {})) ?? fetched
  );
}

/**
 * @param {Request} request
 * @param {string} name
 */
async function fromCacheOrNetwork(request, name) {
  const cached = await caches.match(scope + name, { ignoreVary: true }).catch(() => {});
  if (cached) return cached;
  const response = await fetch(request);
  // An extra that was used once must outlive its removal from the host, which a redeploy brings.
  if (response.status === 200 && [...RELEASE.extras, ...RELEASE.catalogues].includes(name)) {
    const copy = response.clone();
    caches
      .open(CACHE)
      .then((cache) => cache.put(scope + name, copy))
      .catch(() => {});
  }
  return response;
}

/** @param {FetchEvent} event */
function handleFetch(event) {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  // Some hosts serve a page without its ".html".
  const name = RELEASE.files.includes(`${path}.html`) ? `${path}.html` : path;
  if (name.startsWith("assets-")) {
    event.respondWith(fromCacheOrNetwork(request, name));
    // A window is starting this release.
    if (name === `${RELEASE.assets}boot.js`)
      event.waitUntil(Promise.all([deleteOldCaches(), wantedExtras().then(keep)]));
  } else if ([...RELEASE.files, ...RELEASE.extras].includes(name)) {
    event.respondWith(fromNetworkOrCache(request, name));
  } else if (name === "server.json") {
    event.respondWith(fetch(request).catch(() => new Response('{"online":false}')));
  }
}

/** @param {Notification} notification */
async function returnToTable(notification) {
  notification.close();
  const windows = await worker.clients.matchAll({ type: "window" });
  await (windows.find((window) => window.url === notification.data) ?? windows[0])?.focus();
}

// Under `trunk serve` there is no release, and nothing is cached.
if (RELEASE.version) {
  worker.addEventListener("install", (event) => event.waitUntil(install()));
  worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
  worker.addEventListener("fetch", handleFetch);
  // A first visit loads its catalogue before this worker runs, so the page names its language.
  worker.addEventListener("message", (event) => {
    pagesCatalogue = RELEASE.catalogues.filter(
      (name) => name === `${RELEASE.assets}locales/${event.data}.json`,
    );
    if (!worker.registration.installing) event.waitUntil(keep(pagesCatalogue));
  });
  worker.addEventListener("notificationclick", (event) => event.waitUntil(returnToTable(event.notification)));
}
