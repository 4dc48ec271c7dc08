import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { PROGRAM, ROOT, axeFindings, openPage, screenshot, serveSite, waitForPhase } from "./harness.js";

const FILE = path.join(ROOT, "tests/data/coach-game.json");
const TEXT = readFileSync(FILE, "utf8");
const RECORD = JSON.parse(TEXT);
const FRAGMENT = `#record=${Buffer.from(TEXT).toString("base64url")}`;
const STRICT = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

async function openReview(t, address, { intercept, ...options } = {}) {
  const site = await serveSite(t, {
    intercept(request, response) {
      if (request.url.includes("/review.html")) response.setHeader("content-security-policy", STRICT);
      return intercept?.(request, response);
    },
  });
  const page = await openPage(t, { serviceWorkers: "block", ...options });
  await page.goto(`${site.url}review.html${address}`);
  await page.waitForSelector("h1");
  return page;
}

const analysed = (page) => page.waitForSelector("progress", { state: "detached", timeout: 300_000 });
const stepOf = async (page) => Number(await page.getByRole("slider").inputValue());
const handsOf = (page) => page.$$eval(".holder .spread", (hands) => hands.map((hand) => hand.ariaLabel));

async function chooseFile(page, text) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.click("[data-ui=open]")]);
  await chooser.setFiles({ name: "game.json", mimeType: "application/json", buffer: Buffer.from(text) });
}

test("the page finds what `pinochle review` finds, and the game goes on from a mistake", async (t) => {
  const page = await openReview(t, `?seat=1&hand=1${FRAGMENT}`);
  const { stdout } = await promisify(execFile)(PROGRAM, ["review", "--seat", "1", "--json", FILE]);
  const { decisions, chances } = JSON.parse(stdout);
  await analysed(page);

  const mistakes = decisions
    .filter(({ hand, loss }) => hand === 1 && loss > 0)
    .sort((a, b) => b.loss - a.loss);
  assert.ok(mistakes.length > 0);
  assert.deepEqual(
    await page.$$eval(".mistakes .mistake", (list) =>
      list.map((item) => [item.dataset.ui, item.lastChild.textContent]),
    ),
    mistakes.slice(0, 8).map(({ action, loss }) => [`show 1 ${action}`, `+${Math.round(loss)}`]),
  );
  assert.deepEqual(
    (await page.$$eval(".bar", (bars) => bars.map((bar) => Number(bar.dataset.percent)))).slice(0, -1),
    chances.filter(({ hand }) => hand === 1).map(({ percent }) => percent),
  );

  const { action, played, best } = mistakes.find(({ played }) => played.startsWith("play"));
  await page.click(`[data-ui="show 1 ${action}"]`);
  const marked = (mark) => page.$eval(mark, ({ dataset }) => `play ${dataset.rank}${dataset.suit}`);
  assert.deepEqual([await marked("[data-worse]"), await marked("[data-better]")], [played, best]);
  const held = await page.locator("[data-side=south] .spread .card").count();
  await page.getByRole("button", { name: "Play on from here" }).click();
  await waitForPhase(page, "play");
  await page.waitForSelector(`[data-action="${best}"]`);
  assert.equal(await page.locator(".hand .card").count(), held);
});

test("buttons and keys step through a hand, and the analysis can be cancelled and resumed", async (t) => {
  // The worker is held back, so that the analysis cannot end before it is cancelled.
  let release;
  const held = new Promise((resolve) => (release = resolve));
  const intercept = (request) => request.url.endsWith("coach/worker.js") && held;
  const page = await openReview(t, `?hand=1${FRAGMENT}`, { intercept });
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByText("Analysis stopped at 0 of").waitFor();
  release(false);

  assert.equal(await page.locator(".holder .card").count(), 48);
  const { actions } = RECORD.hands[1];
  const trump = actions.findIndex((action) => action.startsWith("trump"));
  for (const [key, step] of [
    ["ArrowRight", 1],
    ["Shift+ArrowRight", trump],
    ["End", actions.length],
    ["Shift+ArrowLeft", actions.length - 4],
    ["ArrowLeft", actions.length - 5],
    ["Home", 0],
  ]) {
    await page.keyboard.press(key);
    assert.equal(await stepOf(page), step, key);
  }
  for (let press = 0; press < 3; press++) await page.click("[data-ui=forward-trick]");
  assert.equal(await page.locator(".spot .card").count(), 4);
  assert.match(await page.textContent(".comment"), /takes? the trick/);

  await page.getByRole("button", { name: "Resume" }).click();
  await page.waitForSelector("progress:not([value='0'])");
});

test("a shared link and a downloaded record open again", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await openReview(t, `?seat=2&hand=1${FRAGMENT}`, { permissions });
  await page.click("[data-ui=cancel]");
  const hands = await handsOf(page);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("[data-ui=download]")]);
  const saved = readFileSync(await download.path(), "utf8");
  assert.deepEqual(JSON.parse(saved), RECORD);

  await page.click("[data-ui=share]");
  await page.getByText("The link is copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  assert.ok(link.length < 250, link);
  await page.goto(link);
  await page.waitForSelector(".board");
  assert.deepEqual(await handsOf(page), hands);

  await chooseFile(page, `\ufeff${saved.toLowerCase().replaceAll("ts", "10♠")}\r\n`);
  await page.getByLabel("Hand to review").selectOption("1");
  await page.getByLabel("Player to review").selectOption("2");
  assert.deepEqual(await handsOf(page), hands);
  await page.reload();
  await page.waitForSelector(".board");
  assert.deepEqual(await handsOf(page), hands);
});

test("a damaged link or file, or a worker that will not load, gets its cause", async (t) => {
  const intercept = (request, response) =>
    request.url.endsWith("coach/worker.js") && response.writeHead(404).end();
  const page = await openReview(t, "?language=ru#hand=AQBU0000", { intercept, allow: [/404/] });
  assert.match(await page.textContent(".notice"), /^Ссылка оборвана/);
  assert.deepEqual(await axeFindings(page), []);
  await chooseFile(page, TEXT.replace('"pass"', '"pas"'));
  await page.getByText(/Ход \d+ в раздаче 1 не читается/).waitFor();
  await screenshot(page, "review-damaged");
  await chooseFile(page, TEXT);
  await page.getByText("Анализ прервался").waitFor();
});

async function inspect(page, name) {
  for (const [width, height] of [
    [320, 568],
    [390, 844],
    [844, 390],
    [800, 280],
    [1280, 800],
  ]) {
    await page.setViewportSize({ width, height });
    await page.$$eval(".study, .margin", (parts) => parts.forEach((part) => part.scrollTo(0, 0)));
    await screenshot(page, `review-${name}-${width}`);
    const outside = await page.$$eval(".stage *, .margin *", (parts) =>
      parts
        .filter((part) => {
          const { left, right, bottom } = part.getBoundingClientRect();
          return left < 0 || right > innerWidth + 0.5 || (part.closest(".stage") && bottom > innerHeight);
        })
        .map((part) => part.className || part.tagName),
    );
    assert.deepEqual(outside, [], `${name} at ${width}`);
    const overlapping = await page.$$eval(".holder, .spot, .margin", (parts) => {
      const boxes = parts.map((part) => {
        const all = [...part.querySelectorAll(".card")];
        return (part.matches(".margin") ? [part] : all).map((card) => card.getBoundingClientRect());
      });
      const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
      return boxes.some((own, index) =>
        boxes
          .slice(index + 1)
          .flat()
          .some((b) => own.some((a) => meet(a, b))),
      );
    });
    assert.ok(!overlapping, `${name} at ${width}: cards cover another part`);
    assert.deepEqual(await axeFindings(page), [], `${name} at ${width}`);
  }
}

for (const language of ["en", "ru"]) {
  test(`the page fits every screen and passes axe, in ${language}`, async (t) => {
    const page = await openReview(t, `?seat=1&hand=1&language=${language}${FRAGMENT}`);
    await analysed(page);
    await page
      .locator(".mistakes .mistake", { hasText: /Trick|Взятка/ })
      .first()
      .click();
    await inspect(page, language);
    await page.keyboard.press("Home");
    assert.equal(await page.locator(".holder .card").count(), 48);
    await inspect(page, `${language}-deal`);
  });
}

test("four hands of twenty cards fit every screen", async (t) => {
  const play = ["selfplay", "--level", "easy", "--games", "1", "--seed", "1", "--rules", "double-deck"];
  const { stdout } = await promisify(execFile)(PROGRAM, play);
  const page = await openReview(t, `?hand=0#record=${Buffer.from(stdout).toString("base64url")}`);
  await page.click("[data-ui=cancel]");
  assert.equal(await page.locator(".holder .card").count(), 80);
  await inspect(page, "double-deck");
});
