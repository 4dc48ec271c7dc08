// The built files themselves.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";
import { DIST, ROOT } from "./harness.js";

const names = readdirSync(DIST, { recursive: true }).filter((name) => path.extname(name));
const built = (name) => readFileSync(path.join(DIST, name));

const reprint = (content, loader) =>
  transformSync(content, { loader, minifyWhitespace: true, minifySyntax: true }).code;
const MEANINGS = {
  ".js": (content) => reprint(content, "js").split(";"),
  ".css": (content) => reprint(content, "css").split("}"),
};

test("game.js is at most 2 KB gzipped", () => {
  const { length } = gzipSync(built("game.js"));
  assert.ok(length <= 2000, `${length} bytes`);
});

test("minifying changes the meaning of no script, style sheet or message", () => {
  const beforeMinifying = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "trunk/index.html");
  const sources = readdirSync(beforeMinifying, { recursive: true });
  const minified = sources.filter((name) => /\.(js|css|json|webmanifest)$/.test(name) && name !== "sw.js");
  assert.ok(minified.includes("game.js") && minified.includes("assets/page.js"));
  for (const name of minified) {
    const meaning = MEANINGS[path.extname(name)] ?? JSON.parse;
    const builtName = names.find((other) => other.replace(/^assets-\w+/, "assets") === name);
    assert.deepEqual(
      meaning(built(builtName)),
      meaning(readFileSync(path.join(beforeMinifying, name))),
      name,
    );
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
