import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { DIST, PROGRAM, openPage, playUntil, serveSite } from "./harness.js";
import { startWorker, viewsOf } from "./worker-views.js";

const GAME = "speed=instant&level=expert&seed=1&turn-seconds=0&sound=off";

async function openWorker(t, options, preset) {
  const [site, page] = [await serveSite(t), await openPage(t, options)];
  await page.goto(site.url);
  return startWorker(page, DIST, preset);
}

function isLegal(action, { next, rules }) {
  if (next.actions) return next.actions.includes(action);
  const [verb, ...words] = action.split(" ");
  return {
    pass: () => next.may_pass,
    bid: () => Number(words[0]) >= next.min_bid,
    trump: () => next.suits.includes(words[0]),
    give: () => next.phase === "give" && words.length === rules.pass_cards,
    bury: () => next.phase === "bury" && words.length === rules.kitty,
    play: () => next.cards.includes(words[0]),
    "throw-in": () => next.may_throw_in,
  }[verb]();
}

test("the worker reads views as the program does, and every level answers legally within 64 MB", async (t) => {
  for (const rules of ["basic", "standard", "double-deck", "three-handed", "two-handed"]) {
    const worker = await openWorker(t, {}, rules);
    assert.equal(worker.greeting, "ready");
    const views = viewsOf(PROGRAM, rules, 1).filter((view, i) => view.next.phase !== "play" || i % 6 === 0);
    const input = views.map((view) => JSON.stringify(view)).join("\n");
    const native = execFileSync(PROGRAM, ["bot", "--level", "easy"], { input, encoding: "utf8" }).split("\n");
    for (const [id, view] of views.entries()) {
      const ask = async (level) => (await worker.ask({ id, level, seed: 2 ** 63, view })).answer;
      assert.deepEqual(await ask("easy"), { id, action: native[id] });
      for (const level of ["normal", "expert"]) {
        const { action } = await ask(level);
        assert.ok(isLegal(action, view), `${level}: ${action} in ${JSON.stringify(view)}`);
      }
    }
    assert.ok((await worker.memory()) <= 64e6);
  }
});

test("a question that cannot be read raises an error, and the next is still answered", async (t) => {
  const worker = await openWorker(t, { allow: [/cannot be read/] });
  const [view] = viewsOf(PROGRAM, "basic", 1);
  const question = { id: 1, level: "normal", seed: 0, view };
  const { error } = await worker.ask({ ...question, view: { ...view, hand: "ZZ" } });
  assert.match(error, /cannot be read/);
  assert.ok(isLegal((await worker.ask(question)).answer.action, view));
});

test("the worker downloads one set of weights once, and names a damaged one", async (t) => {
  const intercept = (request, response) => request.url.endsWith("/three.bin") && response.end("<html>");
  const site = await serveSite(t, { intercept });
  const page = await openPage(t, { allow: [/weights are damaged/], serviceWorkers: "block" });
  await page.goto(site.url);
  const worker = await startWorker(page, DIST);
  const ask = (view) => worker.ask({ id: 1, level: "normal", seed: 0, view });
  for (const view of viewsOf(PROGRAM, "basic", 1).slice(0, 2))
    assert.ok(isLegal((await ask(view)).answer.action, view));
  const downloaded = site.requests.filter((url) => url.includes("/weights/"));
  assert.deepEqual(
    downloaded.map((url) => url.split("/").pop()),
    ["free.bin"],
  );
  assert.match((await ask(viewsOf(PROGRAM, "three-handed", 1)[0])).error, /weights are damaged/);
});

const FAULTS = {
  "cannot start": (response) => response.writeHead(404).end(),
  dies: (response) =>
    response
      .writeHead(200, { "content-type": "text/javascript" })
      .end('postMessage("ready"); onmessage = () => close();'),
};

for (const [fault, answer] of Object.entries(FAULTS)) {
  test(`a hand is played to its end when the worker ${fault}`, async (t) => {
    const intercept = (request, response) => request.url.endsWith("/worker_loader.js") && answer(response);
    const site = await serveSite(t, { intercept });
    const page = await openPage(t, { allow: [/404|worker_loader/], serviceWorkers: "block" });
    await page.goto(`${site.url}?${GAME}`);
    const actions = await playUntil(page, "score");
    assert.ok(site.requests.some((url) => url.endsWith("/worker_loader.js")));
    assert.ok(actions.some((action) => action.startsWith("play ")));
  });
}
