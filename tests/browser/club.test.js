// A club's evenings, from its link to its standings.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { screenshot, startServer } from "./harness.js";
import { atTable, call, found, hurry, joinClub, playRound, standings } from "./harness/club.js";
import { press } from "./harness/online.js";
import { inspector, ownCards, playCards } from "./helpers.js";

const SIZES = [
  [320, 568],
  [1280, 800],
  [390, 844],
];

async function download(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, control)]);
  return readFileSync(await file.path(), "utf8");
}

test("ten people play an evening, with a latecomer, a leaver and a killed server", async (t) => {
  let server = await startServer(t);
  const [ann, link] = await found(t, server, "Ann", "Tuesday Pinochle");
  const inspect = inspector(t, ann, "club");
  await press(ann, "plan-evening");
  await ann.selectOption("[data-field=rounds]", "2");
  await ann.selectOption("[data-field=hands]", "1");
  await ann.selectOption("[data-field=break]", "600");
  await inspect("plan", SIZES);
  await press(ann, "save", "check-in");
  const event = await hurry(server, ann, link);
  const arrive = async (name) => {
    const page = await joinClub(t, link, name, /[а-я]/.test(name) ? "language=ru" : "");
    await press(page, "check-in");
    return page;
  };
  const people = [ann];
  for (const name of ["Ben", "Вера", "Глеб", "Dina", "=Ed", "Flo", "Gus", "Hal"])
    people.push(await arrive(name));
  await ann.getByText("Players: 9. Tables: 3. Bots: 3.").waitFor();
  await inspect("check-in", SIZES);
  await press(ann, "open-round");
  await Promise.all(people.map(atTable));

  people.push(await arrive("Ivy"));
  await atTable(people[9]);
  const first = await call(server, ann, event);
  assert.deepEqual(
    first.tables.map((table) => table.players.length),
    [4, 4, 2],
  );
  await press(ann, "open menu", "open evening");
  await inspect("organiser-at-table", SIZES);
  await press(ann, "close");
  await ann.keyboard.press("Escape");
  await Promise.all(people.map(playRound));
  await ann.getByText("Round 1 of 2 is over").waitFor();
  await inspect("standings", SIZES);

  const [leaver] = people.splice(1, 1);
  await press(leaver, "ask check-out", "check-out");
  await ann.getByText("Players: 9.").waitFor();
  await press(ann, "open-round");
  await Promise.all(people.map(atTable));
  const partners = ({ tables }) =>
    tables
      .flatMap(({ seats: [a, b, c, d] }) => [
        [a, c],
        [b, d],
      ])
      .filter((pair) => pair.every(Boolean));
  const pairs = [first, await call(server, ann, event)].flatMap(partners).map((pair) => pair.sort().join());
  assert.equal(new Set(pairs).size, 9, "a pair has met twice");

  await Promise.all(people.map((page) => playCards(page, 2)));
  await server.stop("SIGKILL");
  server = await startServer(t, server);
  await people[3].reload();
  await Promise.all(people.map(playRound));

  await ann.getByText("The evening is over").waitFor();
  await leaver.getByText("The evening is over").waitFor();
  const rows = await standings(ann);
  assert.deepEqual(await standings(leaver), rows);
  assert.deepEqual(rows.map((row) => row[4]).sort(), ["1", ...Array(9).fill("2")]);
  const { games, standings: told } = await call(server, ann, event);
  assert.equal(games.length, 6);
  assert.deepEqual(
    rows.map((row) => [row[1], Number(row[2].replace("−", "-"))]),
    told.map((row) => [row.name, row.score]),
  );

  const vera = people[1];
  await vera.getByText("Вечер окончен").waitFor();
  assert.match(await download(vera, "csv"), /^\uFEFFМесто;Игрок;[^]*;'=Ed;/);
  await press(vera, "club club", "club event");
  await vera.goBack();
  await vera.waitForSelector("[data-page=club]");
  await inspector(t, vera, "club")("page", SIZES);
  await press(vera, "club season");
  await vera.waitForSelector("[data-page=season] .standings");
  assert.deepEqual(
    (await standings(vera)).map((row) => row[1]),
    rows.map((row) => row[1]),
  );
});

test("a duplicate evening gives two tables the same cards, and shows every result once it has ended", async (t) => {
  const server = await startServer(t);
  const riga = { timezoneId: "Europe/Riga" };
  const [vera, link] = await found(
    t,
    server,
    "Вера",
    "Клуб «Марьяж»",
    "language=ru&rules=three-handed",
    riga,
  );
  const inspect = inspector(t, vera, "duplicate");
  await press(vera, "plan-evening");
  await vera.fill("[data-field=time]", "2099-07-01T19:00");
  await vera.selectOption("[data-field=rounds]", "1");
  await vera.selectOption("[data-field=hands]", "1");
  await vera.getByRole("switch").first().click();
  await vera.getByRole("switch").last().click();
  await inspect("plan", SIZES);
  await press(vera, "save");
  const calendar = await download(vera, "calendar");
  assert.match(calendar, /DTSTART;TZID=Europe\/Riga:20990701T190000\r\nRRULE:FREQ=WEEKLY/);
  const event = await hurry(server, vera, link);

  const people = [vera];
  for (const name of ["Ann", "Ben", "Dina"]) {
    people.push(await joinClub(t, link, name, "", { timezoneId: "America/New_York" }));
  }
  await people[1].getByText(/Wednesday, July 1.*12:00\sPM/).waitFor();
  await vera.getByText("Не отметились: 4").click();
  for (let count = 1; count <= 4; count++) {
    await press(vera, "check-in");
    await vera.getByText(`Отметились: ${count}`, { exact: true }).waitFor();
  }
  const [projector] = await Promise.all([vera.context().waitForEvent("page"), press(vera, "open-projector")]);
  await vera.bringToFront();
  await press(vera, "open-round");
  await Promise.all(people.map((page) => page.waitForSelector(".hand [data-card]")));
  // The fourth plays with bots, and may have been left the kitty already.
  const hands = await Promise.all(people.map(ownCards));
  const holds = (own, other) => own !== other && other.every((card) => own.includes(card));
  assert.ok(
    hands.some((own) => hands.some((other) => holds(own, other))),
    "no two hold the same cards",
  );
  await projector.waitForSelector(".event-tables");
  await inspector(t, projector, "duplicate")("projector", [[1280, 720]]);

  await Promise.all(people.map(playRound));
  await press(vera, "club round");
  await vera.getByText("Проверено").waitFor();
  await vera.waitForSelector("[data-bots] [data-ui=review]");
  await press(vera, "ask correction 1 1");
  await vera.fill("[data-field=score-0]", "много");
  await press(vera, "save");
  await vera.getByText("целое число").waitFor();
  await vera.fill("[data-field=score-0]", "9000");
  await inspect("correction", SIZES);
  await press(vera, "save");
  await vera.waitForSelector(".results .caution");
  await inspect("round", SIZES);
  const { standings: told } = await call(server, vera, event);
  assert.equal(told[0].score, 10_000);

  const [review] = await Promise.all([vera.context().waitForEvent("page"), press(vera, "review")]);
  await review.waitForFunction(() => document.querySelectorAll(".card").length >= 45);

  const ann = people[1];
  await ann.getByText(`First place: ${told[0].name}`).waitFor();
  await ann.setViewportSize({ width: 794, height: 1123 });
  await ann.emulateMedia({ media: "print" });
  assert.deepEqual(await Promise.all([".standings", "button"].map((it) => ann.isVisible(it))), [true, false]);
  if (process.env.SCREENSHOTS) await screenshot(ann, "club-print");
  await projector.waitForSelector(".standings");
  await inspector(t, projector, "duplicate")("projector-end", [[1280, 720]]);
});
