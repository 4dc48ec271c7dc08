// Online tables, against the real server.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playUntil, startServer, waitForPhase } from "./harness.js";
import { frameIn, heard, openHost } from "./harness/host.js";
import { OUTAGE, host, join, joinByCode, visit } from "./harness/online.js";
import { finalTotals, inspector, openTable, ownCards, playCards } from "./helpers.js";

test("with no server the menu has no online buttons", async (t) => {
  const page = await openTable(t);
  await page.waitForFunction(
    () => performance.getEntriesByName(new URL("server.json", location).href).length,
  );
  assert.equal(await page.locator('[data-action=host], [data-ui="open friends"]').count(), 0);
});

test("four people chat, finish a game with checked deals, and play again", async (t) => {
  const [ann, invitation] = await host(t, await startServer(t));
  const people = [ann];
  for (const query of ["player-name=Ann", "player-name=Борис&language=ru", ""])
    people.push(await join(t, invitation, query));
  const russian = people[2];
  const inspect = inspector(t, russian, "online");
  await ann.locator(".chairs").getByText("Guest").waitFor();
  assert.equal(new Set(await ann.locator(".chair b").allTextContents()).size, 4);
  await inspect("lobby");
  await ann.click("[data-action=start]");
  // The chat has least room beside the bidding's buttons.
  const isOnTurn = () => russian.isVisible("[data-action=pass]");
  const others = people.filter((page) => page !== russian);
  await Promise.all(others.map((page) => playUntil(page, isOnTurn, { verbs: ["bid"] })));

  for (const page of [ann, russian]) await page.click(".table [data-ui=chat]");
  await ann.click('[data-ui="phrase good-luck"]');
  await ann.fill(".chat input", "<b>hi</b>");
  await ann.keyboard.press("Enter");
  await russian.locator(".lines").getByText("<b>hi</b>").waitFor();
  assert.deepEqual(await russian.locator(".lines span").allTextContents(), ["Удачи!", "<b>hi</b>"]);
  await inspect("chat");
  await russian.setViewportSize({ width: 320, height: 568 });
  assert.ok(await russian.isVisible(".scoreboard"), "the chat hides the score");
  for (const page of [ann, russian]) await page.click(".chat .close");
  assert.equal(await ann.locator("[data-ui=hint], [data-ui=odds], [data-ui=undo]").count(), 0);

  await Promise.all(people.map((page) => playUntil(page, "score")));
  for (const page of people) assert.equal(await page.getAttribute(".verdict", "data-verdict"), "fair");
  await Promise.all(people.map((page) => playUntil(page, "over")));
  const totals = await Promise.all(people.map(finalTotals));
  assert.ok(Math.max(...totals[0]) >= 250);
  assert.equal(new Set(totals.map((pair) => pair.toSorted().join())).size, 1);

  for (const page of people) await page.click("[data-action=start]");
  await waitForPhase(ann, "bid");
});

test("two people and two bots play across a reload and a server restart, with a spectator", async (t) => {
  const server = await startServer(t);
  const allow = OUTAGE;
  const [ann, invitation] = await host(t, server, { allow });
  const ben = await join(t, invitation, "player-name=Ben", { allow });
  await ann.click("[data-action=start]");
  await Promise.all([ann, ben].map((page) => playUntil(page, "meld")));
  const cards = await ownCards(ben);
  await ben.reload();
  await waitForPhase(ben, "meld");
  assert.deepEqual(await ownCards(ben), cards);
  await Promise.all([ann, ben].map((page) => playCards(page, 2)));

  const watcher = await visit(t, invitation, { allow });
  await waitForPhase(watcher, "play");
  assert.deepEqual(await ownCards(watcher), []);
  await watcher.close();

  await server.stop("SIGKILL");
  await ann.getByText("Reconnecting…").waitFor();
  await startServer(t, { port: server.port, data: server.data });
  await Promise.all([ann, ben].map((page) => playUntil(page, "over")));
  assert.deepEqual((await finalTotals(ann)).toSorted(), (await finalTotals(ben)).toSorted());
});

test("a table embedded on another origin joins by code", async (t) => {
  const server = await startServer(t);
  const [ann] = await host(t, server);
  const ins = `<ins class="pinochle" data-speed="instant" data-server="${server.origin}"></ins>`;
  const { page } = await openHost(t, (script) => script + ins);
  const frame = await frameIn(page);
  for (const code of ["AAAAA-AAAAA", (await ann.textContent(".invitation b")).toLowerCase()]) {
    await joinByCode(frame, code);
    await frame.getByText("There is no such table").or(frame.locator(".chairs")).first().waitFor();
    if (code === "AAAAA-AAAAA") assert.equal(await frame.inputValue("[data-form=code] input"), code);
  }
  await waitForPhase(frame, "lobby");
  await ann.click("[data-action=start]");
  await Promise.all([ann, frame].map((surface) => playUntil(surface, "score")));
  const [end] = await heard(page, "hand-end");
  assert.equal(end.record.hands.length, 1);
});
