// Keeps the game for use offline.
//
// Each release has a cache and an assets folder of its own, so files of two releases never mix. A page
// comes from the network when it can, so a reload brings an update; nothing else ever does. An old
// release's cache stays for as long as a window may be playing from it.

/** The build writes the release in. `extras` are large, and no hand needs them. */
const RELEASE = { version: "", assets: "", files: [""], extras: [""] };
/** How long a slow network may hold up a page that is in the cache, in milliseconds. */
const PATIENCE = 3000;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// One origin may hold several copies of the site.
const CACHE_PREFIX = `pinochle ${scope} `;
const CACHE = CACHE_PREFIX + RELEASE.version;

/** Fetches the release's files, and keeps all of them or none. */
async function install() {
  const responses = await Promise.all(RELEASE.files.map(download));
  const cache = await caches.open(CACHE);
  await Promise.all(RELEASE.files.map((name, index) => cache.put(scope + name, responses[index])));
  await worker.skipWaiting();
}

/** Run on later visits, so that the first stays light. What fails is tried again next time. */
async function keepExtras() {
  const cache = await caches.open(CACHE);
  const keep = async (/** @type {string} */ name) =>
    (await cache.match(scope + name, { ignoreVary: true })) ?? cache.put(scope + name, await download(name));
  await Promise.allSettled(RELEASE.extras.map(keep));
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

/** If a window that runs this release is the only one, no window runs another. */
async function forgetOldReleases() {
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
  const prompt = Promise.race([fetched.catch(() => {}), new Promise((end) => setTimeout(end, PATIENCE))]);
  const response = await prompt;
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
  return (await caches.match(scope + name, { ignoreVary: true }).catch(() => {})) ?? fetch(request);
}

/** @param {FetchEvent} event */
function answer(event) {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const name = request.url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  if (name.startsWith("assets-")) {
    event.respondWith(fromCacheOrNetwork(request, name));
    // A window is starting this release.
    if (name === `${RELEASE.assets}boot.js`)
      event.waitUntil(Promise.all([forgetOldReleases(), keepExtras()]));
  } else if ([...RELEASE.files, ...RELEASE.extras].includes(name)) {
    event.respondWith(fromNetworkOrCache(request, name));
  } else if (name === "server.json") {
    event.respondWith(fetch(request).catch(() => new Response('{"online":false}')));
  }
}

// Under `trunk serve` there is no release, and nothing is cached.
if (RELEASE.version) {
  worker.addEventListener("install", (event) => event.waitUntil(install()));
  worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
  worker.addEventListener("fetch", answer);
}
