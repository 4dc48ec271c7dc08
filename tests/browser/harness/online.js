// People at an online table, each in a browser profile of their own.

import { openPage, waitForPhase } from "../harness.js";
import { running } from "../helpers.js";

export const TABLE = "speed=instant&level=easy&turn-seconds=0&sound=off&rules=target=250";
/** What the console says while a server is down. */
export const OUTAGE = [/WebSocket connection/, /ERR_CONNECTION_/, /ERR_FAILED/];

/** `prepare(page)` runs before the page loads. Other options go to `openPage`. */
export async function visit(t, address, { prepare, ...options } = {}) {
  const page = await openPage(t, { viewport: { width: 390, height: 844 }, ...options });
  await prepare?.(page);
  await page.goto(address);
  await running(page);
  return page;
}

/** Ann opens a table. Gives her page and the invitation. */
export async function host(t, server, { query = "", ...options } = {}) {
  const page = await visit(t, `${server.url}?${TABLE}&player-name=Ann&${query}`, options);
  await page.click("[data-action=host]");
  return [page, await page.getAttribute("[data-invite]", "data-invite")];
}

export async function join(t, invitation, query, { phase = "lobby", ...options } = {}) {
  const page = await visit(t, `${invitation}&speed=instant&sound=off&${query}`, options);
  await waitForPhase(page, phase);
  return page;
}

/** Clicks the controls with these `data-ui` values, one after another. */
export async function press(page, ...names) {
  for (const name of names) await page.locator(`[data-ui="${name}"]:not(:has(~ dialog) *)`).first().click();
}

export async function joinByCode(page, code) {
  if (!(await page.isVisible("[data-form=code]"))) await press(page, "open friends");
  await page.fill("[data-form=code] input", code);
  await page.click("[data-form=code] button");
}

/** Waits until the page has told its screen reader these words. */
export const told = (page, words) =>
  page.locator("[role=log]").getByText(words).first().waitFor({ state: "attached" });

/** Gives a function that makes the page's open sockets lose all messages, without closing. Later ones work. */
export async function cuttableLine(page) {
  const sockets = [];
  await page.routeWebSocket(/socket/, (near) => {
    const [far, socket] = [near.connectToServer(), { isDead: false }];
    near.onMessage((message) => socket.isDead || far.send(message));
    far.onMessage((message) => socket.isDead || near.send(message));
    sockets.push(socket);
  });
  return () => sockets.forEach((socket) => (socket.isDead = true));
}
