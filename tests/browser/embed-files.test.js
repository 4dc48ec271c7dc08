// The built files themselves.

import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { DIST, ROOT } from "./harness.js";

const names = readdirSync(DIST, { recursive: true }).filter((name) => path.extname(name));
const built = (name) => readFileSync(path.join(DIST, name));

/** What a file says, whatever its comments and spaces. */
function meaning(file) {
  if (!/\.(js|css)$/.test(file)) return JSON.parse(readFileSync(file));
  const { outputFiles } = buildSync({
    entryPoints: [file],
    ...(file.endsWith(".css") && { bundle: true, external: ["*.svg"] }),
    minifyWhitespace: true,
    minifySyntax: true,
    write: false,
    tsconfigRaw: {},
  });
  // The build shortens the names of the wasm's imports.
  return outputFiles[0].text.replace(/\b_(\d+|_wb\w+):function/g, "_:function").split(/; ?/);
}

test("game.js is at most 2 KB gzipped", () => {
  const { length } = gzipSync(built("game.js"));
  assert.ok(length <= 2000, `${length} bytes`);
});

test("minifying changes the meaning of no script, style sheet or message", () => {
  const beforeMinifying = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "trunk");
  const sourceOf = (name) =>
    readdirSync(beforeMinifying)
      .map((page) => path.join(beforeMinifying, page, name.replace(/^assets-\w+/, "assets")))
      .findLast(existsSync);
  const minified = names.filter((name) => /\.(js|css|json|webmanifest)$/.test(name) && name !== "sw.js");
  assert.ok(minified.length > 10);
  for (const name of minified) {
    assert.deepEqual(meaning(path.join(DIST, name)), meaning(sourceOf(name)), name);
  }
});

test("the wasm keeps clear of externref, which Safari 15 gets wrong", () => {
  const modules = names.filter((name) => name.endsWith(".wasm"));
  assert.ok(modules.length >= 2);
  for (const name of modules) {
    const exported = WebAssembly.Module.exports(new WebAssembly.Module(built(name)));
    assert.deepEqual(
      exported.filter((item) => item.name.includes("externref")),
      [],
      name,
    );
  }
});

test("no file names a folder of the machine that built it", () => {
  for (const name of names) {
    for (const folder of [`${ROOT}/src`, `${homedir()}/.c`, `${homedir()}/.rustup`]) {
      assert.ok(!built(name).includes(folder), `${name} names ${folder}`);
    }
  }
});
