// A club's members, each in a browser profile of their own.

import { playUntil } from "../harness.js";
import { OUTAGE, press, visit } from "./online.js";

const OWN = "speed=instant&sound=off";

/** The player that the page has stored: `{id, key}`. */
export const playerOf = (page) =>
  page.evaluate(() => {
    const key = Object.keys(localStorage).find((name) => name.startsWith("pinochle:player:"));
    return JSON.parse(localStorage[key]).data;
  });

/** Calls a route as the page's player. With a body it is a POST. */
export async function call(server, page, path, body) {
  const headers = { authorization: `Bearer ${(await playerOf(page)).key}` };
  const options = body ? { method: "POST", headers, body: JSON.stringify(body) } : { headers };
  const response = await fetch(`${server.url}api/${path}`, options);
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.json();
}

/** Starts a club from the menu. Gives the organiser's page and the club's link. */
export async function found(t, server, name, clubName, query = "", options = {}) {
  const page = await visit(t, `${server.url}?${OWN}&${query}`, { allow: OUTAGE, ...options });
  await press(page, "club list");
  await page.fill("[data-field=player-name]", name);
  await page.fill("[data-form=new-name] input", clubName);
  await page.click("[data-form=new-name] button");
  await press(page, "ask invite");
  const link = await page.getAttribute("[data-club-link]", "data-club-link");
  await press(page, "close");
  return [page, link];
}

export async function joinClub(t, link, name, query = "", options = {}) {
  const page = await visit(t, `${link}&${OWN}&${query}`, { allow: OUTAGE, ...options });
  await page.fill("[data-field=player-name]", name);
  await press(page, "join-club");
  await page.waitForSelector("[data-page=club]");
  return page;
}

/** Takes the waits out of the club's next evening, which its form cannot do. Gives the evening's route. */
export async function hurry(server, organiser, link) {
  const { events } = await call(server, organiser, `clubs/${new URL(link).searchParams.get("club")}`);
  const configure = { ...events[0].settings, speed: "instant", level: "easy", turn_seconds: 0 };
  await call(server, organiser, `events/${events[0].id}/changes`, { configure });
  return `events/${events[0].id}`;
}

export const atTable = (page) => page.waitForSelector(".table");

/** Plays the table's hands, and goes on to the standings. */
export async function playRound(page) {
  await atTable(page);
  await playUntil(page, ["over", "menu"]);
  // After a while the page goes there by itself.
  await page.evaluate(() => document.querySelector(".over-panel [data-ui=leave]")?.click());
  await page.waitForSelector("[data-page=event]");
}

/** The standings on the page: a list of cells for each row. */
export const standings = (page) =>
  page.$$eval(".standings tbody tr", (rows) =>
    rows.map((row) => [...row.cells].map((cell) => cell.innerText)),
  );
