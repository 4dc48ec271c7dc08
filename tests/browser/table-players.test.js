// Strangers find each other, and a player lasts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import { playUntil, startServer, waitForPhase } from "./harness.js";
import { frameIn, heard, openHost } from "./harness/host.js";
import { TABLE, host, join, press, visit } from "./harness/online.js";
import { rushToEnd } from "./harness/player.js";
import { inspector, ownCards } from "./helpers.js";

const arrive = (t, server, name, query = "", options = {}) =>
  visit(t, `${server.url}?speed=instant&sound=off&player-name=${name}&${query}`, options);

const storedPlayers = (surface) =>
  surface.evaluate(() =>
    Object.keys(localStorage)
      .filter((key) => key.startsWith("pinochle:player:"))
      .map((key) => JSON.parse(localStorage[key]).data),
  );

/** Ann and Ben have finished a private game. */
async function acquainted(t, server, options) {
  const [ann, invitation] = await host(t, server, options);
  const ben = await join(t, invitation, "player-name=Ben&language=ru", options);
  await ann.click("[data-action=start]");
  await Promise.all([ann, ben].map((page) => playUntil(page, "over")));
  return [ann, ben];
}

test("someone alone starts with bots, and strangers join from quick play and from the list", async (t) => {
  const server = await startServer(t);
  const ann = await arrive(t, server, "Ann");
  await press(ann, "open friends", "quick");
  await ann.getByText("Start with bots").click();
  await waitForPhase(ann, "bid");

  const ben = await arrive(t, server, "Ben");
  await press(ben, "open friends", "quick");
  await ben.getByText("You sit down when this hand ends.").waitFor();

  const vera = await arrive(t, server, "Вера", "language=ru&rules=standard");
  await press(vera, "open friends");
  await vera.locator(".tables").getByText("Ann").waitFor();
  assert.match(await vera.textContent(".tables"), /свободно 2 места.*1500\?/);
  const inspect = inspector(t, vera, "players");
  await inspect("tables");
  await press(vera, "quick");
  await vera.locator(".offers").getByText("Ann").waitFor();
  await inspect("offers");
  await vera.locator(".offers").getByText("Сесть").click();
  await vera.getByText("Вы сядете за стол после этой раздачи.").waitFor();

  await playUntil(ann, "score");
  assert.equal(await ann.locator("[data-ui=review]").count(), 0, "the coach is on in a rated game");
  await Promise.all([ben, vera].map((page) => page.waitForSelector(".spectating", { state: "detached" })));
  await press(ann, "open menu", "open leave");
  if (!(await ann.isVisible("[data-ui=review]"))) await ann.getByText("Leaving counts as a loss").waitFor();
});

test("four strangers play a rated game, with phrases only until one opts in", async (t) => {
  const server = await startServer(t);
  const people = [];
  for (const name of ["Ann", "Ben", "Vera", "Gleb"]) {
    people.push(await arrive(t, server, name, name === "Ben" ? "language=ru" : ""));
    await press(people.at(-1), "open friends", "quick");
  }
  const [ann, ben] = people;
  for (const page of [ann, ben]) await page.click(".table [data-ui=chat]");
  await press(ann, "free-chat true");
  await ann.fill(".chat input", "unwanted");
  await ann.keyboard.press("Enter");
  await press(ann, "phrase hello");
  await ben.locator(".lines").getByText("Привет").waitFor();
  assert.equal(await ben.locator(".lines span").count(), 1);
  await press(ben, "free-chat true");
  await ben.waitForSelector(".chat input");
  await ann.fill(".chat input", "rude");
  await ann.keyboard.press("Enter");
  await ben.getByRole("button", { name: "Пожаловаться: rude" }).click();
  await ben.getByText("Владелец сайта увидит").waitFor();
  await press(ben, "dismiss reported");
  for (const page of [ann, ben]) await page.click(".chat .close");

  await Promise.all(people.map(rushToEnd));
  const lines = await Promise.all(people.map((page) => page.textContent(".new-rating")));
  const changes = lines.map((line) => line.split(": ")[1]).toSorted();
  assert.deepEqual(changes, ["1475? (−25)", "1475? (−25)", "1525? (+25)", "1525? (+25)"]);
  const inspect = inspector(t, ben, "players");
  await inspect("rated-result");
  await press(ben, "leave", "open friends", "profile");
  await ben.waitForSelector(".rating .course");
  await ben.waitForSelector(".saved");
  await inspect("profile");
  await press(ben, "close", "leaders basic month");
  await ben.getByText("В списке пока никого нет.").waitFor();
  await inspect("leaders");
});

test("a game opens in review under real names, and a partner is invited, blocked and deleted", async (t) => {
  const server = await startServer(t);
  const [ann, ben] = await acquainted(t, server);
  await press(ben, "leave");
  await press(ann, "leave");
  await ann.click("[data-action=host]");
  await ann.getByRole("button", { name: "Invite: Ben" }).click();
  await ann.locator(".people").getByText("invited").waitFor();
  await inspector(t, ann, "players")("host");
  await ben.reload();
  await ben.getByText("Ann зовёт вас за стол").click();
  await ann.locator(".chairs").getByText("Ben").waitFor();

  await press(ann, "open people");
  await ann.locator("dialog .person", { hasText: "Ben" }).click();
  await press(ann, "blocks true");
  await ann.getByText("Unblock").waitFor();
  const opened = ann.context().waitForEvent("page");
  await press(ann, "open-game");
  const review = await opened;
  await review.waitForSelector(".holder");
  assert.deepEqual((await review.locator(".holder b").allTextContents()).toSorted(), [
    "Ann",
    "Ben",
    "bot",
    "bot",
  ]);

  await press(ben, "leave", "open friends", "profile", "open account", "set picture 5");
  await ben.waitForSelector('[data-ui="set picture 5"][aria-pressed=true]');
  await inspector(t, ben, "players")("account");
  const download = ben.waitForEvent("download");
  await press(ben, "export-player");
  const { profile, games } = JSON.parse(readFileSync(await (await download).path(), "utf8"));
  assert.deepEqual([profile.name, profile.picture, games.length], ["Ben", 5, 1]);
  await press(ben, "open delete-player", "delete-player");
  await ben.getByText("Ваш профиль удалён.").waitFor();
  assert.deepEqual(await storedPlayers(ben), []);
  await review.reload();
  await review.locator(".holder").getByText("a former player").waitFor();
});

test("a QR code brings a player and their seat to another device, until the key is replaced", async (t) => {
  const server = await startServer(t);
  const addresses = [];
  const prepare = (page) => page.on("request", (request) => addresses.push(request.url()));
  const [ann] = await host(t, server, { prepare, allow: [/401/] });
  await ann.click("[data-action=start]");
  await ann.waitForSelector("[data-card]");
  const cards = await ownCards(ann);
  await press(ann, "open menu", "open people", "profile", "open recovery");
  const picture = PNG.sync.read(await ann.locator(".qr").screenshot());
  const link = jsQR(new Uint8ClampedArray(picture.data), picture.width, picture.height).data;
  assert.equal(link, await ann.inputValue("dialog input"));
  await inspector(t, ann, "players")("recovery");

  const phone = await visit(t, link, { prepare });
  await press(phone, "recover");
  await phone.getByText("Return to your table").click();
  await phone.waitForSelector("[data-card]");
  assert.deepEqual(await ownCards(phone), cards);
  const [{ key }] = await storedPlayers(ann);
  assert.deepEqual(
    [phone.url(), ...addresses].filter((address) => address.includes(key)),
    [],
  );

  await press(phone, "open menu", "open people", "profile", "open recovery", "replace-key");
  await phone.getByText("The link is new.").waitFor();
  await press(ann, "close", "close", "close", "open leave", "leave");
  await ann.getByText("This device is no longer linked to your player.").waitFor();
  await ann.goto(link);
  await ann.getByText("This recovery link is incomplete, or has been replaced.").waitFor();
});

test("an embedded table has a player of its own, and follows no recovery link", async (t) => {
  const server = await startServer(t);
  const [ann] = await host(t, server);
  await press(ann, "publish true");
  const [{ id, key }] = await storedPlayers(ann);
  const ins = `<ins class="pinochle" data-player-name="Ben" data-server="${server.origin}"></ins>`;
  const trap = `<iframe name="trap" width="400" height="600" src="${server.url}#player=${id}.${key}"></iframe>`;
  const { page } = await openHost(t, (script) => script + ins, { pages: { "/trap": trap } });
  const frame = await frameIn(page);
  await press(frame, "open friends");
  await frame.locator(".tables").getByText("Sit").click();
  await ann.locator(".chairs").getByText("Ben").waitFor();
  assert.equal((await storedPlayers(frame))[0].name, "Ben");
  assert.equal((await heard(page, "ready")).length, 1);

  await page.goto(`${page.url()}trap`);
  await page.frameLocator("iframe").getByText("works only in a tab of its own").waitFor();
});

test("a player in another tab is called, and an invitation is shared with a preview", async (t) => {
  const server = await startServer(t);
  const prepare = (page) =>
    page.addInitScript(() => {
      window.calls = [];
      navigator.share = async ({ url }) => window.calls.push(url);
      window.Notification = class {
        static permission = "default";
        static requestPermission = () => (Notification.permission = "granted");
        constructor(title) {
          window.calls.push(title);
        }
      };
      window.hide = (hidden) => {
        Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
      };
    });
  const [ann, invitation] = await host(t, server, { prepare, serviceWorkers: "block" });
  await press(ann, "share-invitation", "ask-to-notify");
  await ann.evaluate(() => window.hide(true));
  await join(t, invitation, "player-name=Ben");
  await ann.waitForFunction(() => window.calls.length === 2);
  assert.deepEqual(await ann.evaluate(() => window.calls), [invitation, "Someone has joined you"]);
  assert.equal(await ann.title(), "● Someone has joined you — Pinochle");
  await ann.evaluate(() => window.hide(false));
  assert.equal(await ann.title(), "Pinochle");
  const preview = await (await fetch(invitation)).text();
  assert.ok(
    preview.includes("You are invited to play pinochle") && preview.includes(`"${server.url}icons/512.png"`),
  );
});

test("the deal of the day shows a place among today's players, and shares as a line", async (t) => {
  const server = await startServer(t);
  const prepare = (page) =>
    page.addInitScript(() => (navigator.share = async ({ text }) => (window.shared = text)));
  const page = await visit(t, `${server.url}?${TABLE}`, { prepare });
  await press(page, "daily");
  await playUntil(page, "score");
  await page.getByText("Place 1 of 1 today.").waitFor();
  await press(page, "share-daily");
  assert.match(
    await page.evaluate(() => window.shared),
    /^Pinochle, deal of the day No\. \d+: [+−]?\d+\. Place 1 of 1/,
  );
});

test("with a server that has no players, a person plays as a guest", async (t) => {
  const prepare = (page) => page.route("**/api/**", (route) => route.fulfill({ status: 404 }));
  const [ann] = await host(t, await startServer(t), { prepare, allow: [/404/], serviceWorkers: "block" });
  await ann.click("[data-action=start]");
  await waitForPhase(ann, "bid");
  assert.deepEqual(await storedPlayers(ann), []);
});

test("someone who comes while the store is away is told, and becomes a player once it is back", async (t) => {
  const away = { status: 503, json: { error: { reason: "storage", message: "" } } };
  const prepare = (page) => page.route("**/api/players", (route) => route.fulfill(away), { times: 1 });
  const page = await arrive(t, await startServer(t), "Ann", "", {
    prepare,
    allow: [/503/],
    serviceWorkers: "block",
  });
  await press(page, "open friends", "quick");
  await page.getByText("The server is busy.").waitFor();
  await page.locator(".chair[data-own]").getByText("1500?").waitFor();
  assert.equal(await page.locator(".notice").count(), 0);
});
