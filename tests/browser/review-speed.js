// Times the review page on each hand of a record: node tests/browser/review-speed.js FILE
// A benchmark, which `scripts/test` does not run.

import { readFileSync } from "node:fs";
import { test } from "node:test";
import { openPage, serveSite } from "./harness.js";

const record = readFileSync(process.argv[2]);

test("seconds from opening the page to the end of the analysis", async (t) => {
  const site = await serveSite(t);
  const page = await openPage(t);
  const seconds = [];
  for (const hand of JSON.parse(record).hands.keys()) {
    await page.goto(`${site.url}review.html?hand=${hand}#record=${record.toString("base64url")}`);
    await page.waitForSelector(".study:not(:has(progress))", { timeout: 300_000 });
    seconds.push(await page.evaluate(() => performance.now() / 1000));
  }
  t.diagnostic(seconds.map((time) => time.toFixed(1)).join(" "));
});
