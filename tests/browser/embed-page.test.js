// The "Put this game on your site" page, and the code that it gives.

import assert from "node:assert/strict";
import test from "node:test";
import { axeFindings, openPage, playUntil, screenshot, serveSite } from "./harness.js";
import { openHost, tableIn } from "./harness/host.js";

async function openEmbedPage(t, language, options) {
  const site = await serveSite(t);
  const page = await openPage(t, { permissions: ["clipboard-read", "clipboard-write"], ...options });
  await page.goto(`${site.url}embed.html?language=${language}`);
  return { page, site };
}

async function copiedCode(page) {
  await page.getByRole("button", { name: "Copy the code" }).click();
  await page.getByText("Copied").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

for (const [language, title, width] of [
  ["en", "Put this game on your site", 1280],
  ["ru", "Поставьте игру на свой сайт", 320],
]) {
  test(`the page is whole and accessible in ${language}, ${width} pixels wide`, async (t) => {
    const { page } = await openEmbedPage(t, language, { viewport: { width, height: 800 } });
    await page.locator("#table").scrollIntoViewIfNeeded();
    assert.equal(await (await tableIn(page, "#table")).getAttribute("html", "lang"), language);
    assert.equal(await page.textContent("h1"), title);
    assert.equal(await page.locator("[data-text]:empty").count(), 0);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
    assert.deepEqual(await axeFindings(page), []);
    await screenshot(page, `embed-${language}`, { fullPage: true });
  });
}

test("the choices reach the preview and both forms of the code, which work when pasted", async (t) => {
  const { page, site } = await openEmbedPage(t, "en");
  const script = `<script async src="${site.url}game.js"></script>\n`;
  assert.equal(await copiedCode(page), `${script}<ins class="pinochle"></ins>`);

  for (const name of ["Русский", "Exact size", "Double deck", "Easy", "Blue"]) {
    await page.getByRole("radio", { name }).check();
  }
  await page.getByLabel("Width").fill("1000");
  await page.getByLabel("Height").fill("5");
  await page.keyboard.press("Tab");

  const chosen = { language: "ru", rules: "double-deck", level: "easy", theme: "blue" };
  const assertChosen = async (frame) => {
    const query = new URL(frame.url()).searchParams;
    assert.deepEqual(
      Object.keys(chosen).map((name) => query.get(name)),
      Object.values(chosen),
    );
    assert.deepEqual(await frame.evaluate(() => [innerWidth, innerHeight]), [1000, 320]);
    assert.equal(await frame.getAttribute("html", "lang"), "ru");
  };
  await page.locator("#table").scrollIntoViewIfNeeded();
  await assertChosen(await tableIn(page, "#table"));

  for (const name of ["Script", "Plain iframe"]) {
    await page.bringToFront();
    await page.getByRole("radio", { name }).check();
    const code = await copiedCode(page);
    assert.equal(code.includes("<script"), name === "Script");
    const pasted = await openHost(t, () => code, { site });
    const frame = await tableIn(pasted.page, "body");
    await assertChosen(frame);
    await playUntil(frame, "bid");
    assert.deepEqual(pasted.page.warnings, []);
  }
});
