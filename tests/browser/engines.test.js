// A hand through the snippet in Firefox and WebKit. embed.test.js has Chromium.

import assert from "node:assert/strict";
import test from "node:test";
import { By, until } from "selenium-webdriver";
import { serveHost, serveSite } from "./harness.js";
import { INS, WORKER_FAILED, hostPage, listen, scriptTag } from "./harness/host.js";
import { ENGINES, driveUntil } from "./harness/webdriver.js";

for (const [name, launch] of Object.entries(ENGINES)) {
  const skip = process.env.PINOCHLE_ENGINES?.includes(name) === false && "not in PINOCHLE_ENGINES";

  test(`a hand is played through the snippet in ${name}`, { skip }, async (t) => {
    const site = await serveSite(t);
    // At this level the bots think in the worker.
    const body = `<script>(${listen})()</script>${scriptTag(site)}${INS.replace("easy", "normal")}`;
    const host = await serveHost(t, { "/": hostPage(body) });
    const driver = await launch(t);
    const heard = (count) =>
      driver.wait(
        () => driver.executeScript((count) => window.heard.length >= count && window.heard, count),
        60_000,
      );

    await driver.get(host.url);
    await heard(1);
    await driver.switchTo().frame(await driver.wait(until.elementLocated(By.css("ins iframe"))));
    await driveUntil(driver, "score");
    assert.doesNotMatch(await driver.executeScript(() => document.body.innerText), WORKER_FAILED);
    await driver.switchTo().defaultContent();

    const events = await heard(3);
    assert.deepEqual(
      events.map((event) => event.name),
      ["ready", "game-start", "hand-end"],
    );
    assert.equal(
      events[2].detail.record.hands[0].actions.filter((action) => /^play/.test(action)).length,
      48,
    );
    assert.ok(site.requests.some((url) => url.endsWith("worker_bg.wasm")));
  });
}
