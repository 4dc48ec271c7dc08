// The course, the puzzles, and practising one's own mistakes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playUntil } from "./harness.js";
import { press } from "./harness/online.js";
import { answerPuzzle, openTable, ownCards, question, running } from "./helpers.js";

const guide = (page) => page.textContent(".guide .words");
const progress = (page) => page.evaluate(() => JSON.parse(localStorage["pinochle:progress:"]).data);

async function reload(page) {
  await page.reload();
  await running(page);
}

test("a learner finds a meld by its cards, and a reload keeps their place", async (t) => {
  const page = await openTable(t);
  await press(page, "open course", "lesson melds 0", "go-on");
  for (const card of ["KH", "QH"]) await page.click(`[data-card="${card}.0"]`, { position: { x: 8, y: 20 } });
  await page.locator(".found").getByText("1 of 3").waitFor();
  await reload(page);
  await page.locator(".found").getByText("1 of 3").waitFor();
});

test("the streak counts first tries, and a reload gives no second one", async (t) => {
  const page = await openTable(t);
  await press(page, "open course", "open puzzles", "filter leading all", "puzzle");
  await answerPuzzle(page, true);
  await press(page, "puzzle");
  await answerPuzzle(page, true);
  assert.match(await guide(page), /2 in a row/);
  await press(page, "puzzle");
  await answerPuzzle(page, false);
  const [words, cards] = [await guide(page), await ownCards(page)];
  await reload(page);
  await page.waitForSelector("[data-verdict=wrong]");
  assert.deepEqual([await guide(page), await ownCards(page)], [words, cards]);
  const { streak, best_streak, solved, tried } = await progress(page);
  assert.deepEqual([streak, best_streak, solved.length, tried.length], [0, 2, 2, 3]);
});

test("puzzles load when asked for, and then work with the host gone", async (t) => {
  const asked = [];
  const page = await openTable(t, "", { intercept: (request) => void asked.push(request.url) });
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  assert.ok(!asked.some((url) => url.endsWith("puzzles.json")));
  await press(page, "open course", "open puzzles");
  await page.waitForFunction(async () => {
    const base = performance.getEntriesByType("resource").find(({ name }) => name.endsWith("puzzles.json"));
    return base && caches.match(base.name);
  });
  await page.waitForSelector("[data-ui=puzzle]");
  page.site.stop();
  await reload(page);
  await press(page, "open course", "open puzzles", "filter bidding all", "puzzle");
  await answerPuzzle(page, true);
});

test("a mistake that the review marks is asked again, until it is put right", async (t) => {
  const page = await openTable(t, "seed=3");
  await playUntil(page, "score", { verbs: ["continue", "trump", "play", "bid", "pass", "start"] });
  const [review] = await Promise.all([page.context().waitForEvent("page"), press(page, "review")]);
  await review.waitForSelector(".mistakes .mistake");
  await review.waitForSelector("progress", { state: "detached" });
  const { mistakes } = await progress(review);
  assert.equal(mistakes.length, await review.locator(".mistakes .mistake").count());
  await review.close();

  await press(page, "open menu", "leave", "open course", "open puzzles", "mistake");
  await question(page);
  await page.locator(".table [data-action]").last().click();
  await page.waitForSelector("[data-verdict=right], [data-verdict=wrong]");
  const isRight = await page.isVisible("[data-verdict=right]");
  assert.deepEqual((await progress(page)).mistakes, [
    ...mistakes.slice(1),
    ...(isRight ? [] : [mistakes[0]]),
  ]);
});
