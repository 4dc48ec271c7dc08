// What moves on the table: where it goes, that a press ends it, and that it can be turned off.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openTable } from "./helpers.js";

/** A table at normal speed whose clocks stand still: the game's until `page.clock` runs it, and the animations'. */
async function openStill(t, query, options) {
  const page = await openTable(t, `speed=normal&${query}`, {
    prepare: (page) => page.clock.install(),
    ...options,
  });
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 60_000);
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Animation.enable");
  await devtools.send("Animation.setPlaybackRate", { playbackRate: 0 });
  await page.dispatchEvent("[data-action=start]", "click");
  await page.clock.runFor(200);
  return page;
}

const moments = (page) =>
  page.evaluate(() => document.getAnimations().filter((it) => it.animationName?.startsWith("moment")).length);

/** How far apart the centres of two elements are, with every animation at this share of its way. */
const gap = (page, share, ...selectors) =>
  page.evaluate(
    ([share, selectors]) => {
      for (const animation of document.getAnimations()) {
        const { delay, duration } = animation.effect.getTiming();
        animation.currentTime = delay + duration * share;
      }
      const [a, b] = selectors.map((selector) => document.querySelector(selector).getBoundingClientRect());
      return Math.hypot(a.x + a.width / 2 - b.x - b.width / 2, a.y + a.height / 2 - b.y - b.height / 2);
    },
    [share, selectors],
  );

test("the cards come from the dealer, and a key ends the deal", async (t) => {
  const page = await openStill(t, "seed=1");
  for (const packet of [".seat:not([data-dealer]) .packets > *", ".hand > *"]) {
    assert.ok((await gap(page, 0, packet, "[data-dealer] .avatar")) < 20, packet);
    assert.ok((await gap(page, 0.99, packet, "[data-dealer] .avatar")) > 80, packet);
  }
  assert.ok((await moments(page)) > 12);
  await page.keyboard.press("Shift");
  assert.equal(await moments(page), 0);
});

test("a trick flies to the pile of the side that took it", async (t) => {
  const page = await openStill(t, "seed=1&rules=three-handed", { viewport: { width: 390, height: 844 } });
  while (!(await page.$("[data-taking]"))) {
    await page.evaluate(() => {
      const verbs = ["continue", "bury", "trump", "play", "select", "pass"];
      const controls = verbs.map((verb) => `[data-action^=${verb}]:not([aria-pressed=true])`);
      controls
        .map((control) => document.querySelector(control))
        .find(Boolean)
        ?.click();
    });
    await page.clock.runFor(500);
  }
  assert.ok((await gap(page, 0, ".trick", "[data-taking] .taken")) > 100);
  assert.ok((await gap(page, 1, ".trick", "[data-taking] .taken")) < 10);
});

test("nothing moves with reduced motion, or at instant speed", async (t) => {
  for (const [query, options] of [["seed=1", { reducedMotion: "reduce" }], ["speed=instant"]]) {
    const page = await openStill(t, query, options);
    assert.equal(await page.locator(".hand > .card").count(), 12);
    assert.equal(await page.evaluate(() => document.getAnimations().length), 0);
  }
});
