// Shared by the table's tests.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  PROGRAM,
  QUICK,
  axeFindings,
  cleanUp,
  openPage,
  playUntil,
  screenshot,
  serveSite,
} from "./harness.js";

/** A player who bids whenever allowed, and so becomes the declarer. */
export const BOLD = ["continue", "give", "bury", "trump", "play", "select", "bid", "pass", "start"];

/** Waits until the wasm has taken over from the static menu. */
export const running = (page) => page.waitForSelector(".app[data-theme]");

/** Opens the game with `query` after the quick defaults. `prepare(page)` runs before it loads. */
export async function openTable(t, query = "", { prepare, intercept, ...options } = {}) {
  const site = await serveSite(t, { intercept });
  const page = await openPage(t, options);
  await prepare?.(page);
  await page.goto(
    `${site.url}?${QUICK.replace(query.includes("turn-seconds") ? "turn-seconds=0" : "", "")}&${query}`,
  );
  await running(page);
  return Object.assign(page, { site });
}

export const playCards = (page, count, options) =>
  playUntil(
    page,
    (_, actions) => actions.filter((action) => action.startsWith("play")).length >= count,
    options,
  );

export const ownCards = (page) =>
  page.$$eval("[data-card]", (cards) => cards.map((card) => card.dataset.card));

/** Waits until a puzzle can be answered. */
export const question = (page) => page.waitForSelector('.guide[data-verdict=""] + .room [data-action]');

/** Answers the puzzle on the table, rightly or wrongly, and waits for the verdict. */
export async function answerPuzzle(page, isRight) {
  await question(page);
  const { answers } = await page.evaluate(() => {
    const key = Object.keys(sessionStorage).find((name) => name.startsWith("pinochle:exercise:"));
    return JSON.parse(sessionStorage[key]).Question.puzzle;
  });
  const offered = await page.$$eval(".table [data-action]", (all) => all.map((it) => it.dataset.action));
  const action = offered.find((action) => answers.includes(action) === isRight);
  await page.locator(`[data-action="${action}"]`).last().click();
  await page.waitForSelector(`[data-verdict=${isRight ? "right" : "wrong"}]`);
}

/** The record in the latest save. */
export function savedRecord(page) {
  return page.evaluate(() => {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith("pinochle:save:"));
    const saves = keys.map((key) => JSON.parse(localStorage[key]).data);
    return saves.sort((a, b) => b.saved_at - a.saved_at)[0]?.record;
  });
}

/** What the program makes of a record. */
export function replay(record) {
  return JSON.parse(execFileSync(PROGRAM, ["replay", "--json", "-"], { input: JSON.stringify(record) }));
}

export const finalTotals = (page) =>
  page.$$eval(".over-panel .final b", (totals) =>
    totals.map((total) => Number(total.textContent.replace("−", "-"))),
  );

export const SCREENS = [
  [320, 568],
  [844, 390],
  [1280, 800],
  [600, 400],
  [1024, 768],
  [3840, 2160],
  [800, 280],
  [390, 844],
];

/**
 * Gives a function that checks the page's layout on each screen, and runs axe on the last. The test fails at
 * its end, with all that was found. With SCREENSHOTS=1, a picture of each screen goes to test-results/.
 */
export function inspector(t, page, prefix) {
  const faults = [];
  cleanUp(t, () => assert.equal(faults.length, 0, faults.join("\n")));
  return async (name, screens = [...SCREENS.slice(0, 3), ...SCREENS.slice(-2)]) => {
    await page.mouse.move(0, 0);
    for (const [width, height] of screens) {
      await page.setViewportSize({ width, height });
      const found = await page.evaluate(findLayoutFaults);
      faults.push(...found.map((fault) => `${name} at ${width}×${height}: ${fault}`));
      if (process.env.SCREENSHOTS) await screenshot(page, `${width}x${height}-${prefix}-${name}`);
    }
    faults.push(...(await axeFindings(page)).map((finding) => `${name}: ${finding}`));
  };
}

/** Runs in the page. Lists whatever scrolls, is cut off, or covers a card or its index. */
function findLayoutFaults() {
  const faults = [];
  const name = (element) =>
    `${element.className || element.tagName} "${element.ariaLabel ?? element.textContent.slice(0, 30)}"`;
  const shown = (selector) =>
    [...document.querySelectorAll(selector)].filter(
      (element) => element.checkVisibility() && element.offsetWidth > 1,
    );
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;

  for (const box of [
    document.documentElement,
    ...shown(".table, .app:not(:has(dialog)) .menu, .panel, dialog"),
  ]) {
    if (box.scrollHeight > box.clientHeight + 1)
      faults.push(`${name(box)} scrolls by ${box.scrollHeight - box.clientHeight}`);
  }
  for (const box of [
    document.documentElement,
    ...shown(".panel, .scrolls, .body, .contract, .tally, .bubble, button:not(.card)"),
  ]) {
    if (box.scrollWidth > box.clientWidth + 1) faults.push(`${name(box)} is too wide`);
  }
  if (document.querySelector("dialog")) return faults;
  // On the shortest screens a sheet's text may scroll, though its buttons may not.
  for (const box of innerHeight > 300 ? shown(".table .scrolls") : []) {
    if (box.scrollHeight > box.clientHeight + 1)
      faults.push(`${name(box)} scrolls by ${box.scrollHeight - box.clientHeight}`);
  }
  for (const element of shown(".card, .back, .plate, .panel, .table button, .menu button")) {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    if (left < -1 || top < -1 || right > innerWidth + 1 || bottom > innerHeight + 1)
      faults.push(`${name(element)} is off the screen`);
  }
  const furniture = shown(
    ".plate, .kitty, .stock:not(.gone), .duty, .last-drawn, .face-up, .tally, .group, .meld-steps, .panel, .prompt > *, .status > *, .table > .tools > *, .chat, .notice, .spectating",
  );
  for (const [index, element] of furniture.entries()) {
    for (const other of [...furniture.slice(index + 1), ...shown(".hand > .card, .slot > .card")]) {
      if (overlap(element.getBoundingClientRect(), other.getBoundingClientRect()))
        faults.push(`${name(element)} meets ${name(other)}`);
    }
  }
  for (const bubble of shown(".bubble")) {
    for (const other of shown(".card, .avatar > .portrait, .panel, .table button")) {
      if (overlap(bubble.getBoundingClientRect(), other.getBoundingClientRect()))
        faults.push(`${name(bubble)} covers ${name(other)}`);
    }
  }
  for (const warning of shown(".time-warning")) {
    if (warning.offsetHeight > 2 * parseFloat(getComputedStyle(warning).fontSize))
      faults.push("the clock's warning is broken across lines");
  }
  const chairs = shown(".chair").map((chair) => chair.getBoundingClientRect());
  if (chairs.some((chair, index) => chairs.slice(index + 1).some((other) => overlap(chair, other))))
    faults.push("chairs overlap");
  for (const card of shown(".table .card")) {
    const corner = card.querySelector(".corner");
    const { left, top, width, height } = corner.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(corner, "::before").fontSize);
    if (size < (card.closest(".spread, .face-up, .stock") ? 11.5 : 16))
      faults.push(`the index of ${name(card)} is ${size}px`);
    for (const [across, down] of [
      [0.15, 0.15],
      [0.85, 0.15],
      [0.85, 0.85],
    ]) {
      if (document.elementFromPoint(left + width * across, top + height * down) !== card)
        faults.push(`the index of ${name(card)} is covered`);
    }
  }
  return [...new Set(faults)];
}
