// Every screen in every language, on the narrowest phone. The build refuses a wrong key or argument.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { openPage, playUntil, screenshot, serveSite, startServer } from "./harness.js";
import { atTable, found, hurry, playRound } from "./harness/club.js";
import { host, press } from "./harness/online.js";
import { BOLD, answerPuzzle, inspector, openTable, playCards } from "./helpers.js";

const FOLDER = new URL("../../www/locales/", import.meta.url);
const LANGUAGES = readdirSync(FOLDER).map((name) => name.split(".")[0]);
const keysOf = (language) => Object.keys(JSON.parse(readFileSync(new URL(`${language}.json`, FOLDER))));
const RECORD = readFileSync(new URL("../data/coach-game.json", import.meta.url));

/** Runs in the page. The texts that end in an ellipsis for lack of room. */
function shortened(elements) {
  const isCut = (box) =>
    getComputedStyle(box).textOverflow === "ellipsis" && box.scrollWidth > box.clientWidth;
  return elements
    .filter((box) => box.tagName !== "INPUT" && box.offsetWidth > 1 && isCut(box))
    .map((box) => box.textContent);
}

function reader(t, page, language) {
  const inspect = inspector(t, page, language);
  const read = async (name) => {
    assert.doesNotMatch(await page.innerText("body"), /[{}]/, name);
    await inspect(name, [[320, 568]]);
    assert.deepEqual(await page.$$eval(".app *", shortened), [], name);
  };
  read.dialog = async (name) => {
    await press(page, `open ${name}`);
    await read(name);
    await page.click("dialog .close");
  };
  return read;
}

for (const language of LANGUAGES) {
  test(`${language} has every message`, () => {
    assert.deepEqual(keysOf(language).sort(), keysOf("en").sort());
  });

  test(`the menu and the table in ${language} fit 320 px`, async (t) => {
    const page = await openTable(t, `language=${language}&rules=standard,target=100&seed=3`);
    const read = reader(t, page, language);
    await read("menu");
    for (const name of ["new-game", "rules", "settings", "language"]) await read.dialog(name);
    for (const phase of ["bid", "trump", "give", "meld", "play", "score", "over"]) {
      await playUntil(page, phase, { verbs: BOLD });
      await read(phase);
      if (phase === "play") await read.dialog("menu");
    }
    await press(page, "leave");
    await read.dialog("stats");
  });

  test(`two and three players' tables in ${language} fit 320 px`, async (t) => {
    for (const rules of ["two-handed", "three-handed"]) {
      const page = await openTable(t, `language=${language}&rules=${rules}&seed=3`);
      const read = reader(t, page, language);
      if (rules === "three-handed") {
        await playUntil(page, "bury", { verbs: BOLD });
        await read("bury");
      }
      await playCards(page, 3, { verbs: rules === "three-handed" ? BOLD : undefined });
      await read(rules);
    }
  });

  test(`the course and the puzzles in ${language} fit 320 px`, async (t) => {
    const page = await openTable(t, `language=${language}`);
    const read = reader(t, page, language);
    await press(page, "open course");
    await page.waitForSelector(".lessons");
    await read("course");
    const lessons = await page.$$eval(".lessons button", (all) => all.map((button) => button.dataset.ui));
    for (const lesson of lessons) {
      await press(page, lesson);
      const name = lesson.replaceAll(" ", "-");
      await read(`${name}-introduction`);
      await press(page, "go-on");
      await page.waitForSelector("[data-action], [data-ui=go-on]");
      await read(name);
      await press(page, "open menu", "leave", "open course");
    }
    await press(page, "open puzzles", "filter bidding all");
    await page.waitForSelector("[data-ui=puzzle]");
    await read("puzzles");
    await press(page, "puzzle");
    await read("puzzle");
    await answerPuzzle(page, true);
    await read("puzzle-solved");
  });

  test(`the lobby and a club in ${language} fit 320 px`, async (t) => {
    const server = await startServer(t);
    const [lobby] = await host(t, server, { query: `language=${language}` });
    const readLobby = reader(t, lobby, language);
    await readLobby("lobby");
    await press(lobby, "leave", "open friends");
    await readLobby("friends");
    await press(lobby, "profile");
    await readLobby("profile");

    const [page, link] = await found(t, server, "Ann", "Tuesdays", `language=${language}`);
    const read = reader(t, page, language);
    await read("club");
    await press(page, "plan-evening");
    for (const field of ["rounds", "hands"]) await page.selectOption(`[data-field=${field}]`, "1");
    await read("plan");
    await press(page, "save", "check-in");
    await hurry(server, page, link);
    await read("check-in");
    await press(page, "open-round");
    await atTable(page);
    await playRound(page);
    await page.waitForSelector(".standings");
    await read("standings");
  });

  test(`the review and the embed page in ${language} fit 320 px`, async (t) => {
    const site = await serveSite(t);
    const page = await openPage(t, { viewport: { width: 320, height: 568 } });
    const read = async (name) => {
      assert.doesNotMatch(await page.innerText("h1 ~ *, main"), /[{}]/, name);
      const tooWide = await page.$$eval("html, button, label, h1, h2", (all) =>
        all.filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.textContent.slice(0, 40)),
      );
      assert.deepEqual(tooWide, [], name);
      if (process.env.SCREENSHOTS) await screenshot(page, `320x568-${language}-${name}`, { fullPage: true });
    };
    await page.goto(
      `${site.url}review.html?language=${language}&seat=1#record=${RECORD.toString("base64url")}`,
    );
    await page.waitForSelector(".mistake");
    await read("review");
    await page.goto(`${site.url}embed.html?language=${language}`);
    await page.waitForSelector("[data-text]:empty", { state: "detached" });
    await read("embed");
  });
}
