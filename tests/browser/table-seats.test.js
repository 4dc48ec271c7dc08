// A player can always get back to an online table, and a friend can always get in.

import assert from "node:assert/strict";
import { test } from "node:test";
import { playUntil, startServer, waitForPhase } from "./harness.js";
import { OUTAGE, TABLE, cuttableLine, host, join, joinByCode, press, told, visit } from "./harness/online.js";
import { SCREENS, inspector, ownCards, playCards, running } from "./helpers.js";

const chairs = (page) => page.locator(".chair:not([data-free]) b").allTextContents();
const allUntil = (people, phase) => Promise.all(people.map((page) => playUntil(page, phase)));
const countedGames = (page) =>
  page.evaluate(() => {
    const key = Object.keys(localStorage).find((key) => key.startsWith("pinochle:stats"));
    return key ? JSON.parse(localStorage[key]).data.length : 0;
  });

/** Ann and Ben at the first auction, with two bots. */
async function twoPlaying(t, { args, ...options } = {}) {
  const server = await startServer(t, { args });
  const [ann, invitation] = await host(t, server, options);
  const ben = await join(t, invitation, "player-name=Ben", options);
  await ann.click("[data-action=start]");
  await Promise.all([ann, ben].map((page) => page.waitForSelector("[data-card]")));
  return { server, invitation, ann, ben, code: invitation.split("table=")[1] };
}

test("a seat outlasts a mistyped code, an outage, the result's Menu, and a change of device", async (t) => {
  const { server, ann, ben, code } = await twoPlaying(t, { allow: [...OUTAGE, /status of 503/] });
  const cards = await ownCards(ben);
  const isBack = async (page) => {
    await page.waitForSelector("[data-card]");
    assert.deepEqual(await ownCards(page), cards);
  };
  await press(ben, "open menu", "open leave", "leave");
  await told(ann, "Ben has left.");
  const lookalikes = { 0: "O", 1: "l", A: "А", B: "В", C: "С", E: "Е", K: "К", M: "М", P: "Р", T: "Т" };
  await joinByCode(ben, [...code].map((letter) => lookalikes[letter] ?? letter.toLowerCase()).join(""));
  await isBack(ben);
  await told(ann, "Ben is back.");

  await ben.evaluate(() => navigator.serviceWorker.ready);
  await server.stop();
  const [old, tab] = [ben, await ben.context().newPage()];
  await old.close();
  await tab.goto(`${server.url}?speed=instant`);
  await tab.getByText("Return to your table").click();
  await startServer(t, { port: server.port, data: server.data });
  await isBack(tab);

  await press(tab, "open menu", "open other-device");
  await inspector(t, tab, "online")("other-device");
  const phone = await visit(t, await tab.inputValue("dialog input"));
  await isBack(phone);
  assert.ok(!phone.url().includes("seat="), "the token stays in the address");
  await press(tab, "close", "close");
  await tab.getByText("This game has gone on in another tab").waitFor();
  await phone.close();
  await tab.getByText("Continue here").click();

  await allUntil([ann, tab], "over");
  await press(tab, "leave");
  await tab.getByText("Return to your table").click();
  await tab.getByRole("button", { name: "Rematch" }).waitFor();
  assert.equal(await countedGames(tab), 1);
});

test("a move and a chat line sent on a silently dead line arrive once", async (t) => {
  let cut;
  const prepare = async (page) => (cut = await cuttableLine(page));
  const [ann] = await host(t, await startServer(t), { prepare });
  await ann.click("[data-action=start]");
  await playCards(ann, 1);
  await press(ann, "chat");
  await ann.waitForSelector("[data-action^=play]");
  const held = (await ownCards(ann)).length;
  cut();
  await playCards(ann, 1);
  await ann.fill(".chat input", "still there?");
  await ann.keyboard.press("Enter");
  await ann.locator(".lines p:not(.unsent)").getByText("still there?").waitFor();
  await ann.waitForSelector("[data-action^=play]");
  assert.equal((await ownCards(ann)).length, held - 1);
  assert.deepEqual(await ann.locator(".lines span").allTextContents(), ["still there?"]);
  assert.equal(await ann.locator(".notice, .warning").count(), 0);
});

test("a spectator takes the seat of someone who left, and only players are credited", async (t) => {
  const { invitation, ann, ben } = await twoPlaying(t);
  const [vera, walt] = [
    await join(t, invitation, "player-name=Vera&language=ru", { phase: "bid" }),
    await join(t, invitation, "player-name=Walt", { phase: "bid" }),
  ];
  await told(ann, "Vera is watching.");
  await press(vera, "reserve false");
  await press(walt, "reserve false");
  await press(ben, "open menu", "open leave", "leave");
  await walt.getByText("When this hand ends, you can take").waitFor();
  await playUntil(ann, "score");
  await walt.locator(".spectating").getByText("You can take a seat now.").waitFor();
  await inspector(t, vera, "online")("may-sit", SCREENS.slice(-2));
  await vera.locator(".spectating button", { hasText: "Ben" }).click();
  await told(ann, "Vera sits down.");
  await walt.reload();
  await walt.waitForSelector(".spectating");
  await allUntil([ann, vera], "over");
  await waitForPhase(walt, "over");
  const result = await walt.textContent(".over-panel h2");
  await walt.locator(".spectating button").first().click();
  await walt.getByRole("button", { name: "Rematch" }).waitFor();
  assert.equal(await walt.textContent(".over-panel h2"), result);
  assert.deepEqual(await Promise.all([ann, walt].map(countedGames)), [1, 0]);
});

test("the host frees the seat of someone who is away, once a bot has it", async (t) => {
  const { invitation, ann, ben } = await twoPlaying(t, { args: ["--away-seconds", "1"] });
  await ben.close();
  await told(ann, "Ben has lost the connection.");
  await told(ann, "A bot now plays for Ben.");
  await press(ann, "open menu", "open people");
  await inspector(t, ann, "online")("people");
  await ann.getByRole("button", { name: "Free the seat: Ben" }).click();
  await ann.locator(".people").getByText("Ben").waitFor({ state: "detached" });
  const back = await ben.context().newPage();
  await back.goto(invitation);
  await back.getByText("While you were away, your seat was freed or taken.").waitFor();
});

test("a rematch is announced, and may change partners and rules", async (t) => {
  const { ann, ben } = await twoPlaying(t);
  await allUntil([ann, ben], "over");
  await ben.click("[data-action=start]");
  await ann.locator(".over-panel").getByText("Ben wants a rematch.").waitFor();
  await inspector(t, ann, "online")("rematch");
  await ben.reload();
  await ben.waitForSelector(".over-panel .waiting");
  await press(ann, "reopen");
  await waitForPhase(ben, "lobby");
  const role = () => ann.locator(".chair", { hasText: "Ben" }).locator("small");
  const before = await role().textContent();
  await ben.locator(".chair[data-free] button").first().click();
  await role().filter({ hasNotText: before }).waitFor();
  await press(ann, "open new-game", "set rules double-deck", "close");
  await ben.getByText("Double deck").waitFor();
  await ann.click("[data-action=start]");
  await ben.waitForFunction(() => document.querySelectorAll("[data-card]").length === 20);
});

test("in the lobby: a name is asked, a guest is removed, and a new host keeps the rules", async (t) => {
  const [ann, invitation] = await host(t, await startServer(t), { query: "rules=standard,target=700" });
  await ann.getByText("Only this computer can open this link").waitFor();
  const ben = await join(t, invitation, "", { viewport: { width: 320, height: 568 } });
  const name = ben.getByLabel("What is your name?");
  const { y, height } = await name.boundingBox();
  assert.ok(y + height < (await ben.locator(".foot").boundingBox()).y);
  await name.fill("Ben");
  await ben.keyboard.press("Enter");
  await ann.locator(".chairs").getByText("Ben").waitFor();

  const pest = await join(t, invitation, "player-name=Pest");
  await press(ann, "open people");
  await ann.getByRole("button", { name: "Remove: Pest" }).click();
  await pest.getByText("The host removed you from the table.").waitFor();
  await press(ann, "close", "leave");

  await told(ben, "You are now the host.");
  const rules = (await ben.textContent(".lobby .setup")).split(" · ")[0];
  assert.match(rules, /^Standard/);
  await press(ben, "open new-game");
  await ben.selectOption("[data-field=turn-seconds]", "60");
  await press(ben, "close");
  await ben.locator(".lobby .setup", { hasText: "60 s a move" }).waitFor();
  assert.equal((await ben.textContent(".lobby .setup")).split(" · ")[0], rules);
  assert.deepEqual(await chairs(ben), ["Ben"]);
});

test("someone invited into a game that has started is asked their name there", async (t) => {
  const [ann, invitation] = await host(t, await startServer(t));
  await ann.click("[data-action=start]");
  const guest = await join(t, invitation, "language=ru", { phase: "bid" });
  await inspector(t, guest, "online")("ask-name");
  await guest.fill("[data-notice=ask-name] input", "Глеб");
  await guest.keyboard.press("Enter");
  await press(ann, "open menu", "open people");
  await ann.locator(".people").getByText("Глеб").waitFor();
  assert.equal(await guest.locator(".notice").count(), 0);
});

test("mute is for one person, and shows at the next table too", async (t) => {
  const server = await startServer(t);
  const [ann, invitation] = await host(t, server);
  const [ben, vera] = [
    await join(t, invitation, "player-name=Ben"),
    await join(t, invitation, "player-name=Vera"),
  ];
  await press(ann, "open people");
  await ann.getByRole("button", { name: "Mute: Ben" }).click();
  await ann.getByRole("button", { name: "Unmute: Ben" }).waitFor();
  await ann.reload();
  await press(ann, "chat");
  await press(ben, "chat", "phrase hello");
  await press(vera, "chat");
  await vera.locator(".lines").getByText("Hello").waitFor();
  await press(vera, "phrase thanks");
  await ann.locator(".lines").getByText("Thank").waitFor();
  assert.deepEqual(await ann.locator(".lines b").allTextContents(), ["Vera"]);
  await ann.getByText("Muted: 1").waitFor();

  await press(ann, "leave");
  await ann.click("[data-action=host]");
  await ben.goto(await ann.getAttribute("[data-invite]", "data-invite"));
  await press(ann, "chat");
  await ann.getByText("Muted: 1").click();
  await ann.getByRole("button", { name: "Unmute: Ben" }).click();
  await press(ann, "close");
  await press(ben, "chat", "phrase hello");
  await ann.locator(".lines").getByText("Hello").waitFor();
});

test("quick play twice leaves no ghost", async (t) => {
  const server = await startServer(t);
  let cut;
  const prepare = async (page) => (cut = await cuttableLine(page));
  const ann = await visit(t, `${server.url}?${TABLE}&player-name=Ann`, { prepare });
  const ben = await visit(t, `${server.url}?${TABLE}&player-name=Ben`);
  for (const page of [ann, ben]) await press(page, "open friends", "quick");
  await ben.locator(".chairs").getByText("Ann").waitFor();
  cut();
  await press(ann, "leave", "open friends", "quick");
  await ann.locator(".chairs").getByText("Ben").waitFor();
  assert.deepEqual((await chairs(ann)).toSorted(), ["Ann", "Ben"]);
  const tab = await ann.context().newPage();
  await tab.goto(ann.url());
  await press(tab, "open friends", "quick");
  await ann.getByText("This game has gone on in another tab").waitFor();
  await tab.waitForSelector(".chairs");
  assert.deepEqual((await chairs(tab)).toSorted(), ["Ann", "Ben"]);
});

test("a page that cannot read a table's rules asks for a reload, and keeps the seat", async (t) => {
  const [, invitation] = await host(t, await startServer(t));
  let isOld = true;
  const prepare = (page) =>
    page.routeWebSocket(/socket/, (near) => {
      const unknown = (message) => message.replace('"rules":{', '"rules":{"jokers":true,');
      near.connectToServer().onMessage((message) => near.send(isOld ? unknown(message) : message));
    });
  const ben = await visit(t, `${invitation}&player-name=Ben`, { prepare });
  await ben.getByText("The game has been updated.").waitFor();
  isOld = false;
  await press(ben, "reload");
  await running(ben);
  await ben.waitForSelector(".chairs");
  assert.deepEqual((await chairs(ben)).toSorted(), ["Ann", "Ben"]);
});

test("what is asked in the lobby on a dead line is asked again", async (t) => {
  let cut;
  const prepare = async (page) => (cut = await cuttableLine(page));
  const [ann] = await host(t, await startServer(t), { prepare });
  cut();
  await ann.fill("[data-field=player-name]", "Anna");
  await ann.keyboard.press("Enter");
  await press(ann, "sit 2");
  await ann.locator(".chair[data-side=north]").getByText("Anna").waitFor();
  cut();
  await ann.click("[data-action=start]");
  await waitForPhase(ann, "bid");
});

test("a link to someone else's seat leaves the browser's own seat alone", async (t) => {
  const { ann, ben } = await twoPlaying(t);
  const cards = await Promise.all([ann, ben].map(ownCards));
  await press(ann, "open menu", "open other-device");
  const borrowed = await ben.context().newPage();
  await borrowed.goto(await ann.inputValue("dialog input"));
  for (const [index, page] of [borrowed, ben].entries()) {
    await page.waitForSelector("[data-card]");
    await page.reload();
    await page.waitForSelector("[data-card]");
    assert.deepEqual(await ownCards(page), cards[index]);
  }
});
