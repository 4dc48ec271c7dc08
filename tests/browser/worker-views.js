// Real views to ask the worker about, and a page that asks. Shared by the worker's test and its benchmark.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";

/** Every view that one team gets in some deals, each with `next`. */
export function viewsOf(program, rules, deals, level = "easy") {
  const folder = mkdtempSync(path.join(tmpdir(), "pinochle-"));
  try {
    const recorder = `exec:sh -c 'tee "$VIEWS" | "$PROGRAM" bot --level ${level}'`;
    const match = ["--a", recorder, "--b", level, "--rules", rules, "--deals", String(deals)];
    const file = path.join(folder, "views");
    execFileSync(program, ["arena", "--threads", "1", ...match], {
      env: { ...process.env, VIEWS: file, PROGRAM: program },
    });
    const lines = readFileSync(file, "utf8").trim().split("\n");
    return lines.map((line) => JSON.parse(line));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** The site's folder of assets, whose name has a hash in it. */
export function assetsOf(dist) {
  return readdirSync(dist).find((name) => name.startsWith("assets"));
}

/** A question as the page posts it: see src/protocol/bot_worker.rs. */
function requestText({ id, level, seed, view }) {
  const list = (items) => items.map((item) => `${item},`).join("");
  const rules = Object.entries(view.rules).map(([key, value]) => `${key}=${value}`);
  const { seat, dealer, totals, hands_left, hand, actions, shown, kitty, turned_up, last_drawn } = view;
  const fields = [
    list(rules),
    seat,
    dealer,
    list(totals),
    hands_left,
    hand,
    list(actions),
    list(shown),
    kitty,
    list([turned_up, last_drawn].filter(Boolean)),
  ];
  return [id, level, BigInt(seed), ...fields].join("\n");
}

/**
 * Starts the worker for a preset from a page of the site.
 * `ask(question)` gives `{answer, ms}`, or `{error}` if the worker
 * threw; `memory()` gives the bytes of its wasm memory.
 */
export async function startWorker(page, dist, preset = "basic") {
  const started = page.waitForEvent("worker");
  const greeting = await page.evaluate(
    ([address, name]) => {
      globalThis.thinker = new Worker(address, { name });
      return new Promise((resolve) => (globalThis.thinker.onmessage = ({ data }) => resolve(data)));
    },
    [`${assetsOf(dist)}/worker_loader.js`, preset],
  );
  const worker = await started;
  const post = (text) =>
    new Promise((resolve) => {
      const start = performance.now();
      const { thinker } = globalThis;
      thinker.onmessage = ({ data }) => resolve({ answer: JSON.parse(data), ms: performance.now() - start });
      thinker.onerror = (event) => {
        event.preventDefault();
        resolve({ error: event.message });
      };
      thinker.postMessage(text);
    });
  return {
    greeting,
    ask: (question) => page.evaluate(post, requestText(question)),
    memory: () => worker.evaluate("wasm_bindgen().then((wasm) => wasm.memory.buffer.byteLength)"),
  };
}
