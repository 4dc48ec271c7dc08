// A seeded monkey clicks, double-clicks, types, resizes and reloads. The game must always be there to finish.
// MONKEY_SEEDS=5,6,7 runs others.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playUntil } from "./harness.js";
import { finalTotals, openTable, replay, running, savedRecord } from "./helpers.js";

const KEYS = ["Tab", "Enter", "Escape", "ArrowLeft", "ArrowRight", "Space"];
const RULES = ["basic", "standard", "double-deck", "three-handed", "two-handed"];
/** Controls that lead out of the game under test, or make it too slow to finish. */
const OUT_OF_BOUNDS =
  'a, [data-ui^="set speed"], [data-ui^="set rules"], [data-ui^="set level"], [data-field], [data-ui=review], ' +
  '[data-ui=import], [data-ui="open course"], [data-ui^=lesson], [data-ui=daily], [data-ui=full-screen]';

for (const seed of (process.env.MONKEY_SEEDS ?? "1,2,3,4").split(",").map(Number)) {
  test(`monkey ${seed}`, async (t) => {
    let state = seed * 7919;
    const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
    const prepare = (page) =>
      page.addInitScript((selector) => {
        const stop = (event) =>
          event.target.closest?.(selector) && (event.preventDefault(), event.stopPropagation());
        for (const name of ["mousedown", "click", "change"]) addEventListener(name, stop, true);
      }, OUT_OF_BOUNDS);
    const page = await openTable(t, `seed=${seed}&rules=${RULES[seed % RULES.length]},target=300`, {
      prepare,
    });

    for (let deed = 0; deed < 120; deed++) {
      const roll = below(20);
      if (roll === 0) {
        const before = await savedRecord(page);
        await page.reload();
        await running(page);
        assert.deepEqual(await savedRecord(page), before);
      } else if (roll === 1) {
        await page.setViewportSize({ width: 320 + below(900), height: 400 + below(500) });
      } else if (roll < 5) {
        await page.keyboard.press(KEYS[below(KEYS.length)]);
      } else {
        const [x, y] = await page.evaluate(
          ([choice, wanted]) => {
            const controls = (document.querySelector("dialog") ?? document).querySelectorAll(wanted);
            const box = (controls[choice % controls.length] ?? document.body).getBoundingClientRect();
            return [box.left + Math.min(10, box.width / 2), box.top + Math.min(20, box.height / 2)];
          },
          [below(1000), roll < 12 ? "button" : "[data-action], .close"],
        );
        await page.mouse.click(x, y, { clickCount: below(4) === 0 ? 2 : 1 });
      }
    }

    await page.setViewportSize({ width: 1280, height: 800 });
    while (await page.$("dialog")) await page.click("dialog .close");
    // Meld that fills the table takes the place of the hand.
    await (await page.$("[data-ui=hide-meld]"))?.click();
    await playUntil(page, "over");
    const shown = await finalTotals(page);
    const { totals } = replay(await savedRecord(page));
    // The monkey may have changed the units.
    const unit = shown.every((total, side) => total === totals[side]) ? 1 : 10;
    assert.deepEqual(
      shown.map((total) => total * unit),
      totals,
    );
  });
}
