// The snippet on hosts that restyle it, frame it, sandbox it or redirect its page.

import assert from "node:assert/strict";
import test from "node:test";
import { playUntil, serveSite, waitForPhase } from "./harness.js";
import { INS, dropQuery, frameIn, heard, hostPage, openHost, playHand, tableIn } from "./harness/host.js";

const RUSSIAN = INS.replace("<ins", '<ins data-language="ru"');
const boxOf = (page) => page.locator("iframe").boundingBox();

/** A host whose snippet is inside a frame of its own. Gives that frame too. */
async function openFramedHost(t, attributes, options) {
  const write = (script) =>
    `<iframe width="900" height="700" ${attributes} srcdoc='${hostPage(script + INS)}'></iframe>`;
  const prepare = (page) =>
    page.addInitScript(() =>
      document.addEventListener("pinochle:error", ({ detail }) => (window.failure = detail.message)),
    );
  const { page } = await openHost(t, write, { prepare, ...options });
  return (await page.waitForSelector("iframe")).contentFrame();
}

async function startThroughApi(host) {
  const table = await tableIn(host);
  await host.$eval("ins", (ins) => window.Pinochle.mount(ins).newGame());
  await waitForPhase(table, "bid");
  return table;
}

test("a rewritten style resizes the table, which neither reloads nor covers the page", async (t) => {
  const ins = INS.replace("<ins", '<ins style="width:700px;height:500px"');
  const { page } = await openHost(t, (script) => `${script}<p style="height:100px;margin:8px 0"></p>${ins}`);
  const frame = await tableIn(page);
  for (const [change, width, height] of [
    [(ins) => ins.setAttribute("style", "width:800px;height:600px"), 800, 600],
    [(ins) => (ins.style.width = "600px"), 600, 600],
    [(ins) => (ins.dataset.height = "400"), 600, 400],
    [(ins) => ins.removeAttribute("style"), 1264, 400],
    [(ins) => (ins.style.cssText = "color:red;width:50%"), 632, 400],
  ]) {
    await page.$eval("ins", change);
    assert.deepEqual(await boxOf(page), { x: 8, y: 116, width, height }, String(change));
  }
  assert.equal(await frameIn(page), frame);
  await page.$eval("ins", (ins) => window.Pinochle.mount(ins).destroy());
  assert.equal(await page.getAttribute("ins", "style"), "color: red; width: 50%;");
});

test("a hidden table takes no space, loads once it is shown, and keeps its game", async (t) => {
  const { page } = await openHost(t, (script) => script + INS.replace("<ins", "<ins hidden"));
  const height = () => page.$eval("ins", (ins) => ins.offsetHeight);
  assert.equal(await height(), 0);
  await page.$eval("ins", (ins) => (ins.hidden = false));
  const frame = await tableIn(page);
  for (const [change, expected] of [
    [(ins) => (ins.hidden = true), 0],
    [(ins) => (ins.hidden = false), 640],
    [(ins) => (ins.style.display = "none"), 0],
    [(ins) => (ins.style.display = ""), 640],
  ]) {
    await page.$eval("ins", change);
    assert.equal(await height(), expected, String(change));
  }
  assert.equal(await frameIn(page), frame);
});

test("an exact size that a phone narrows gets the height of the upright table", async (t) => {
  const ins = INS.replace("<ins", '<ins data-width="800" data-height="400"');
  const prepare = (page) => page.addInitScript(() => (onerror = (message) => console.error(message)));
  const { page } = await openHost(t, (script) => script + ins, {
    prepare,
    viewport: { width: 360, height: 700 },
  });
  await tableIn(page);
  assert.deepEqual(await boxOf(page), { x: 8, y: 8, width: 344, height: 480 });
  await page.setViewportSize({ width: 700, height: 420 });
  await page.waitForFunction(() => document.querySelector("ins").offsetHeight === 400);
  assert.equal((await boxOf(page)).width, 684);
});

for (const prefix of ["/", "/games/pinochle/"]) {
  test(`a host that redirects ${prefix}index.html and drops the query still gets its settings`, async (t) => {
    const site = await serveSite(t, { prefix, intercept: dropQuery });
    const { page } = await openHost(t, (script) => script + RUSSIAN, { site, allow: [/404/] });
    await heard(page, "ready");
    assert.equal(await (await tableIn(page)).getAttribute("html", "lang"), "ru");
    await playHand(page);
    assert.ok(await page.evaluate(() => window.heard.every(({ name }) => name !== "error")));
  });
}

test("a host that does not serve the bare folder is not asked for it", async (t) => {
  const intercept = ({ url }, response) => /\/(\?|$)/.test(url) && response.writeHead(403).end();
  const { page } = await openHost(t, (script) => script + INS, { intercept });
  await playHand(page);
});

test("a srcdoc host's commands are obeyed", async (t) => {
  await startThroughApi(await openFramedHost(t, ""));
});

test("a hand is played in a sandbox that allows scripts and the origin", async (t) => {
  const host = await openFramedHost(t, 'sandbox="allow-scripts allow-same-origin"');
  await playUntil(await startThroughApi(host), "score");
});

test("a hand is played in a sandbox that allows only scripts, if the site sends CORS", async (t) => {
  const intercept = (_, response) => void response.setHeader("access-control-allow-origin", "*");
  const allow = [/lacks the 'allow-same-origin' flag/];
  const host = await openFramedHost(t, 'sandbox="allow-scripts"', { intercept, allow });
  await playUntil(await startThroughApi(host), "score");
});

test("without CORS, such a sandbox is told which permission it lacks", async (t) => {
  const allow = [/CORS|Failed to load resource|lacks the 'allow-same-origin' flag/];
  const host = await openFramedHost(t, 'sandbox="allow-scripts"', { allow });
  const failure = await host.waitForFunction(() => window.failure);
  assert.match(await failure.jsonValue(), /allow-same-origin/);
});
