// The "Put this game on your site" page, and the code that it gives.

import assert from "node:assert/strict";
import test from "node:test";
import { axeFindings, openPage, playUntil, screenshot, serveSite, waitForMenu } from "./harness.js";
import { dropQuery, openHost, tableIn } from "./harness/host.js";

async function openEmbedPage(t, language, { hosting, ...options } = {}) {
  const site = await serveSite(t, hosting);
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
  ["en", "Put this game on your site", 320],
  ["ru", "Поставьте игру на свой сайт", 1280],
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
    await screenshot(page, `embed-${language}-${width}`, { fullPage: true });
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

const shownCode = (page) => page.textContent("#code");

test("each plain frame gets a save of its own, and the code copied is the code shown", async (t) => {
  const { page } = await openEmbedPage(t, "en");
  await page.getByRole("radio", { name: "Plain iframe" }).check();
  const idIn = (code) => code.match(/[?;]id=(\w+)/)[1];
  const first = await copiedCode(page);
  await page.getByRole("radio", { name: "Exact size" }).check();
  await page.getByLabel("Width").fill("900");
  const second = await shownCode(page);
  assert.match(second, /width="900"/, "the code follows a size as it is typed");
  assert.equal(await copiedCode(page), second);
  assert.notEqual(idIn(second), idIn(first));
});

test("the form, the code and the preview agree after going back to the page", async (t) => {
  const { page, site } = await openEmbedPage(t, "en");
  for (const name of ["Standard", "Plain iframe"]) await page.getByRole("radio", { name }).check();
  await page.goto(site.url);
  await page.goBack();
  const preview = await tableIn(page, "#table");
  const [rules, form] = await Promise.all(
    ["rules", "form"].map((name) => page.inputValue(`[name=${name}]:checked`)),
  );
  assert.equal(new URL(preview.url()).searchParams.get("rules"), rules);
  assert.equal((await shownCode(page)).includes("standard"), rules === "standard");
  assert.equal((await shownCode(page)).startsWith("<iframe"), form === "iframe");
});

test("the preview shows the form's defaults, not what the visitor chose in the game", async (t) => {
  const { page } = await openEmbedPage(t, "en");
  const stored = {
    format: "pinochle-settings",
    version: 1,
    data: [{ name: "theme", value: "red", over: null }],
  };
  await page.evaluate((text) => localStorage.setItem("pinochle:settings:", text), JSON.stringify(stored));
  const themeIn = (surface) => surface.getAttribute("[data-theme]", "data-theme");
  await page.reload();
  assert.equal(await themeIn(await tableIn(page, "#table")), "green");
  await page.click("#home");
  await waitForMenu(page);
  assert.equal(await themeIn(page), "red");
});

test("the plain frame keeps its settings on a host that drops queries, and its height on a phone", async (t) => {
  const { page, site } = await openEmbedPage(t, "en", { hosting: { intercept: dropQuery, prefix: "/" } });
  for (const name of ["Русский", "Exact size", "Plain iframe"])
    await page.getByRole("radio", { name }).check();
  await page.getByLabel("Height").fill("400");
  const code = await shownCode(page);
  const pasted = await openHost(t, () => code, { site, viewport: { width: 360, height: 700 } });
  const frame = await tableIn(pasted.page, "body");
  assert.equal(await frame.getAttribute("html", "lang"), "ru");
  assert.deepEqual(await frame.evaluate(() => [innerWidth, innerHeight]), [344, 480]);
});
