// The snippet, in the kinds of page that people paste it into.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import { build } from "esbuild";
import { DIST, PROGRAM, ROOT, openProfile, phaseOf, playUntil, temporaryFolder } from "./harness.js";
import { INS, QUICK_DATA, frameIn, heard, hostPage, openHost, playHand, tableIn } from "./harness/host.js";

/** In private mode, which is Playwright's default, a frame of another site has no storage. */
const withStorage = (t) => ({ browser: openProfile(temporaryFolder(t)) });
const boxOf = (page, selector) => page.locator(selector).boundingBox();
const queryOf = (frame) => Object.fromEntries(new URL(frame.url()).searchParams);

test("a whole game is played under a policy that allows only our origin, and its events tell no secret", async (t) => {
  const { page, site, host } = await openHost(t, (script, { origin }) => ({
    body: hostPage(script + INS),
    headers: {
      "content-security-policy": `default-src 'none'; script-src ${origin}; frame-src ${origin}; require-trusted-types-for 'script'`,
    },
  }));
  const origins = new Set();
  page.on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.reload();
  await playUntil(await tableIn(page), "over");

  const [{ winner, totals, record }] = await heard(page, "game-end");
  const events = await page.evaluate(() => window.heard);
  const hands = record.hands.map(() => "hand-end");
  assert.deepEqual(
    events.map((event) => event.name),
    ["ready", "game-start", ...hands, "game-end"],
  );
  assert.ok(totals[winner] >= 1000);
  assert.doesNotMatch(JSON.stringify(events.slice(0, 2)), /[9TJQKA][SHDC]/);
  events.slice(2, -1).forEach(({ detail }, index) => {
    assert.deepEqual(detail.record.hands, record.hands.slice(0, index + 1));
  });

  const file = path.join(temporaryFolder(t), "game.json");
  writeFileSync(file, JSON.stringify(record));
  const replayed = JSON.parse(execFileSync(PROGRAM, ["replay", "--json", file]));
  assert.deepEqual([replayed.winner, replayed.totals], [winner, totals]);
  assert.deepEqual(origins, new Set([site.origin, host.origin]));
});

test("a table holds its place, loads only as it nears the screen, and adds one global", async (t) => {
  const { page, site } = await openHost(t, () => `<div style="height:4000px"></div>${INS}<p>After</p>`);
  const globals = () => page.evaluate(() => Object.getOwnPropertyNames(window));
  const before = await globals();
  await page.addScriptTag({ url: `${site.url}game.js` });
  assert.deepEqual(
    (await globals()).filter((name) => !before.includes(name)),
    ["Pinochle"],
  );

  const place = () => page.locator("p").evaluate((text) => text.offsetTop);
  const reserved = await place();
  assert.ok(reserved >= 4480);
  await page.waitForTimeout(300);
  assert.deepEqual(site.requests, ["/games/pinochle/game.js"]);
  await page.evaluate(() => scrollTo(0, 4000 - innerHeight - 100));
  await heard(page, "ready");
  assert.equal(await place(), reserved);
});

test("a table takes its size from its attributes, its style or its container", async (t) => {
  const cases = [
    ["", "", 900, 640],
    ["height:450px", "", 900, 450],
    ["height:700px;display:flex", "", 900, 700],
    ["height:320px", "", 900, 320],
    ["", 'data-width="600" data-height=" 400 "', 600, 400],
    ["", 'data-width="50%" data-height="30rem"', 450, 480],
    ["", 'data-width="2000"', 900, 640],
    ["", 'style="width:500px;height:420px"', 500, 420],
    ["", 'data-width="wide" data-height="1px;color:red"', 900, 640],
  ];
  const boxes = cases.map(
    ([css, data]) => `<div style="width:900px;${css}"><ins class="pinochle" ${data}></ins></div>`,
  );
  const { page } = await openHost(
    t,
    (script) => `<div style="height:2000px"></div>${boxes.join("")}${script}`,
  );
  const sizes = await page.$$eval("ins", (all) => all.map((ins) => [ins.offsetWidth, ins.offsetHeight]));
  assert.deepEqual(
    sizes,
    cases.map((row) => row.slice(2)),
  );
  assert.deepEqual(page.warnings, [
    "pinochle: bad data-width: wide",
    "pinochle: bad data-height: 1px;color:red",
  ]);
});

test("a table has a width in a container that shrinks to fit", async (t) => {
  const ins = '<ins class="pinochle"></ins>';
  const containers = [
    `<div style="display:flex;justify-content:center"><main>${ins}</main></div>`,
    `<div style="display:flex;flex-direction:column;align-items:center"><main>${ins}</main></div>`,
    `<div style="float:left">${ins}</div>`,
    `<div style="display:inline-block">${ins}</div>`,
    `<table cellspacing="0" cellpadding="0"><tr><td>${ins}</td></tr></table>`,
  ];
  const within = (width) =>
    containers.map((html) => `<div style="clear:both;width:${width}px">${html}</div>`);
  const { page } = await openHost(
    t,
    (script) => `<div style="height:2000px"></div>${[1200, 360].flatMap(within).join("")}${script}`,
  );
  assert.deepEqual(
    await page.$$eval("ins", (all) => all.map((ins) => ins.offsetWidth)),
    [960, 360].flatMap((width) => containers.map(() => width)),
  );
});

test("the host's styles cannot reach the table", async (t) => {
  const css = `* { color: red !important; font-size: 60px !important; box-sizing: content-box !important }
    ins { display: inline !important; position: static !important; height: 9px !important; width: 9px !important }
    iframe, ins * { display: none !important; width: 9px !important; max-height: 9px !important; margin: 40px !important;
      border: 30px solid !important; opacity: 0 !important; pointer-events: none !important; transform: scale(.1) !important }`;
  const ins = `<ins class="pinochle" data-width="800" data-height="600" ${QUICK_DATA}></ins>`;
  const { page } = await openHost(t, (script) => `<style>${css}</style>${script}${ins}`);
  await playHand(page);
  assert.deepEqual(await boxOf(page, "iframe"), { x: 8, y: 8, width: 800, height: 600 });
});

test("the script may come before, after or twice, and takes both class forms but no other game", async (t) => {
  const other = '<ins class="novelgames_cloudgame" data-game-short-name="hearts">Hearts</ins>';
  const old =
    '<ins id="Pinochle" class="novelgames_cloudgame" data-game-short-name="pinochle" data-language="ru-RU"></ins>';
  for (const write of [(s) => s + old + other, (s) => other + old + s, (s) => s + old + s + other]) {
    const { page } = await openHost(t, (script) => write(script.replace("async", "")));
    const frame = await tableIn(page, "#Pinochle");
    assert.equal(await frame.getAttribute("html", "lang"), "ru");
    assert.equal(await page.locator("iframe").count(), 1);
    assert.equal((await heard(page, "ready")).length, 1);
    assert.equal(await page.getByText("Hearts").evaluate((ins) => ins.outerHTML), other);
  }
});

test("each table on a page has a save of its own", async (t) => {
  const ins = (id) =>
    `<ins id="${id}" class="pinochle" data-width="600" data-height="700" ${QUICK_DATA}></ins>`;
  const { page } = await openHost(
    t,
    (script) => `${script}<div style="display:flex">${ins("a")}${ins("b")}</div>`,
    withStorage(t),
  );
  const cards = (frame) =>
    frame.$$eval("[data-action^=play]", (all) => all.map((card) => card.dataset.action));
  const left = {};
  for (const [selector, plays] of [
    ["#a", 2],
    ["#b", 9],
  ]) {
    const frame = await tableIn(page, selector);
    await playUntil(
      frame,
      (_, actions) => actions.filter((action) => action.startsWith("play")).length === plays,
    );
    await frame.waitForSelector("[data-action^=play]");
    left[selector] = await cards(frame);
  }
  assert.notDeepEqual(left["#a"], left["#b"]);

  await page.reload();
  await heard(page, "ready", 2);
  for (const selector of ["#a", "#b"]) {
    const frame = await frameIn(page, selector);
    await playUntil(frame, "play", { verbs: ["continue"] });
    await frame.waitForSelector("[data-action^=play]");
    assert.deepEqual(await cards(frame), left[selector]);
  }
});

test("a table that is removed leaves nothing running, and comes back with its game", async (t) => {
  const { page } = await openHost(t, (script) => `${script}<main></main>`, withStorage(t));
  const session = await page.context().newCDPSession(page);
  const listeners = async () => {
    const { objectId } = (await session.send("Runtime.evaluate", { expression: "window" })).result;
    const found = await session.send("DOMDebugger.getEventListeners", { objectId });
    return found.listeners.filter(({ type }) => type === "message").length;
  };
  const html = INS.replace("easy", "normal");
  await page.$eval("main", (main, html) => (main.innerHTML = html), html);
  await playUntil(await tableIn(page), "play");
  assert.equal(await listeners(), 1);

  const ins = await page.$("ins");
  assert.equal(page.workers().length, 1);
  const closed = page.workers().map((worker) => new Promise((done) => worker.once("close", done)));
  await ins.evaluate((ins) => ins.remove());
  await Promise.all(closed);
  assert.deepEqual([await listeners(), await page.evaluate(() => frames.length)], [0, 0]);
  assert.equal(await ins.evaluate((ins) => ins.innerHTML + ins.style.cssText), "");

  await ins.evaluate((ins) => document.querySelector("main").append(ins));
  await heard(page, "ready", 2);
  await playUntil(await frameIn(page), "play", { verbs: ["continue"] });
});

test("a changed attribute reloads the table, and no other change does", async (t) => {
  const { page } = await openHost(t, (script) => script + INS);
  const first = await tableIn(page);
  await page.$eval("ins", (ins) => Object.assign(ins.dataset, { seen: "yes", host: "https://example.org" }));
  assert.equal(await frameIn(page), first);
  await page.$eval("ins", (ins) => (ins.dataset.language = "ru"));
  await heard(page, "ready", 2);
  const second = await frameIn(page);
  assert.equal(await second.getAttribute("html", "lang"), "ru");
  assert.deepEqual(queryOf(second), { ...queryOf(first), language: "ru" });
});

test("a hand is played with third-party storage blocked", async (t) => {
  const browser = openProfile(temporaryFolder(t), { blockThirdParties: true });
  const { page } = await openHost(t, (script) => script + INS, { browser });
  await assert.rejects(
    (await tableIn(page)).evaluate(() => localStorage.length),
    /SecurityError/,
  );
  await playHand(page);
});

test("a hand is played from a host that gives .wasm the wrong type", async (t) => {
  const intercept = ({ url }, response) =>
    url.endsWith(".wasm") &&
    response
      .writeHead(200, { "content-type": "text/plain" })
      .end(readFileSync(url.replace("/games/pinochle", DIST)));
  const { page, site } = await openHost(t, (script) => script + INS.replace("easy", "normal"), { intercept });
  await playHand(page);
  assert.ok(site.requests.some((url) => url.endsWith("worker_bg.wasm")));
});

test("Russian survives a page in windows-1251", async (t) => {
  const encode = (text) => Buffer.from([...text].map((c) => c.charCodeAt(0) - (c >= "А" ? 0x410 - 0xc0 : 0)));
  const ins = `<ins class="pinochle" data-language="RU" data-player-name="Оля &lt;b>" ${QUICK_DATA}></ins>`;
  const { page } = await openHost(t, (script) => ({
    body: encode(hostPage(script + ins)),
    headers: { "content-type": "text/html; charset=windows-1251" },
  }));
  const frame = await tableIn(page);
  assert.equal(await page.evaluate(() => document.characterSet), "windows-1251");
  assert.equal(await page.getAttribute("iframe", "title"), "Пинокль");
  await playUntil(frame, "bid");
  await frame.getByText("Оля <b>").filter({ visible: true }).first().waitFor();
});

test("a hand is played inside a React app in StrictMode", async (t) => {
  const { outputFiles } = await build({
    entryPoints: [path.join(ROOT, "tests/browser/embed-react-app.jsx")],
    define: { "process.env.NODE_ENV": '"development"' },
    bundle: true,
    jsx: "automatic",
    write: false,
  });
  const { page } = await openHost(
    t,
    (script) => `<div id="root"></div>${script.replace("async", "")}<script src="app.js"></script>`,
    { pages: { "/app.js": outputFiles[0].text }, ...withStorage(t) },
  );
  const { totals } = await playHand(page, "#mounted");
  await page.getByText(`Totals: ${totals.join(" to ")}`).waitFor();
  assert.equal(await page.evaluate(() => window.mounts), 2, "StrictMode runs the effect twice");
  assert.equal(await page.evaluate(() => frames.length), 1);

  await page.getByRole("button").click();
  assert.equal(await phaseOf(await tableIn(page)), "menu");
  assert.equal(await page.evaluate(() => frames.length), 1);
  await page.getByRole("button").click();
  await playUntil(await frameIn(page, "#mounted"), ["score", "bid"], { verbs: ["continue"] });
});
