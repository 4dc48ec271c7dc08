// A site's own colours, title, logo and names.

import assert from "node:assert/strict";
import test from "node:test";
import { axeFindings, openPage, serveSite } from "./harness.js";
import { QUICK_DATA, heard, openHost, tableIn } from "./harness/host.js";
import { openTable } from "./helpers.js";

/** Longer than a server accepts in a query. */
const LOGO = `<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><!--${"#&+ ".repeat(4000)}--></svg>`;

function contrast(...colours) {
  const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const [a, b] = colours.map((colour) => {
    const [red, green, blue] = colour.match(/\d+/g).map((part) => linear(part / 255));
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  });
  return Math.max(a / b, b / a);
}

const colours = (surface) =>
  surface.$eval(".app", (app) =>
    ["--felt", "--accent"].map((name) => getComputedStyle(app).getPropertyValue(name)),
  );

test("any felt and accent keep their contrast, and readable ones are left as they are", async (t) => {
  const page = await openTable(t, "felt=%231d5486&accent=FFD");
  assert.deepEqual(await colours(page), ["rgb(29,84,134)", "rgb(255,255,221)"]);
  for (const colour of ["fff", "000", "f00", "0f0", "00f", "ff0", "777"]) {
    await page.goto(`${page.site.url}?felt=${colour}&accent=${colour}`);
    const [felt, accent] = await colours(page);
    for (const pair of [
      [felt, accent],
      [felt, "227 235 226"],
      [accent, "43 31 5"],
    ]) {
      assert.ok(contrast(...pair) >= 4.5, `${colour}: ${pair}`);
    }
  }
  await page.goto(`${page.site.url}?felt=url(x)`);
  assert.equal((await colours(page))[0], "#17603f");
  assert.match(page.warnings.join(), /felt="url\(x\)" is ignored/);
});

test("the snippet's title, logo and names reach the table, and the host hears the game start", async (t) => {
  const logo = `data:image/svg+xml,${encodeURIComponent(LOGO)}`;
  const look = `data-title="Elks &amp; <i>" data-bot-names="Al, Bo, Cy" data-logo="${logo}"`;
  const { page } = await openHost(
    t,
    (script) => `${script}<ins class="pinochle" ${QUICK_DATA} ${look}></ins>`,
  );
  const table = await tableIn(page);
  assert.equal(await table.textContent("h1"), "Elks & <i>");
  await table.click("[data-action=start]");
  assert.deepEqual(await table.locator(".player").allTextContents(), ["Al", "Bo", "Cy", "You"]);
  assert.equal(await table.$eval(".felt img", (image) => image.decode().then(() => image.naturalWidth)), 40);
  const [{ kind, rules, online, resumed }] = await heard(page, "game-start");
  assert.deepEqual([kind, rules.target, online, resumed], ["game", 1000, false, false]);
});

test("the embed page writes the look into the code, and refuses what the game would", async (t) => {
  const [site, page] = [await serveSite(t), await openPage(t)];
  await page.goto(`${site.url}embed.html`);
  await page.click("#own-look summary");
  const fill = async (name, value) => {
    await page.fill(`[name=${name}]`, value);
    await page.keyboard.press("Tab");
  };
  await fill("title", 'The "Elks"');
  await fill("bot-names", "Al,Bo");
  await page.fill("#felt-picker", "#552244");
  await fill("accent", "pink");
  assert.match(await page.textContent("#colour-error"), /Write a colour/);
  await fill("accent", "");
  await fill("logo", "https://elsewhere.example/logo.png");
  assert.match(await page.textContent("#logo-error"), /path on the game's site/);
  assert.match(
    await page.textContent("#code"),
    /<ins class="pinochle" data-title="The &quot;Elks&quot;" data-felt="#552244" data-bot-names="Al,Bo">/,
  );

  await page.setInputFiles("#logo-file", {
    name: "a.svg",
    mimeType: "image/svg+xml",
    buffer: Buffer.from(LOGO),
  });
  await page.frameLocator("#table iframe").locator(".emblem img").waitFor({ state: "attached" });
  assert.equal((await colours(await tableIn(page, "#table")))[0], "rgb(85,34,68)");
  assert.deepEqual(await axeFindings(page), []);
  await page.getByRole("radio", { name: "Plain iframe" }).check();
  assert.match(await page.textContent("#code"), /title=The.*#logo=data%3Aimage%2Fsvg/);
});
