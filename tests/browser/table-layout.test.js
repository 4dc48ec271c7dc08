// Every phase on every screen: nothing scrolls, is cut off or covers a card, and axe finds nothing.

import { test } from "node:test";
import { playUntil } from "./harness.js";
import { BOLD, SCREENS, inspector, openTable, playCards } from "./helpers.js";

for (const [language, rules, seed] of [
  ["en", "standard,target=100", 3],
  ["ru", "double-deck,pass_cards=3,target=100", 4],
]) {
  test(`${rules} in ${language} fits every screen`, async (t) => {
    const page = await openTable(t, `language=${language}&rules=${rules}&seed=${seed}&turn-seconds=900`);
    const inspect = inspector(t, page, language);
    const inspectDialog = async (name) => {
      await page.click(`[data-ui="open ${name}"]`);
      await page.evaluate(() => document.querySelector("details")?.setAttribute("open", ""));
      await inspect(`dialog-${name}`, SCREENS.slice(0, 2));
      await page.click("dialog .close");
    };

    await inspect("menu", SCREENS);
    for (const name of ["new-game", "rules", "settings"]) await inspectDialog(name);
    for (const phase of ["bid", "trump", "give", "meld"]) {
      await playUntil(page, phase, { verbs: BOLD });
      await inspect(phase, SCREENS);
    }
    await playUntil(page, "play");
    await inspect("lead", SCREENS);
    await inspectDialog("throw-in");
    await playUntil(page, () => page.evaluate(() => document.querySelectorAll(".slot .card").length > 1));
    await inspect("play", SCREENS);
    await playCards(page, 1);
    for (const name of ["last-trick", "this-hand", "melds", "menu"]) await inspectDialog(name);
    for (const phase of ["score", "over"]) {
      await playUntil(page, phase);
      await inspect(phase, SCREENS);
    }
    await page.click('.over-panel [data-ui="open sheet"]');
    await inspect("dialog-sheet", SCREENS.slice(0, 2));
    await page.click("dialog .close");
    await page.click('[data-ui="leave"]');
    await inspectDialog("stats");
  });
}

test("a hint and the clock's warning both fit every screen", async (t) => {
  const page = await openTable(t, "language=ru&turn-seconds=30", { prepare: (page) => page.clock.install() });
  await page.click("[data-action=start]");
  await page.click("[data-ui=hint]");
  await page.waitForSelector(".advice");
  await page.clock.fastForward(21_000);
  await page.waitForSelector(".time-warning");
  // Time must not run out while the screens are checked.
  await page.evaluate(() => {
    const now = performance.now();
    performance.now = () => now;
  });
  await inspector(t, page, "ru")("time-warning");
});

test("a partner's meld bid is whole on every screen", async (t) => {
  const page = await openTable(t, "rules=double-deck&seed=3");
  await playUntil(page, "bid");
  await page.locator('[data-side="north"]').getByText("52: shows 20").waitFor();
  await inspector(t, page, "en")("meld-bid", SCREENS);
});

test("the lesson fits a small phone in Russian", async (t) => {
  const page = await openTable(t, "language=ru");
  const inspect = inspector(t, page, "ru");
  await page.click('[data-ui="open course"]');
  await page.click("[data-ui=learn]");
  for (const phase of ["bid", "trump", "meld", "play", "score"]) {
    await playUntil(page, phase);
    if (phase === "play") await playCards(page, 2);
    await inspect(`lesson-${phase}`, SCREENS.slice(0, 2));
  }
});
