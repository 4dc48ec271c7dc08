// What every browser test needs: Chromium, servers on loopback, and a player who clicks.
// Whatever takes the test's context `t` is closed when that test ends.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { accessSync, constants, existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";
import sirv from "sirv";

export { phaseOf, playUntil, waitForMenu, waitForPhase } from "./harness/player.js";

export const ROOT = path.resolve(import.meta.dirname, "../..");
export const DIST = path.resolve(ROOT, process.env.PINOCHLE_DIST ?? "dist");
export const PROGRAM = path.resolve(ROOT, process.env.PINOCHLE_PROGRAM ?? "target/debug/pinochle");
/** Query parameters for a game that repeats and never waits. */
export const QUICK = "speed=instant&level=easy&seed=1&turn-seconds=0&sound=off";

/** The full path of the first of these programs that is on PATH. */
export function findProgram(...names) {
  for (const name of names) {
    for (const folder of process.env.PATH.split(path.delimiter)) {
      const file = path.resolve(folder, name);
      try {
        accessSync(file, constants.X_OK);
        return file;
      } catch {
        // Not in this folder.
      }
    }
  }
  throw new Error(`${names[0]} is not on PATH; scripts/test installs it`);
}

const chromiumPath = () => findProgram(process.env.CHROMIUM ?? "chromium");

/** Chromium's address bar is a web page, which would cost each new window a second of processor time. */
const LEAN = ["--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup"];

export function launchChromium(options = {}) {
  return chromium.launch({ executablePath: chromiumPath(), args: LEAN, ...options });
}

/** A `browser` for `openPage` that is not in private mode, and keeps its profile in `folder`. */
export function openProfile(folder, { blockThirdParties = false } = {}) {
  mkdirSync(path.join(folder, "Default"), { recursive: true });
  const preferences = { profile: { cookie_controls_mode: Number(blockThirdParties) } };
  writeFileSync(path.join(folder, "Default/Preferences"), JSON.stringify(preferences));
  return {
    newContext: (options) =>
      chromium.launchPersistentContext(folder, { executablePath: chromiumPath(), ...options }),
  };
}

let sharedBrowser;
after(async () => (await sharedBrowser)?.close());

/**
 * A page in a profile of its own; `page.context().newPage()` gives a second tab in it.
 * The test fails on any console error or uncaught exception that matches nothing in `allow`.
 * Warnings collect in `page.warnings`. Other options go to Playwright's `newContext`.
 */
export async function openPage(t, { allow = [], browser, ...options } = {}) {
  browser ??= await (sharedBrowser ??= launchChromium());
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    locale: "en-US",
    ...options,
  });
  context.setDefaultTimeout(60_000);
  const errors = [];
  const warnings = [];
  context.on("console", (message) => {
    if (message.type() === "error") errors.push(`${message.text()} (${message.location().url})`);
    if (message.type() === "warning") warnings.push(message.text());
  });
  context.on("weberror", (event) => errors.push(event.error().stack ?? String(event.error())));
  cleanUpsOf(t).pages.push(async () => {
    const unexpected = errors.filter((error) => !allow.some((pattern) => pattern.test(error)));
    await context.close();
    assert.deepEqual(unexpected, [], "the console shows errors");
  });
  return Object.assign(await context.newPage(), { warnings });
}

const cleanUps = new WeakMap();

/** Pages close first, or they would log errors from a server that is stopping. */
function cleanUpsOf(t) {
  if (!cleanUps.has(t)) {
    const [pages, others] = [[], []];
    cleanUps.set(t, { pages, others });
    t.after(async () => {
      const failures = [];
      for (const step of [...others, ...pages].reverse()) {
        try {
          await step();
        } catch (failure) {
          failures.push(failure);
        }
      }
      if (failures.length) throw failures[0];
    });
  }
  return cleanUps.get(t);
}

/** Like `t.after`, but last in, first out, and every step runs even if one fails. */
export function cleanUp(t, step) {
  cleanUpsOf(t).others.push(step);
}

export function temporaryFolder(t) {
  const folder = mkdtempSync(path.join(tmpdir(), "pinochle-"));
  cleanUp(t, () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

async function listen(t, hostName, handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  const stop = () => {
    server.close();
    server.closeAllConnections();
  };
  cleanUp(t, stop);
  return { origin: `http://${hostName}:${server.address().port}`, stop };
}

/**
 * Serves the built site from a sub-folder, as a plain static host would. Gives `{url, origin, requests, stop}`.
 * `intercept(request, response)` sees each request first, and returns true if it answered.
 */
export async function serveSite(t, { folder = DIST, prefix = "/games/pinochle/", intercept } = {}) {
  assert.ok(existsSync(path.join(folder, "index.html")), `no site in ${folder}; run scripts/build --site`);
  const files = sirv(folder, { dev: true });
  const requests = [];
  const server = await listen(t, "127.0.0.1", async (request, response) => {
    requests.push(request.url);
    if (await intercept?.(request, response)) return;
    if (!request.url.startsWith(prefix)) return response.writeHead(404).end();
    request.url = request.url.slice(prefix.length - 1);
    files(request, response);
  });
  return { ...server, url: server.origin + prefix, requests };
}

/** Serves someone else's site, on another host name. `pages` maps a path to HTML or to `{body, headers}`. */
export async function serveHost(t, pages) {
  const server = await listen(t, "localhost", (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const page = pages[pathname];
    if (page === undefined) return response.writeHead(pathname === "/favicon.ico" ? 204 : 404).end();
    const type = pathname.endsWith(".js") ? "text/javascript" : "text/html; charset=utf-8";
    response.writeHead(200, { "content-type": type, ...page.headers }).end(page.body ?? page);
  });
  return { ...server, url: `${server.origin}/` };
}

/** Runs `pinochle serve`. Gives `{url, origin, port, data, stop}`; pass `port` and `data` again to restart it. */
export async function startServer(t, { port = 0, data = temporaryFolder(t), args = [], program } = {}) {
  const child = spawn(program ?? PROGRAM, ["serve", "--port", String(port), "--data", data, ...args], {
    cwd: tmpdir(),
    // Another program than the test build has the site inside.
    env: { ...process.env, PINOCHLE_SITE: program ? undefined : DIST },
  });
  let output = "";
  const exited = once(child, "exit");
  const origin = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on("data", (text) => {
        output += text;
        const address = output.match(/http:\/\/(127\.0\.0\.1|localhost):\d+(?=\D)/);
        if (address) resolve(address[0]);
      });
    }
    exited.then(() => reject(new Error(`the server stopped: ${output}`)), reject);
  });
  const stop = async (signal = "SIGTERM") => {
    child.kill(signal);
    await exited;
  };
  cleanUp(t, stop);
  return { url: `${origin}/`, origin, port: Number(new URL(origin).port), data, stop };
}

/** What axe finds against WCAG 2.2 AA and its best practices, one line a finding. */
export async function axeFindings(surface) {
  await surface.evaluate(createRequire(import.meta.url)("axe-core").source);
  const tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
  const { violations } = await surface.evaluate(
    (runOnly) => window.axe.run({ runOnly, iframes: false, preload: false }),
    tags,
  );
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
  );
}

/** Saves a picture of the page as test-results/NAME.png. */
export async function screenshot(page, name, options = {}) {
  mkdirSync(path.join(ROOT, "test-results"), { recursive: true });
  await page.screenshot({ path: path.join(ROOT, "test-results", `${name}.png`), ...options });
}
