// Installing, playing offline, and updating.

import assert from "node:assert/strict";
import { cpSync, readFileSync, readdirSync, renameSync, writeFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import {
  DIST,
  QUICK,
  openPage,
  openProfile,
  phaseOf,
  playUntil,
  serveSite,
  startServer,
  temporaryFolder,
  waitForMenu,
} from "./harness.js";
import { WORKER_FAILED } from "./harness/host.js";

const OLD = readdirSync(DIST).find((name) => name.startsWith("assets-"));
const NEW = "assets-next";

async function visit(page, site, query = QUICK) {
  await page.goto(`${site.url}?${query}`);
  await waitForMenu(page);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  const catalogue = `/locales/${await page.getAttribute("html", "lang")}.json`;
  while (!(await cached(page)).some((name) => name.endsWith(catalogue))) await page.waitForTimeout(50);
}

const cached = (page) =>
  page.evaluate(async () => {
    const stores = await Promise.all((await caches.keys()).map((name) => caches.open(name)));
    const requests = await Promise.all(stores.map((store) => store.keys()));
    return requests.flat().map((request) => new URL(request.url).pathname);
  });

/** Reads the body too, since a request that is still open keeps the old service worker in charge. */
const statusOf = (page, url) =>
  page.evaluate(async (url) => {
    const response = await fetch(url, { cache: "no-store" });
    await response.blob();
    return response.status;
  }, url);

const releasesIn = (urls) => [...new Set(urls.flatMap((url) => url.match(/assets-\w+/) ?? []))];
const releasesLoaded = async (page) =>
  releasesIn(await page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name)));

/** Has the browser look for an update, and gives the state in which the new service worker ends. */
const update = (page) =>
  page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    const found = new Promise((done) => (registration.onupdatefound = () => done(registration.installing)));
    await registration.update();
    const worker = await found;
    while (!["activated", "redundant"].includes(worker.state)) {
      await new Promise((done) => (worker.onstatechange = done));
    }
    return worker.state;
  });

/** Serves a copy of the site. `upload(names)` replaces those files, and the assets, with another release's. */
async function serveChangingSite(t) {
  const folder = temporaryFolder(t);
  cpSync(DIST, folder, { recursive: true });
  const upload = (names) => {
    renameSync(path.join(folder, OLD), path.join(folder, NEW));
    for (const file of names.map((name) => path.join(folder, name))) {
      writeFileSync(file, readFileSync(file, "utf8").replaceAll(OLD, NEW).replace('"version":"', "$&next"));
    }
  };
  return { ...(await serveSite(t, { folder })), upload };
}

test("the game can be installed, and after one visit a hand is played with the host gone", async (t) => {
  const site = await serveSite(t);
  const page = await openPage(t, { browser: openProfile(temporaryFolder(t)) });
  await visit(page, site);
  const session = await page.context().newCDPSession(page);
  assert.deepEqual(await session.send("Page.getInstallabilityErrors"), { installabilityErrors: [] });
  await visit(page, site, "language=ru&id=other");

  site.stop();
  await session.send("Network.clearBrowserCache");
  await visit(page, site, QUICK.replace("easy", "normal"));
  await playUntil(page, "score");
  assert.doesNotMatch(await page.innerText("body"), WORKER_FAILED);
  await page.goto(`${site.url}?language=ru&id=other`);
  await waitForMenu(page);
  assert.equal(await page.getAttribute("html", "lang"), "ru");
});

test("the first visit keeps what a hand needs, and the second all the rest, in one language", async (t) => {
  const site = await serveSite(t, { prefix: "/" });
  const page = await openPage(t);
  const all = readdirSync(DIST, { recursive: true }).filter(
    (name) => /^(assets-|icons|review).*\./.test(name) && !/locales\/(?!en)/.test(name),
  );
  const missing = async () => {
    const kept = await cached(page);
    return all.filter((name) => !kept.includes(`/${name}`));
  };
  await visit(page, site);
  assert.deepEqual(
    await missing(),
    all.filter((name) => /^icons\/(180|512)|\/(coach|full|portraits)\//.test(name)),
  );
  await visit(page, site);
  for (let tries = 0; tries < 600 && (await missing()).length; tries++) await page.waitForTimeout(100);
  assert.deepEqual(await missing(), []);
  assert.deepEqual(
    site.requests.filter((url) => /locales\/(?!en)/.test(url)),
    [],
  );
});

test("a host that fails or hangs is passed over for the cache", async (t) => {
  let trouble;
  const site = await serveSite(t, { intercept: (_, response) => trouble?.(response) });
  const page = await openPage(t, { allow: [/server\.json/] });
  await visit(page, site);
  for (trouble of [(response) => response.writeHead(502).end(), () => true]) {
    await visit(page, site);
    assert.equal(await phaseOf(page), "menu");
  }
});

test("an update leaves a game alone, arrives whole on the next visit, and clears the old files", async (t) => {
  const site = await serveChangingSite(t);
  const page = await openPage(t);
  await visit(page, site, QUICK.replace("easy", "normal"));
  await page.evaluate(() => (window.isSamePage = true));

  site.upload([...readdirSync(DIST).filter((name) => name.endsWith(".html")), "sw.js"]);
  assert.equal(await update(page), "activated");
  const second = await page.context().newPage();
  await visit(second, site);
  assert.deepEqual(await releasesLoaded(second), [NEW]);
  await second.close();

  // The host has only the new files now, yet the first tab can still load any of its own.
  assert.equal(await statusOf(page, `${OLD}/worker_bg.wasm`), 200);
  await playUntil(page, "score");
  assert.doesNotMatch(await page.innerText("body"), WORKER_FAILED);
  assert.ok(await page.evaluate(() => window.isSamePage));
  assert.deepEqual(await releasesLoaded(page), [OLD]);

  site.stop();
  await page.reload();
  await playUntil(page, ["score", "bid"], { verbs: ["continue"] });
  assert.deepEqual(await releasesLoaded(page), [NEW]);
  assert.deepEqual(releasesIn(await cached(page)), [NEW]);
});

test("the coach is still there offline after an update", async (t) => {
  const site = await serveChangingSite(t);
  const page = await openPage(t);
  const coachFiles = readdirSync(path.join(DIST, OLD, "coach"), { recursive: true })
    .filter((name) => path.extname(name) && (!name.startsWith("locales") || name.endsWith("en.json")))
    .map((name) => `${NEW}/coach/${name}`);
  await visit(page, site);
  site.upload([...readdirSync(DIST).filter((name) => name.endsWith(".html")), "sw.js"]);
  assert.equal(await update(page), "activated");

  site.stop();
  await (await page.context().newCDPSession(page)).send("Network.clearBrowserCache");
  await visit(page, site);
  assert.deepEqual(await releasesLoaded(page), [NEW]);
  assert.ok(coachFiles.length > 0);
  for (const name of coachFiles) assert.equal(await statusOf(page, name), 200, name);
});

test("a tab keeps the coach that it has used, after the host has removed it", async (t) => {
  const site = await serveChangingSite(t);
  const page = await openPage(t);
  const coach = `${OLD}/coach/coach_bg.wasm`;
  await visit(page, site);
  assert.equal(await statusOf(page, coach), 200);
  await page.evaluate(async (url) => {
    while (!(await caches.match(url, { ignoreVary: true }))) await new Promise(requestAnimationFrame);
  }, coach);
  site.upload([...readdirSync(DIST).filter((name) => name.endsWith(".html")), "sw.js"]);
  assert.equal(await update(page), "activated");
  assert.equal(await statusOf(page, coach), 200);
});

test("the coach's worker answers at its documented address, offline too", async (t) => {
  const site = await serveSite(t);
  const page = await openPage(t);
  const firstMessage = () =>
    page.evaluate(() => {
      const worker = new Worker("coach-worker.js", { type: "module" });
      return new Promise((done) => (worker.onmessage = worker.onerror = ({ data }) => done(data)));
    });
  await visit(page, site);
  assert.equal(await firstMessage(), "ready");
  await visit(page, site);
  await page.evaluate(async () => {
    while (!(await caches.match("coach-worker.js", { ignoreVary: true })))
      await new Promise(requestAnimationFrame);
  });
  site.stop();
  assert.equal(await firstMessage(), "ready");
});

test("a release that is only half uploaded is not kept", async (t) => {
  const site = await serveChangingSite(t);
  const page = await openPage(t, { allow: [/of another release/] });
  await visit(page, site);
  site.upload(["sw.js"]);
  assert.equal(await update(page), "redundant");
  assert.deepEqual(releasesIn(await cached(page)), [OLD]);
  await visit(page, site);
  await playUntil(page, "play");
});

test("under the program's own headers the game plays, and nothing of the server's is cached", async (t) => {
  const server = await startServer(t);
  const page = await openPage(t);
  await visit(page, server, QUICK.replace("easy", "normal"));
  await playUntil(page, "score");
  assert.doesNotMatch(await page.innerText("body"), WORKER_FAILED);
  const isOnline = () => page.evaluate(async () => (await (await fetch("server.json")).json()).online);
  assert.equal(await isOnline(), true);
  await page.evaluate(() => fetch("health"));
  assert.deepEqual(
    (await cached(page)).filter((name) => /server|health|game\.js/.test(name)),
    [],
  );
  await server.stop();
  assert.equal(await isOnline(), false);
});
