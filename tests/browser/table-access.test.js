// The table by keyboard, with sound, and in forced colours.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playUntil } from "./harness.js";
import { BOLD, openTable, playCards } from "./helpers.js";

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
