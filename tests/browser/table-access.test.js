// The table by keyboard, with sound, and in forced colours.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playUntil } from "./harness.js";
import { BOLD, openTable, ownCards, playCards } from "./helpers.js";

const focusedAction = (page) => page.evaluate(() => document.activeElement.dataset.action);

test("the focus goes to the pass of cards once they are chosen, and starts on a card that can be played", async (t) => {
  const page = await openTable(t, "seed=3&rules=standard");
  await playUntil(page, () => page.isVisible("[data-action^=give]"), { verbs: BOLD });
  assert.match(await focusedAction(page), /^give /);
  const check = async ({ action }) => {
    if (action.startsWith("play")) assert.match(await focusedAction(page), /^play /);
  };
  await playUntil(page, "score", { onMove: check });
});

test("a game started from a window is announced in the live region that was there before", async (t) => {
  const page = await openTable(t);
  const region = await page.$(".app > [role=log]");
  await page.click('[data-ui="open new-game"]');
  await page.click("dialog [data-action=start]");
  await page.waitForFunction((region) => region.isConnected && /deal/.test(region.textContent), region);
});

test("sound is resumed while a click is being handled", async (t) => {
  const prepare = (page) =>
    page.addInitScript(() => {
      const { resume } = AudioContext.prototype;
      AudioContext.prototype.resume = function () {
        window.resumedBy ??= window.event?.type ?? "no event";
        return resume.call(this);
      };
    });
  const page = await openTable(t, "sound=on", { prepare });
  await page.click("[data-action=start]");
  await playCards(page, 1);
  assert.match(await page.evaluate(() => window.resumedBy), /^(click|pointerup)$/);
});

test("icons take the buttons' text colour in forced colours", async (t) => {
  for (const colorScheme of ["dark", "light"]) {
    const page = await openTable(t, "", { forcedColors: "active", colorScheme });
    await page.click("[data-action=start]");
    const colours = await page.$eval('.table [data-icon="menu"]', (tool) => [
      getComputedStyle(tool, "::before").backgroundColor,
      getComputedStyle(tool).color,
    ]);
    assert.equal(colours[0], colours[1]);
  }
});

test("a double tap on Continue does nothing to what takes its place", async (t) => {
  const page = await openTable(t, "seed=3&one-tap=on", {
    hasTouch: true,
    viewport: { width: 390, height: 844 },
  });
  await playUntil(page, "meld", { verbs: BOLD });
  const { x, y } = await page.locator("[data-action=continue]").boundingBox();
  const devtools = await page.context().newCDPSession(page);
  // The times are given, so a slow machine cannot stretch the gap.
  const tap = async (timestamp) => {
    const touchPoints = [{ x: x + 60, y: y + 15 }];
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints, timestamp });
    await devtools.send("Input.dispatchTouchEvent", {
      type: "touchEnd",
      touchPoints: [],
      timestamp: timestamp + 0.03,
    });
  };
  const start = Date.now() / 1000;
  await tap(start);
  await page.waitForSelector("[data-action^=play]");
  await tap(start + 0.2);
  assert.equal((await ownCards(page)).length, 12);
  await tap(start + 1);
  await page.waitForFunction(() => document.querySelectorAll("[data-card]").length === 11);
});

test("Escape takes a meld that was called back off the felt", async (t) => {
  const page = await openTable(t);
  await playUntil(page, "play");
  await page.click(".tally");
  await page.waitForSelector(".laid-melds");
  await page.keyboard.press("Escape");
  await page.waitForSelector(".laid-melds", { state: "detached" });
});
