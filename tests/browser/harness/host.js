// A site owner's page with the snippet in it.

import assert from "node:assert/strict";
import { openPage, playUntil, serveHost, serveSite, waitForMenu } from "../harness.js";

/** Attributes for a game that repeats and never waits. */
export const QUICK_DATA = 'data-speed="instant" data-level="easy" data-seed="1" data-turn-seconds="0"';
export const INS = `<ins class="pinochle" ${QUICK_DATA}></ins>`;

/** Without its worker the table plays on, and says this. */
export const WORKER_FAILED = /bots could not run/;

export const scriptTag = (site) => `<script async src="${site.url}game.js"></script>`;
export const hostPage = (body) => `<!doctype html><title>Host</title><body>${body}`;

/** An `intercept` that redirects as `npx serve` does: to the address without ".html", a final slash or a query. */
export function dropQuery({ url }, response) {
  const [, page] = url.match(/^([^?]*?)(\/index)?\.html/) ?? [];
  return page !== undefined && response.writeHead(301, { location: page || "/" }).end();
}

/** Runs in the host page. Keeps every event of a table in `heard`. */
export function listen() {
  if (window !== top) return;
  window.heard = [];
  for (const name of ["ready", "game-start", "hand-end", "game-end", "error"]) {
    document.addEventListener(`pinochle:${name}`, ({ detail }) => window.heard.push({ name, detail }));
  }
}

/**
 * Opens a page on another site. `write(script, site)` gives its HTML, or `{body, headers}`.
 * `site` is one that is served already; `pages` are more of the host's; other options go to `openPage`.
 */
export async function openHost(t, write, { site, intercept, pages, prepare, ...options } = {}) {
  site ??= await serveSite(t, { intercept });
  const written = write(scriptTag(site), site);
  const host = await serveHost(t, {
    "/": typeof written === "string" ? hostPage(written) : written,
    ...pages,
  });
  const page = await openPage(t, options);
  await page.addInitScript(listen);
  await prepare?.(page);
  await page.goto(host.url);
  return { page, site, host };
}

/** The details of the events of this name, once there are `count` of them. */
export async function heard(page, name, count = 1) {
  const found = await page.waitForFunction(
    ([name, count]) => {
      const events = window.heard.filter((event) => event.name === name);
      return events.length >= count && events.map((event) => event.detail);
    },
    [name, count],
  );
  return found.jsonValue();
}

export async function frameIn(page, selector = "ins") {
  return (await page.waitForSelector(`${selector} iframe`)).contentFrame();
}

/** The frame of a table, once its menu works. */
export async function tableIn(page, selector) {
  const frame = await frameIn(page, selector);
  await waitForMenu(frame);
  return frame;
}

/** Plays one hand, and gives the detail of its event. */
export async function playHand(page, selector) {
  const table = await tableIn(page, selector);
  await playUntil(table, "score");
  assert.doesNotMatch(await table.innerText("body"), WORKER_FAILED);
  const [end] = await heard(page, "hand-end");
  assert.equal(end.record.hands[0].actions.filter((action) => action.startsWith("play ")).length, 48);
  return end;
}
