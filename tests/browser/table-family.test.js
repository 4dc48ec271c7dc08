// Three-handed play, the kitty and the other family rules, on every screen and online.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playUntil, startServer, waitForPhase } from "./harness.js";
import { host, join, press } from "./harness/online.js";
import {
  BOLD,
  SCREENS,
  finalTotals,
  inspector,
  openTable,
  ownCards,
  replay,
  savedRecord,
} from "./helpers.js";

for (const [language, rules, seed] of [
  ["en", "three-handed,hands=1,moon=500,throw_in=false", 3],
  ["ru", "three-handed,deck=double,kitty=5,hands=1,moon=5000,throw_in=false", 4],
  ["ru", "standard,kitty=4,hands=1,moon=500,throw_in=false", 5],
]) {
  test(`${rules} in ${language} fits every screen, and scores as the program does`, async (t) => {
    const page = await openTable(t, `language=${language}&rules=${rules}&seed=${seed}&turn-seconds=900`);
    const inspect = inspector(t, page, `family-${seed}`);
    const inspectDialog = async (name) => {
      await press(page, `open ${name}`);
      await inspect(`dialog-${name}`, [SCREENS[0], SCREENS[6]]);
      await page.click("dialog .close");
    };
    await inspectDialog("new-game");
    for (const phase of ["bid", "trump", "bury"]) {
      await playUntil(page, phase, { verbs: BOLD });
      await inspect(phase);
    }
    await playUntil(page, () => page.isVisible('[data-action^="bury"]'));
    await inspect("buried");
    await inspect("buried", [[360, 640]]);
    await playUntil(page, "meld");
    await inspect("meld");
    await playUntil(page, "play");
    await inspect("lead");
    await inspectDialog("moon");
    await playUntil(page, () => page.evaluate(() => document.querySelectorAll(".slot .card").length > 1));
    await inspect("play");
    await inspectDialog("this-hand");
    const record = await savedRecord(page);
    await playUntil(page, "score");
    await inspect("score");
    await playUntil(page, "over");
    await inspect("over");
    const { totals } = replay(await savedRecord(page));
    const unit = record.rules.deck === "double" ? 10 : 1;
    assert.deepEqual(
      (await finalTotals(page)).map((total) => total * unit),
      totals,
    );
    await press(page, "open sheet");
    await inspect("dialog-sheet", [SCREENS[0], SCREENS[6]]);
  });
}

test("a misdeal's button, a rich meld and the house rules fit a phone in Russian", async (t) => {
  const phones = [SCREENS[0], [360, 640]];
  const rules = "three-handed,misdeal=five-nines,kitty=0";
  const page = await openTable(t, `language=ru&rules=${rules}&seed=11`);
  const inspect = inspector(t, page, "family-phone");
  await press(page, "open new-game");
  await page.click("dialog summary");
  await page.locator('[data-field="option.misdeal"]').scrollIntoViewIfNeeded();
  await inspect("house-rules", phones);
  await page.click("dialog .close");
  await playUntil(page, () => page.isVisible("[data-action=misdeal]"));
  await inspect("misdeal", phones);

  const rich = await openTable(t, "language=ru&rules=three-handed,deck=double,kitty=5&seed=4");
  await playUntil(rich, "meld");
  await inspector(t, rich, "family-phone")("meld", [[360, 640], SCREENS[6]]);
});

test("cards are buried with the keyboard alone", async (t) => {
  const page = await openTable(t, "rules=three-handed&seed=3");
  await playUntil(page, "bury", { verbs: BOLD });
  await page.focus("[data-card]");
  for (const key of ["Enter", "ArrowRight", "Enter", "ArrowRight", "Enter", "Enter"])
    await page.keyboard.press(key);
  await waitForPhase(page, "meld");
  assert.equal((await ownCards(page)).length, 15);
});

test("a table of four becomes one of three, and the buried cards reach nobody else", async (t) => {
  const [ann, invitation] = await host(t, await startServer(t));
  const frames = [];
  const listen = (page) =>
    page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => frames.push(payload)));
  const guests = [];
  for (const name of ["Ben", "Cy", "Di"])
    guests.push(await join(t, invitation, `player-name=${name}&language=ru`, { prepare: listen }));
  await press(ann, "open new-game", "set rules three-handed", "close");
  await guests[2].getByText("Di").last().waitFor();
  await guests[0].waitForSelector('.chairs[data-players="3"]');
  const inspect = inspector(t, guests[0], "family-online");
  await inspect("lobby");
  await ann.click("[data-action=start]");
  await Promise.all([
    playUntil(ann, "trump", { verbs: BOLD }),
    ...guests.slice(0, 2).map((page) => playUntil(page, "trump")),
  ]);
  await inspect("kitty");
  const actions = await playUntil(ann, "meld");
  await Promise.all(guests.map((page) => waitForPhase(page, "meld")));
  assert.ok(actions.some((action) => action.startsWith("bury ")));
  assert.ok(frames.some((frame) => frame.includes('"bury"]')));
  assert.ok(!frames.some((frame) => frame.includes('"bury ')));
  await Promise.all([ann, ...guests.slice(0, 2)].map((page) => playUntil(page, "score")));
  assert.equal(await guests[0].getAttribute(".verdict", "data-verdict"), "fair");
});
