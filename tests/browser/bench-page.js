// Measures the built page's weight, start, smoothness and memory. `scripts/bench-page` runs it.

import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const DIST = path.resolve(process.env.PINOCHLE_DIST ?? "dist");
const TYPES = {
  html: "text/html",
  js: "text/javascript",
  css: "text/css",
  svg: "image/svg+xml",
  wasm: "application/wasm",
};
const SLOW_LINE = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 94_000 };

const zipped = new Map();
const served = new Map();
const server = createServer((request, response) => {
  const name = new URL(request.url, "http://localhost").pathname.slice(1) || "index.html";
  if (!existsSync(path.join(DIST, name))) return response.writeHead(404).end();
  if (!zipped.has(name)) zipped.set(name, gzipSync(readFileSync(path.join(DIST, name)), { level: 9 }));
  served.set(name, zipped.get(name).length);
  const type = TYPES[name.split(".").pop()] ?? "application/json";
  response.writeHead(200, { "content-type": type, "content-encoding": "gzip" }).end(zipped.get(name));
}).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${server.address().port}`;
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM_PATH });

/** Runs in the page: notes when the menu first takes a press, when the wasm runs it, and every long task. */
function watch() {
  window.marks = {};
  window.longTasks = [];
  new MutationObserver(() => {
    if (document.querySelector("[data-action=start]")) window.marks.takesPress ??= performance.now();
    if (window.marks.wasmRuns || !document.querySelector("[data-theme]")) return;
    window.marks.wasmRuns = performance.now();
    console.log("running");
  }).observe(document, { subtree: true, childList: true, attributes: true });
  new PerformanceObserver((list) =>
    window.longTasks.push(...list.getEntries().map((task) => task.duration)),
  ).observe({ type: "longtask" });
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = (...parts) =>
    instantiate(...parts).then((made) => ((window.memory ??= made.exports.memory), made));
}

/** Runs in the page: plays so many hands, one click a task, starting new games as needed. */
async function play(hands) {
  while (hands > 0) {
    const phase = document.querySelector("[data-phase]").dataset.phase;
    const verbs = ["continue", "give", "trump", "play", "select", "pass", "bid", "start"];
    const control = verbs
      .map((verb) => document.querySelector(`[data-action^=${verb}]:not([aria-pressed=true])`))
      .find(Boolean);
    control?.click();
    if (control && phase === "score") hands--;
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

async function open(query, prepare) {
  const context = await browser.newContext({
    viewport: { width: 390, height: 844 },
    serviceWorkers: "block",
  });
  const page = await context.newPage();
  const devtools = await context.newCDPSession(page);
  const strangers = [];
  context.on("request", (request) => request.url().startsWith(origin) || strangers.push(request.url()));
  await page.addInitScript(watch);
  // A new window loads the browser's own interface first, which would compete for the processor.
  await page.waitForTimeout(3000);
  await prepare?.(devtools);
  // Waiting for a selector would load Playwright's own scripts into the page that is being timed.
  const running = page.waitForEvent("console", (message) => message.text() === "running");
  await page.goto(`${origin}/?language=ru&${query}`, { waitUntil: "commit" });
  await running;
  return { page, devtools, strangers };
}

const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;
const report = (what, figure) => console.log(`${what.padEnd(62)}${figure}`);

async function weightAndSmoothness() {
  const { page, strangers } = await open("level=expert&speed=fast&seed=1");
  await page.waitForLoadState("networkidle");
  const { x, y, height } = await page.locator("[data-action=start]").boundingBox();
  await page.evaluate(() => (window.longTasks = []));
  await page.mouse.click(x + height, y + height / 2);
  await page.evaluate(play, 3);
  for (const [name, size] of [...served].sort((a, b) => b[1] - a[1])) report(`  ${name}`, kilobytes(size));
  report("All that a hand needs, gzipped", kilobytes([...served.values()].reduce((sum, size) => sum + size)));
  report("Requests to third parties", strangers.length);
  const inPlay = await page.evaluate(() => window.longTasks);
  report(
    "Main-thread tasks over 50 ms in three hands",
    `${inPlay.length} ${inPlay.map(Math.round).join(" ")}`,
  );
  await page.context().close();
}

async function start() {
  const runs = [];
  for (let run = 0; run < 5; run++) {
    const { page } = await open("", async (devtools) => {
      await devtools.send("Network.enable");
      await devtools.send("Network.emulateNetworkConditions", SLOW_LINE);
      await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
    });
    runs.push(
      await page.evaluate(async () => {
        await new Promise((resolve) => setTimeout(resolve, 500));
        const files = [
          ...performance.getEntriesByType("navigation"),
          ...performance.getEntriesByType("resource"),
        ];
        const bytesBy = (time) =>
          files
            .filter((file) => file.responseEnd <= time)
            .reduce((sum, file) => sum + file.encodedBodySize, 0);
        const painted = performance.getEntriesByName("first-contentful-paint")[0].startTime;
        return [window.marks.takesPress, window.marks.wasmRuns]
          .map((time) => Math.max(time, painted))
          .flatMap((time) => [time, bytesBy(time)]);
      }),
    );
    await page.context().close();
  }
  const median = (column) => runs.map((run) => run[column]).sort((a, b) => a - b)[2];
  console.log("At 1.6 Mbit/s, 150 ms and a 4× slower CPU, median of 5:");
  report(
    "  the static menu shows, and keeps a press",
    `${Math.round(median(0))} ms, ${kilobytes(median(1))}`,
  );
  report("  the whole menu works", `${Math.round(median(2))} ms, ${kilobytes(median(3))}`);
}

async function memory() {
  const { page, devtools } = await open("level=easy&speed=instant&sound=off");
  await devtools.send("Performance.enable");
  let played = 0;
  for (const hands of [10, 50, 100]) {
    await page.evaluate(play, hands - played);
    played = hands;
    await devtools.send("HeapProfiler.collectGarbage");
    const { metrics } = await devtools.send("Performance.getMetrics");
    const metric = (name) => metrics.find((metric) => metric.name === name).value;
    const wasm = await page.evaluate(() => window.memory.buffer.byteLength);
    report(
      `Memory after ${hands} hands`,
      `wasm ${kilobytes(wasm)}, script heap ${kilobytes(metric("JSHeapUsedSize"))}, ${metric("Nodes")} nodes`,
    );
  }
}

try {
  await weightAndSmoothness();
  await start();
  await memory();
} finally {
  await browser.close();
  server.close();
}
