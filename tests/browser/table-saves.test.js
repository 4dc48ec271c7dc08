// Newer play is never replaced by older, nothing is deleted unasked, and the page recovers from what fails.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, openPage, phaseOf, playUntil, serveSite, waitForPhase } from "./harness.js";
import { openTable, ownCards, playCards, running, savedRecord } from "./helpers.js";

const press = async (page, ...commands) => {
  for (const command of commands) await page.locator(`[data-ui="${command}"]`).last().click();
};

test("all that the first release stored in a browser opens", async (t) => {
  const stored = JSON.parse(readFileSync(path.join(ROOT, "tests/data/browser-storage-v1.json"), "utf8"));
  const [site, page] = [await serveSite(t), await openPage(t)];
  await page.clock.setFixedTime(stored.date);
  await page.goto(`${site.url}review.html`);
  await page.evaluate(
    ({ local, session, server, url }) => {
      for (const [key, text] of Object.entries(local)) localStorage.setItem(key.replace(server, url), text);
      Object.assign(sessionStorage, session);
    },
    { ...stored, url: site.url },
  );
  await page.goto(site.url);
  await waitForPhase(page, "play");
  assert.deepEqual(await ownCards(page), stored.cards);
  assert.equal(await page.getAttribute(".app", "data-theme"), "blue");
  assert.equal(await page.textContent("[data-side=south] b.player"), "Анна");
  await press(page, "open menu", "leave");
  assert.equal(await page.textContent(".streak"), "1");
  await page.getByText("Return to your table").waitFor();
  await press(page, "open stats");
  assert.equal(await page.textContent(".figures td"), "1");
  assert.equal(await page.locator(".notice").count(), 0);
});

test("a reloaded tab goes on from the other tab's undo, not from its own longer line", async (t) => {
  const first = await openTable(t);
  await playCards(first, 3);
  await first.reload();
  await waitForPhase(first, "play");
  const second = await first.context().newPage();
  await second.goto(first.url());
  await second.click("[data-action=continue]");
  await press(second, "undo", "undo");
  await second.locator("[data-action^=play]").last().click();
  const record = await savedRecord(second);
  await first.getByText("Continue here").click();
  assert.deepEqual([await savedRecord(first), await ownCards(first)], [record, await ownCards(second)]);
});

test("a loss on time counts, and goes on as a practice game that can be deleted and restored", async (t) => {
  const page = await openTable(t, "turn-seconds=30", { prepare: (page) => page.clock.install() });
  await playCards(page, 1);
  const cards = await ownCards(page);
  await page.clock.fastForward(21_000);
  await press(page, "hint");
  await page.waitForSelector(".advice + .time-warning");
  await page.clock.fastForward(10_000);
  await page.getByText("Play on from here, not counted").click();
  assert.deepEqual([await ownCards(page), await page.locator(".clock").count()], [cards, 0]);

  await press(page, "open menu", "leave");
  assert.equal(await page.locator("[data-action=continue]").count(), 0);
  await press(page, "open saves");
  assert.match(await page.textContent(".saved small"), /^Practice, not counted · \w{3} \d+, \d{4}, \d+:\d\d/);
  await page.getByText("Delete").click();
  await page.getByText("Restore").click();
  await page.click(".saved small");
  assert.deepEqual(await ownCards(page), cards);
});

test("the new-game dialog starts no game with a bad target, and a reload keeps marked cards", async (t) => {
  const page = await openTable(t, "seed=3&rules=pass_cards=3");
  await press(page, "open new-game", "set rules basic,pass_cards=3");
  await page.getByText("House rules (1 changed)").click();
  const target = page.getByLabel("Game to");
  await target.fill("505");
  await page.locator("dialog .foot button").click({ force: true });
  await page.getByText("it must be a multiple of 10").waitFor();
  assert.equal(await phaseOf(page), "menu");
  await target.fill("500");
  await target.blur();
  await page.click("dialog [data-action=start]");

  await page.selectOption("[data-field=amount]", "1000");
  await playUntil(page, (_, actions) => actions.at(-1)?.startsWith("select"), {
    verbs: ["bid", "trump", "select"],
  });
  const marked = await page.getAttribute("[data-lifted]", "data-card");
  await page.reload();
  assert.equal(await page.getAttribute("[data-lifted]", "data-card"), marked);
  assert.equal((await savedRecord(page)).rules.target, 500);
});

test("a bots' worker that fails once is restarted, and no weaker bot moves", async (t) => {
  let failures = 1;
  const intercept = ({ url }, response) =>
    url.endsWith("/worker_loader.js") && failures-- > 0 && response.writeHead(503).end();
  const page = await openTable(t, "level=normal", { intercept, allow: [/503/], serviceWorkers: "block" });
  await playCards(page, 2);
  const marks = await page.evaluate(
    () => JSON.parse(Object.entries(localStorage).find(([key]) => key.includes(":save:"))[1]).data.marks,
  );
  assert.deepEqual([failures, marks.weaker_bots, await page.locator(".notice").count()], [-1, false, 0]);
});

test("after a redeploy a table that misses its files asks for a reload, which returns to the same card", async (t) => {
  let isGone = false;
  const intercept = ({ url }, response) =>
    isGone && url.includes("/assets-") && response.writeHead(404).end();
  const page = await openTable(t, "", { intercept, allow: [/404/], serviceWorkers: "block" });
  await playCards(page, 2);
  const cards = await ownCards(page);
  isGone = true;
  await press(page, "hint");
  await page.getByText("The game has been updated.").waitFor();
  isGone = false;
  await Promise.all([page.waitForEvent("load"), press(page, "reload")]);
  await running(page);
  await press(page, "hint");
  await page.waitForSelector(".advice");
  assert.deepEqual(await ownCards(page), cards);
});

test("a hint to pass gives its real reason, and the odds say why there are none", async (t) => {
  const page = await openTable(t, "seed=6&level=normal");
  await page.click("[data-action=start]");
  await page.waitForSelector("[data-action=pass]");
  await press(page, "hint");
  assert.match(await page.textContent(".advice"), /^Hint: Pass\. Defending pays more/);
  await page.goto(`${page.site.url}?rules=double-deck&seed=2&id=other&speed=instant`);
  await page.click("[data-action=start]");
  await press(page, "odds");
  assert.match(await page.textContent("dialog .body"), /^You hold no marriage/);
});
