// The host's API, the checks on messages, and what a visitor sees when the game cannot load.

import assert from "node:assert/strict";
import test from "node:test";
import { phaseOf, playUntil, waitForPhase } from "./harness.js";
import { INS, frameIn, heard, hostPage, openHost, tableIn } from "./harness/host.js";

const RUSSIAN = INS.replace("<ins", '<ins data-language="ru"');
const FAILED_DOWNLOAD = [/Failed to load resource/];

const mount = (page, options) =>
  page.evaluateHandle((options) => window.Pinochle.mount(document.querySelector("main"), options), options);

/** Runs in every frame. */
function recordCommands() {
  window.commands = [];
  addEventListener("message", ({ data }) => data?.command && window.commands.push(data.command));
}

/** Resolves once every message posted to this window so far has been handled. */
const drain = (surface) =>
  surface.evaluate(
    () =>
      new Promise((done) => {
        addEventListener("message", ({ data }) => data === "drained" && done());
        postMessage("drained", "*");
      }),
  );

test("the host starts, pauses, resumes and destroys a table", async (t) => {
  const { page } = await openHost(t, (script) => `${script}<main></main>`);
  const table = await mount(page, { speed: "instant", level: "easy", seed: 1, turnSeconds: 2, height: 500 });
  // Both are given before the table is ready.
  await table.evaluate((table) => (table.newGame(), table.pause()));
  const frame = await frameIn(page, "main");
  await waitForPhase(frame, "bid");
  await page.waitForTimeout(3000);
  assert.equal(await phaseOf(frame), "bid");

  await table.evaluate((table) => table.resume());
  const [{ winner, record }] = await heard(page, "game-end");
  assert.deepEqual([winner, record.hands.at(-1).actions.at(-1)], [1, "timeout"]);

  assert.ok(await table.evaluate((table) => table === window.Pinochle.mount(document.querySelector("main"))));
  await table.evaluate((table) => (table.destroy(), table.destroy(), table.newGame()));
  assert.equal(await page.$eval("main", (main) => main.innerHTML + main.style.cssText), "");
});

test("a handle and its pause outlast a change of attributes", async (t) => {
  const { page } = await openHost(t, (script) => script + INS, {
    prepare: (page) => page.addInitScript(recordCommands),
  });
  await tableIn(page);
  const table = await page.evaluateHandle(() => window.Pinochle.mount(document.querySelector("ins")));
  const commandsAfterChange = async (theme, count) => {
    await page.$eval("ins", (ins, theme) => (ins.dataset.theme = theme), theme);
    await heard(page, "ready", count);
    await table.evaluate((table) => table.newGame());
    const frame = await frameIn(page);
    await waitForPhase(frame, "bid");
    await frame.waitForFunction(() => window.commands.includes("new-game"));
    return frame.evaluate(() => window.commands);
  };
  await table.evaluate((table) => table.pause());
  assert.deepEqual(await commandsAfterChange("blue", 2), ["pause", "new-game"]);
  await table.evaluate((table) => table.resume());
  assert.deepEqual(await commandsAfterChange("red", 3), ["new-game"]);

  assert.ok(await table.evaluate((table) => table === window.Pinochle.mount(document.querySelector("ins"))));
  await table.evaluate((table) => table.destroy());
  assert.equal(await page.locator("iframe").count(), 0);
});

test("a destroyed <ins> stays empty until it is mounted again", async (t) => {
  const { page } = await openHost(t, (script) => script + INS);
  await tableIn(page);
  await page.$eval("ins", (ins) => window.Pinochle.mount(ins).destroy());
  await page.evaluate(() => document.body.append("A change"));
  assert.equal(await page.$eval("ins", (ins) => ins.innerHTML + ins.style.cssText), "");
  await page.$eval("ins", (ins) => void window.Pinochle.mount(ins));
  await heard(page, "ready", 2);
});

test("the host takes only well-formed messages, and only from its table", async (t) => {
  const { page, host } = await openHost(
    t,
    (script, site) => `${script}${INS}<iframe src="${site.url}server.json"></iframe>`,
    {
      pages: {
        "/elsewhere": hostPage(
          `<script>parent.postMessage({pinochle: 1, event: "error"}, "*"); parent.hasPosted = true</script>`,
        ),
      },
    },
  );
  const table = await tableIn(page);
  const stranger = page.frames().find((frame) => frame.url().endsWith("server.json"));
  const post = (surface, data) => surface.evaluate((data) => parent.postMessage(data, "*"), data);
  const error = (message) => ({ pinochle: 1, event: "error", detail: { message } });

  await post(page, error("from the host"));
  await post(stranger, error("from another frame of our origin"));
  for (const data of [
    null,
    "error",
    [],
    { event: "error" },
    { ...error(""), pinochle: 2 },
    { pinochle: 1, event: "x" },
  ]) {
    await post(table, data);
  }
  await post(table, error("from the table"));
  assert.deepEqual(await heard(page, "error"), [{ message: "from the table" }]);

  // A page of another origin, in the table's own frame.
  await table.evaluate((url) => setTimeout(() => location.assign(url)), `${host.url}elsewhere`);
  await page.waitForFunction(() => window.hasPosted);
  await drain(page);
  assert.equal(await page.evaluate(() => window.heard.length), 2);
});

test("the table takes only well-formed commands, and only from its host", async (t) => {
  const { page } = await openHost(t, (script) => `${script}${INS}<iframe src="/other"></iframe>`, {
    pages: { "/other": hostPage("") },
  });
  const table = await tableIn(page);
  const sibling = page.frames().find((frame) => frame.url().endsWith("/other"));
  const post = (surface, data) =>
    surface.evaluate(
      (data) => top.document.querySelector("ins iframe").contentWindow.postMessage(data, "*"),
      data,
    );
  const newGame = { pinochle: 1, command: "new-game" };

  await post(sibling, newGame);
  for (const data of [
    null,
    "new-game",
    { command: "new-game" },
    { ...newGame, pinochle: 2 },
    { pinochle: 1, command: 7 },
  ]) {
    await post(page, data);
  }
  await page.waitForTimeout(500);
  await drain(table);
  assert.equal(await phaseOf(table), "menu");
  await post(page, newGame);
  await waitForPhase(table, "bid");
});

test("a table that was told of another host neither speaks nor listens", async (t) => {
  const listen = "<script>got = []; onmessage = (message) => got.push(message.data)</script>";
  const { page } = await openHost(
    t,
    (_, site) =>
      `${listen}<main><iframe src="${site.url}?host=${site.origin}" width="800" height="600"></iframe></main>`,
    { allow: [/target origin provided/] },
  );
  const table = await tableIn(page, "main");
  await page.evaluate(() => frames[0].postMessage({ pinochle: 1, command: "new-game" }, "*"));
  await page.waitForTimeout(500);
  assert.equal(await phaseOf(table), "menu");
  assert.deepEqual(await page.evaluate(() => window.got), []);
});

test("without WebAssembly the table says so in its language", async (t) => {
  const prepare = (page) => page.addInitScript(() => delete window.WebAssembly);
  const { page } = await openHost(t, (script) => script + RUSSIAN, { prepare });
  await heard(page, "error");
  const frame = await frameIn(page);
  await frame.getByText(/[а-я].*WebAssembly/).waitFor();
  await frame.getByRole("button", { name: /Повторить|снова/ }).waitFor();
});

for (const file of ["index.html", "boot.js", "page.js", "page_bg.wasm"]) {
  test(`when ${file} fails to download there is a message and a retry that works`, async (t) => {
    let isDown = true;
    const intercept = ({ url }, response) =>
      isDown && url.replace("/?", "/index.html?").includes(`/${file}`) && response.writeHead(503).end();
    const { page } = await openHost(t, (script) => script + RUSSIAN, { intercept, allow: FAILED_DOWNLOAD });
    const [{ message }] = await heard(page, "error");
    assert.match(message, /load|загруз/);

    isDown = false;
    // Until the page's own loader runs, the snippet has to show the message.
    const surface = ["index.html", "boot.js"].includes(file) ? page : await frameIn(page);
    await surface
      .getByText(/загруз/)
      .filter({ visible: true })
      .first()
      .waitFor();
    await surface.getByRole("button", { name: /Повторить|снова/ }).click();
    await heard(page, "ready");
    await playUntil(await tableIn(page), "bid");
  });
}
