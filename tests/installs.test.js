// The installs of the site, the program and the engine, each from the last commit and proved by playing.
// scripts/prove-installs runs this. The installs share Cargo's target folder, to save compiling.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import {
  mkdirSync,
  readFileSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import test from "node:test";
import { promisify } from "node:util";
import { ROOT, findProgram, serveSite, startServer, temporaryFolder } from "./browser/harness.js";
import { INS, openHost, playHand } from "./browser/harness/host.js";

const TYPED_HOST = `/// <reference types="pinochle" />
Pinochle.mount(document.body, { level: "easy" }).pause();
document.addEventListener("pinochle:game-end", (event) => event.detail.totals[1].toFixed());
// @ts-expect-error There is no such level.
Pinochle.mount(document.body, { level: "hard" });
`;

const TYPED_ENGINE = `import { Game, decide, meld } from "pinochle/engine";
const game = new Game({ rules: "standard", seed: 1 });
for (let next = game.state().next; next; next = game.state().next) {
  game.act(decide(game.view(next.seat), { level: "easy" }));
}
console.log(game.state().hands.length, meld(["QS", "JD"], "H").points);
export const wrong = () =>
  // @ts-expect-error There is no such level.
  decide(game.view(0), { level: "hard" });
`;

async function playFrom(t, site) {
  const { page } = await openHost(t, (script) => script + INS.replace("easy", "normal"), { site });
  await playHand(page);
}

function contents(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = files.map((file) => path.join(file.parentPath, file.name));
  return Object.fromEntries(paths.map((file) => [path.relative(folder, file), readFileSync(file, "base64")]));
}

async function checkProgram(t, root) {
  const server = await startServer(t, { program: path.join(root, "bin/pinochle") });
  const page = await fetch(server.url);
  assert.equal(page.headers.get("cache-control"), "no-cache");
  const [assets] = (await page.text()).match(/assets-\w+/);
  for (const encoding of ["br", "gzip"]) {
    const wasm = await fetch(`${server.url}${assets}/page_bg.wasm`, {
      headers: { "accept-encoding": encoding },
    });
    assert.deepEqual(
      ["content-type", "content-encoding", "cache-control"].map((name) => wasm.headers.get(name)),
      ["application/wasm", encoding, "public, max-age=31536000, immutable"],
    );
    assert.ok(WebAssembly.validate(await wasm.arrayBuffer()));
  }
  await playFrom(t, server);
}

test("installs from outside the checkout", async (t) => {
  const work = temporaryFolder(t);
  const at = (...names) => path.join(work, ...names);
  const target = process.env.CARGO_TARGET_DIR ?? at("target");
  const run = (cwd, program, args, more) => {
    mkdirSync(cwd, { recursive: true });
    const env = { ...process.env, CARGO_TARGET_DIR: target, PINOCHLE_SITE: undefined, ...more };
    return promisify(execFile)(program, args, { cwd, env, maxBuffer: 1e8 });
  };
  const npmInstall = async (folder, ...source) => {
    await run(at(folder), "npm", ["init", "--yes"]);
    await run(at(folder), "npm", ["install", ...source]);
    return at(folder, "node_modules/pinochle");
  };
  await run(work, "git", ["clone", "--quiet", ROOT, "clone"]);
  const url = `file://${at("clone")}`;
  const { name, version } = JSON.parse(readFileSync(at("clone/package.json")));

  await t.test("npm pack gives the site and its types", async (t) => {
    await run(at("clone"), "npm", ["pack", "--pack-destination", work]);
    const installed = await npmInstall("packed", at(`${name}-${version}.tgz`));
    writeFileSync(at("packed/host.ts"), TYPED_HOST);
    await run(at("packed"), path.join(ROOT, "node_modules/.bin/tsc"), ["--noEmit", "--strict", "host.ts"]);
    await playFrom(t, await serveSite(t, { folder: path.join(installed, "dist") }));
  });

  await t.test("the package's engine is typed and plays in Node, and its files can be imported", async () => {
    writeFileSync(at("packed/play.mts"), TYPED_ENGINE);
    const tsc = path.join(ROOT, "node_modules/.bin/tsc");
    await run(at("packed"), tsc, ["--strict", "--module", "nodenext", "play.mts"]);
    assert.equal((await run(at("packed"), "node", ["play.mjs"])).stdout, "1 40\n");
    const { resolve } = createRequire(at("packed/play.mjs"));
    for (const file of ["package.json", "dist/index.html", "dist/game.js", "docs/embedding.md"]) {
      assert.equal(resolve(`pinochle/${file}`), realpathSync(at("packed/node_modules/pinochle", file)));
    }
    assert.equal(resolve("pinochle/dist/game"), resolve("pinochle/dist/game.js"));
  });

  await t.test("npm install from git gives the same files", async (t) => {
    const installed = await npmInstall("from-git", "--allow-git=root", `git+${url}`);
    const [found, packed] = [installed, at("packed/node_modules/pinochle")].map(contents);
    assert.deepEqual(Object.keys(found).sort(), Object.keys(packed).sort());
    assert.deepEqual(
      Object.keys(found).filter((file) => found[file] !== packed[file]),
      [],
    );
    await playFrom(t, await serveSite(t, { folder: path.join(installed, "dist") }));
  });

  const fromGit = ["install", "--locked", "--git", url, "--root", at("cargo-git")];

  mkdirSync(at("bare"));
  for (const tool of ["cargo", "rustc"]) symlinkSync(findProgram(tool), at("bare", tool));
  const withoutTrunk = { PATH: `${at("bare")}:/usr/bin:/bin`, PINOCHLE_CACHE: at("no-cache") };

  await t.test("a crate that depends on the engine builds without Trunk, tokio or wasm", async () => {
    await run(work, "cargo", ["new", "--vcs", "none", "user"]);
    await run(at("user"), "cargo", ["add", "pinochle", "--git", url, "--no-default-features"]);
    writeFileSync(at("user/src/main.rs"), readFileSync(at("clone/examples/play_game.rs")));
    const { stdout } = await run(at("user"), "cargo", ["run", "--release"], withoutTrunk);
    assert.match(stdout, /side [01] won\n\{"format":"pinochle-record"/);
    const { stdout: tree } = await run(at("user"), "cargo", ["tree", "--prefix", "none"]);
    assert.doesNotMatch(tree, /^(tokio|wasm-bindgen|lightningcss) /m);
  });

  await t.test("cargo install without Trunk says how to get it", async () => {
    await assert.rejects(
      run(work, "cargo", fromGit, withoutTrunk),
      /Trunk: cargo install trunk[^]*scripts\/build --tools/,
    );
  });

  await t.test("cargo install from git gives a program with the site inside", async (t) => {
    await run(work, "cargo", fromGit);
    await checkProgram(t, at("cargo-git"));
  });

  await t.test(
    "cargo install from the packaged crate does too, and leaves its source untouched",
    async (t) => {
      await run(at("clone"), "cargo", ["package", "--locked", "--no-verify"]);
      await run(at("crate"), "tar", [
        "xf",
        path.join(target, `package/${name}-${version}.crate`),
        "--strip-components=1",
      ]);
      const source = Object.keys(contents(at("crate")));
      assert.deepEqual(
        source.filter((file) => file.endsWith(".wasm")),
        [],
      );
      await run(work, "cargo", ["install", "--locked", "--path", "crate", "--root", at("cargo-crate")]);
      assert.deepEqual(Object.keys(contents(at("crate"))), source);
      for (const folder of ["crate", "clone", "target"]) rmSync(at(folder), { recursive: true, force: true });
      await checkProgram(t, at("cargo-crate"));
    },
  );
});
