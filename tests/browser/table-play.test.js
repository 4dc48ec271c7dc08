// Whole games and hands on the page, by mouse, by touch and by keyboard.

import assert from "node:assert/strict";
import { test } from "node:test";
import { openPage, phaseOf, playUntil, serveSite, waitForPhase } from "./harness.js";
import {
  BOLD,
  finalTotals,
  openTable,
  ownCards,
  playCards,
  replay,
  running,
  savedRecord,
} from "./helpers.js";

test("a whole game to 1000 against the default bots, with no request to anyone else", async (t) => {
  const site = await serveSite(t);
  const page = await openPage(t);
  const origins = new Set();
  page.context().on("request", (request) => origins.add(new URL(request.url()).origin));
  await page.goto(`${site.url}?speed=instant&seed=1&turn-seconds=600`);
  await playUntil(page, "over");

  const game = replay(await savedRecord(page));
  assert.ok(game.totals[game.winner] >= 1000);
  assert.deepEqual(await finalTotals(page), game.totals);
  assert.equal(await page.textContent(".over-panel h2"), game.winner === 0 ? "You win!" : "You lose");
  assert.equal(await page.locator(".notice").count(), 0);
  assert.deepEqual([...origins], [site.origin]);
  assert.deepEqual(page.warnings, []);
  await page.click("[data-action=start]");
  await waitForPhase(page, "bid");
});

for (const [rules, size, passes, unit] of [
  ["standard", 12, 2, 1],
  ["double-deck", 20, 0, 10],
]) {
  test(`a hand of ${rules}, chosen on the new-game screen and remembered`, async (t) => {
    const page = await openTable(t, "seed=3&language=ru");
    await page.click('[data-ui="open new-game"]');
    await page.click(`dialog [data-ui="set rules ${rules}"]`);
    await page.reload();
    await running(page);
    const actions = await playUntil(page, "score", { verbs: BOLD });
    assert.equal(actions.filter((action) => action.startsWith("play")).length, size);
    const record = await savedRecord(page);
    assert.equal(record.hands[0].actions.filter((action) => action.startsWith("give")).length, passes);
    const totals = await page.locator("tr.total td").allTextContents();
    assert.deepEqual(
      totals,
      replay(record).totals.map((total) => String(total / unit).replace("-", "−")),
    );
  });
}

test("running out of time loses the game, and the screen says so", async (t) => {
  const page = await openTable(t, "turn-seconds=30&language=ru", { prepare: (page) => page.clock.install() });
  await page.click("[data-action=start]");
  await page.click('[data-ui="open menu"]');
  await page.clock.fastForward(600_000);
  await page.keyboard.press("Escape");
  await page.waitForSelector("dialog", { state: "detached" });
  assert.equal(await phaseOf(page), "bid");
  await page.clock.fastForward(21_000);
  await page.waitForSelector('[data-side="south"] [data-urgent]');
  await waitForPhase(page, "over");
  assert.match(await page.textContent(".over-panel"), /Вы проиграли.*Ваше время вышло/);
});

test("Play works before the wasm has arrived", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const site = await serveSite(t, {
    intercept: async ({ url }) => url.endsWith("page_bg.wasm") && (await held),
  });
  const page = await openPage(t, { locale: "ru-RU" });
  await page.goto(`${site.url}?level=easy`, { waitUntil: "commit" });
  await page.click('[data-action=start]:text("Играть")');
  release(false);
  await waitForPhase(page, "bid");
});

test("a dialog asked for before the wasm has arrived opens when it does", async (t) => {
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const site = await serveSite(t, {
    intercept: async ({ url }) => url.endsWith("page_bg.wasm") && (await held),
  });
  const page = await openPage(t);
  await page.goto(site.url, { waitUntil: "commit" });
  await page.waitForSelector("[data-action=start]");
  await page.click('[data-ui="open rules"]');
  release(false);
  await page.waitForSelector("[data-dialog=rules]");
});

test("on touch a card takes two taps or a real drag, and a slip plays nothing", async (t) => {
  const page = await openTable(t, "", { hasTouch: true, viewport: { width: 390, height: 844 } });
  await playUntil(page, "play");
  const touch = await page.context().newCDPSession(page);
  const swipe = async (up) => {
    const { x, y } = await page.locator("[data-action^=play]").first().boundingBox();
    const at = (share) => [{ x: x + 12, y: y + 30 - up * share }];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (const share of up ? [0.5, 1] : [])
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(share) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  const left = (count) =>
    page.waitForFunction((count) => document.querySelectorAll("[data-card]").length === count, count);
  await swipe(30);
  await swipe(0);
  await page.waitForSelector("[data-lifted]");
  assert.equal((await ownCards(page)).length, 12);
  await swipe(0);
  await left(11);
  await swipe(160);
  await left(10);
});

test("a whole game by keyboard alone, with visible focus and everything told", async (t) => {
  const page = await openTable(t, "seed=3&rules=standard,target=300");
  await page.evaluate(() => {
    window.told = [];
    const note = ({ addedNodes }) => addedNodes.forEach((line) => window.told.push(line.textContent));
    new MutationObserver((changes) => changes.forEach(note)).observe(
      document.querySelector("[aria-live][role=log]"),
      { childList: true },
    );
  });
  const focus = () =>
    page.evaluate(() => {
      const { dataset, ariaPressed, ariaLabel, textContent } = document.activeElement;
      return {
        phase: document.querySelector("[data-phase]").dataset.phase,
        action: ariaPressed === "true" ? undefined : dataset.action,
        name: ariaLabel ?? textContent,
        ringed: getComputedStyle(document.activeElement).outlineStyle !== "none",
        chosen: document.querySelector("[data-action^=give]") !== null,
      };
    });
  await page.keyboard.press("Shift");
  for (let presses = 0; ; presses++) {
    const { phase, action, name, ringed, chosen } = await focus();
    if (phase === "over") break;
    assert.ok(presses < 600, `stuck in ${phase}`);
    const wanted = action && (!chosen || action.startsWith("give"));
    if (wanted) assert.ok(ringed, `no ring on ${action}`);
    if (action?.startsWith("play"))
      assert.match(name, /^(ace|ten|king|queen|jack|nine) of (spades|hearts|diamonds|clubs)/);
    await page.keyboard.press(
      wanted ? "Enter" : chosen ? "Shift+Tab" : phase === "give" ? "ArrowRight" : "Tab",
    );
  }

  const actions = (await savedRecord(page)).hands.flatMap((hand) => hand.actions);
  const told = await page.evaluate(() => window.told);
  const count = (list, pattern) => list.filter((item) => pattern.test(item)).length;
  assert.equal(count(told, / bids? \d+\.$| pass(es)?\.$/), count(actions, /^(bid|pass)/));
  assert.equal(count(told, / plays? the /), count(actions, /^play/));
  assert.equal(count(told, / takes? the trick/), count(actions, /^play/) / 4);
  assert.match(told.at(-1), /^You (win!|lose) Totals/);
});

test("Escape closes one window after another, and the focus returns to the decision", async (t) => {
  const page = await openTable(t);
  await page.click("[data-action=start]");
  for (const name of ["menu", "settings"]) await page.click(`[data-ui="open ${name}"]`);
  for (const name of ["settings", "menu"]) {
    await page.waitForSelector(`dialog[data-dialog=${name}][open]`);
    await page.keyboard.press("Escape");
  }
  await page.waitForSelector("[data-action^=bid]:focus");
  await playCards(page, 1);
});

test("a bad parameter is named in a warning, and a name stays text", async (t) => {
  const page = await openTable(t, `theme=plaid&player-name=${encodeURIComponent("<img src=x>")}`);
  await playCards(page, 1);
  assert.match(page.warnings.join(), /theme="plaid"/);
  assert.equal(await page.textContent('.seat[data-side="south"] b'), "<img src=x>");
});
