// Draws www/icons from www/assets/icon.svg. Run it after changing that: node scripts/draw-icons.js

import { execSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

const www = new URL("../www/", import.meta.url);
const art = readFileSync(new URL("assets/icon.svg", www), "utf8");
const felt = art.match(/fill="(.*?)"/)?.[1];
const executablePath = process.env.CHROMIUM ?? execSync("command -v chromium", { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
for (const size of [180, 192, 512]) {
  const page = await browser.newPage({ viewport: { width: size, height: size } });
  // A launcher may cut the largest one to a circle, so it has a wider margin.
  await page.setContent(
    `<body style="margin:${size === 512 ? 9 : 0}%;overflow:hidden;background:${felt}">${art}`,
  );
  await page.screenshot({ path: new URL(`icons/${size}.png`, www).pathname });
}
await browser.close();
