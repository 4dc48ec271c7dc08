// Nothing is lost: reloads, crashes, two tabs, blocked storage and backups.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playUntil, waitForPhase } from "./harness.js";
import { frameIn, openHost, INS } from "./harness/host.js";
import { openTable, ownCards, playCards, running, savedRecord } from "./helpers.js";

function blockStorage() {
  if (window === top && location.hostname === "127.0.0.1") return;
  for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  }
}

test("a panic shows a way back to the same card", async (t) => {
  const page = await openTable(t, "", { allow: [/unreachable/] });
  await playCards(page, 3);
  const cards = await ownCards(page);
  // A real trap in the middle of a call from the page's wasm, which is what a panic ends in.
  await page.evaluate(() => {
    const module = [
      0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 7, 5, 1, 1, 102, 0, 0, 10, 5, 1, 3, 0, 0,
      11,
    ];
    performance.now = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(module))).exports.f;
    document.querySelector("[data-action^=play]").click();
  });
  await page.click("#resume");
  await waitForPhase(page, "play");
  assert.deepEqual(await ownCards(page), cards);
});

test("a second tab takes the game over, and the first can take it back", async (t) => {
  const first = await openTable(t);
  await playCards(first, 2);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await running(second);
  await playCards(second, 2);
  await first.getByText("This game has gone on in another tab").waitFor();
  assert.equal(await first.locator("[data-action]").count(), 0);
  await first.getByText("Continue here").click();
  assert.equal((await ownCards(first)).length, 8);
});

test("with storage full the game plays on and says so once", async (t) => {
  const page = await openTable(t);
  await page.evaluate(() => {
    for (let size = 1 << 22, index = 0; size > 0; index++) {
      try {
        localStorage.setItem(String(index), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await page.click("[data-action=start]");
  await page.locator(".notice", { hasText: "will not store the game" }).getByText("OK").click();
  await playUntil(page, "score");
  assert.equal(await page.locator(".notice").count(), 0);
});

test("an embedded table with blocked storage goes on in its own tab", async (t) => {
  const prepare = (page) => page.context().addInitScript(blockStorage);
  const { page } = await openHost(t, (script) => script + INS, { prepare });
  const frame = await frameIn(page);
  await playCards(frame, 2);
  const [tab] = await Promise.all([
    page.context().waitForEvent("page"),
    frame.getByText("Continue in its own tab").click(),
  ]);
  await waitForPhase(tab, "play");
  await tab.reload();
  await waitForPhase(tab, "play");
  assert.deepEqual(await ownCards(tab), await ownCards(frame));
});

test("a backup carries a game to another browser", async (t) => {
  const here = await openTable(t);
  await playCards(here, 2);
  await here.click('[data-ui="open menu"]');
  await here.click('[data-ui="open stats"]');
  const [download] = await Promise.all([here.waitForEvent("download"), here.click("[data-ui=export]")]);

  const there = await openTable(t);
  await there.click('[data-ui="open stats"]');
  const [chooser] = await Promise.all([there.waitForEvent("filechooser"), there.click("[data-ui=import]")]);
  await chooser.setFiles(await download.path());
  await there.getByText("The backup is imported.").waitFor();
  await there.click("dialog .close");
  await there.click("[data-action=continue]");
  assert.deepEqual(await savedRecord(there), await savedRecord(here));
});
