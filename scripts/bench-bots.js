// Times the bots' decisions in Chromium, from the page's question to the worker's answer.
// Run scripts/build first. Usage: node scripts/bench-bots.js [DEALS]

import { once } from "node:events";
import { createServer } from "node:http";
import path from "node:path";
import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";
import sirv from "sirv";
import { startWorker, viewsOf } from "../tests/browser/worker-views.js";

const root = path.resolve(import.meta.dirname, "..");
const dist = path.resolve(root, process.env.PINOCHLE_DIST ?? "dist");
const program = path.resolve(root, process.env.PINOCHLE_PROGRAM ?? "target/release/pinochle");
const deals = Number(process.argv[2] ?? 3);
if (!Number.isInteger(deals) || deals < 1) throw new Error("DEALS must be a whole number from 1");

const executablePath =
  process.env.CHROMIUM ?? execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
const server = createServer(sirv(dist, { dev: true })).listen(0, "127.0.0.1");
await once(server, "listening");
const browser = await chromium.launch({ executablePath });
try {
  const page = await browser.newPage();
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  await page.goto(`http://127.0.0.1:${port}/`);
  for (const rules of ["basic", "standard", "double-deck", "three-handed", "two-handed"]) {
    const worker = await startWorker(page, dist, rules);
    // An action that is forced takes no thought, and would flatter the median.
    const views = viewsOf(program, rules, deals, "normal").filter(
      ({ next }) => (next.cards ?? next.actions)?.length !== 1,
    );
    for (const level of ["expert", "normal"]) {
      /** @type {number[]} */
      const times = [];
      for (const [id, view] of views.entries()) {
        const { ms, error } = await worker.ask({ id, level, seed: id, view });
        if (error) throw new Error(error);
        times.push(ms);
      }
      times.sort((a, b) => a - b);
      const [median, worst] = [times[times.length >> 1], times[times.length - 1]].map((ms) => ms.toFixed(1));
      console.log(`${rules} ${level}: median ${median} ms, worst ${worst} ms, ${times.length} decisions`);
    }
    console.log(`${rules} wasm memory: ${((await worker.memory()) / 1e6).toFixed(1)} MB`);
  }
} finally {
  await browser.close();
  server.close();
}
