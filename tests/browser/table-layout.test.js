// Every phase on every screen: nothing scrolls, is cut off or covers a card, and axe finds nothing.
// With SCREENSHOTS=1, each is saved in test-results/.

import assert from "node:assert/strict";
import { test } from "node:test";
import { axeFindings, playUntil, screenshot } from "./harness.js";
import { BOLD, findLayoutFaults, openTable, playCards } from "./helpers.js";

const SCREENS = [
  [320, 568],
  [390, 844],
  [844, 390],
  [600, 400],
  [1280, 800],
  [3840, 2160],
];

for (const [language, rules, seed] of [
  ["en", "standard,target=100", 3],
  ["ru", "double-deck,pass_cards=3,target=100", 4],
]) {
  test(`${rules} in ${language} fits every screen`, async (t) => {
    const page = await openTable(t, `language=${language}&rules=${rules}&seed=${seed}&turn-seconds=900`);
    const faults = [];
    const inspect = async (name, screens = SCREENS) => {
      await page.mouse.move(0, 0);
      for (const [width, height] of screens.toReversed()) {
        await page.setViewportSize({ width, height });
        faults.push(
          ...(await page.evaluate(findLayoutFaults)).map(
            (fault) => `${name} at ${width}×${height}: ${fault}`,
          ),
        );
        if (process.env.SCREENSHOTS && width < 2000)
          await screenshot(page, `${width}x${height}-${language}-${name}`);
      }
      await page.setViewportSize({ width: 390, height: 844 });
      faults.push(...(await axeFindings(page)).map((finding) => `${name}: ${finding}`));
    };
    const inspectDialog = async (name) => {
      await page.click(`[data-ui="open ${name}"]`);
      await page.evaluate(() => document.querySelector("details")?.setAttribute("open", ""));
      await inspect(`dialog-${name}`, SCREENS.slice(0, 3));
      await page.click("dialog .close");
    };

    await inspect("menu");
    for (const name of ["new-game", "rules", "settings"]) await inspectDialog(name);
    for (const phase of ["bid", "trump", "give", "meld"]) {
      await playUntil(page, phase, { verbs: BOLD });
      await inspect(phase);
    }
    await playUntil(page, "play");
    await inspect("lead");
    await inspectDialog("throw-in");
    await playUntil(page, () => page.evaluate(() => document.querySelectorAll(".slot .card").length > 1));
    await inspect("play");
    await playCards(page, 1);
    for (const name of ["last-trick", "this-hand", "menu"]) await inspectDialog(name);
    for (const phase of ["score", "over"]) {
      await playUntil(page, phase);
      await inspect(phase);
    }
    await page.locator(".over-panel").getByRole("button").nth(1).click();
    await inspect("dialog-sheet", SCREENS.slice(0, 3));
    await page.click("dialog .close");
    await page.click('[data-ui="leave"]');
    await inspectDialog("stats");
    assert.deepEqual(faults, []);
  });
}
