// The coach at the table, with its real worker.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playUntil, waitForPhase } from "./harness.js";
import { BOLD, inspector, openTable, playCards } from "./helpers.js";

test("odds and hints load the coach only when asked, and the hand opens in review", async (t) => {
  const page = await openTable(t, "seed=3&rules=standard&language=ru");
  const inspect = inspector(t, page, "coach");
  await page.click("[data-action=start]");
  assert.deepEqual(
    page.site.requests.filter((address) => address.includes("/coach/")),
    [],
  );

  await page.click("[data-ui=odds]");
  await page.waitForSelector(".odds");
  assert.equal(await page.locator(".odds td").count(), 24);
  await inspect("odds");
  await page.click("dialog .close");

  for (const phase of ["bid", "trump", "give", "play"]) {
    await playUntil(page, phase, { verbs: BOLD });
    await page.click("[data-ui=hint]");
    assert.match(await page.textContent(".advice"), /^Совет: .+\. [А-Я].+/);
    if (phase !== "play") assert.equal(await page.locator("[data-hinted]").count(), 1);
    if (phase === "bid" || phase === "give") await inspect(`hint-${phase}`);
  }

  await playUntil(page, "score");
  const [review] = await Promise.all([page.context().waitForEvent("page"), page.click("[data-ui=review]")]);
  await review.waitForFunction(() => document.querySelectorAll(".card").length >= 48);
});

test("the course is offered once, and its guided hand leads to a game", async (t) => {
  const page = await openTable(t, "language=ru");
  const inspect = inspector(t, page, "coach");
  await page.waitForSelector('.lesson [data-ui="lesson tricks 0"]');
  await page.click('[data-ui="open course"]');
  await page.click("[data-ui=learn]");
  await inspect("lesson-bid");
  await page.click("[data-action^=bid]");
  await page.click('[data-action="trump H"][data-hinted]');
  await inspect("lesson-meld");
  await playCards(page, 1);
  await inspect("lesson-play");
  await playUntil(page, "score");
  await inspect("lesson-score");
  await page.click("[data-action=start]");
  await waitForPhase(page, "bid");
  await page.click('[data-ui="open menu"]');
  await page.click("[data-ui=leave]");
  assert.equal(await page.locator(".lesson").count(), 0);
});

test("the deal of the day ends beside the expert's result, with a streak", async (t) => {
  const page = await openTable(t, "language=ru", {
    prepare: (page) => page.clock.install({ time: "2027-01-15T12:00Z" }),
  });
  const inspect = inspector(t, page, "coach");
  await page.click("[data-ui=daily]");
  await playUntil(page, "score");
  await page.locator(".daily .final p").last().getByText(/\d/).waitFor();
  await inspect("daily");
  await page.click("[data-action=continue]");
  assert.equal(await page.textContent(".streak"), "1");
});
