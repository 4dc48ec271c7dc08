// The built files themselves.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import path from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { transformSync } from "esbuild";
import { DIST, ROOT, openPage } from "./harness.js";

const names = readdirSync(DIST, { recursive: true }).filter((name) => path.extname(name));
const built = (name) => readFileSync(path.join(DIST, name));

/** What a script says, whatever its comments, its spaces and the hashes or numbers of its wasm's imports. */
function meaning(script) {
  const { code } = transformSync(script, { minifyWhitespace: true, minifySyntax: true });
  return code.replace(/(__wbg_\w+)_[\da-f]{16}\b/g, "$1").split(/; ?/);
}

test("game.js is at most 4 KB gzipped", () => {
  const { length } = gzipSync(built("game.js"));
  assert.ok(length <= 4000, `${length} bytes`);
});

const STAGE = path.resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "trunk/site");
const sourceOf = (name) => path.join(STAGE, name.replace(/^assets-\w+/, "assets"));

test("minifying changes the meaning of no script", () => {
  const scripts = names.filter((name) => name.endsWith(".js") && !/^(sw\.js|engine\/)/.test(name));
  assert.ok(scripts.length > 5);
  for (const name of scripts) {
    const withoutTexts = String(built(name))
      .replace(/assets-\w+/g, "assets")
      .replace(/\.\.\.\{"[\w-]+":\{".*?"\}\}/, "");
    assert.deepEqual(meaning(withoutTexts), meaning(readFileSync(sourceOf(name), "utf8")), name);
  }
});

/** Runs in the page. Each style rule's place and selector, and the styles that it computes to. */
function computedRules(css) {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(css);
  const probe = document.body.appendChild(document.createElement("div"));
  const describe = (rule) => {
    if (!rule.style) return [...(rule.cssRules ?? [])].flatMap(describe);
    probe.style.cssText = rule.style.cssText;
    const computed = getComputedStyle(probe);
    const names = [...rule.style].filter((name) => !name.startsWith("--")).sort();
    const values = names.map((name) => `${name}: ${computed.getPropertyValue(name).replace(/^0%$/, "0px")}`);
    const customs = [...rule.style].filter((name) => name.startsWith("--")).sort();
    const condition = rule.parentRule?.conditionText?.replaceAll(" ", "");
    return [{ condition, selector: rule.selectorText ?? rule.keyText, values, customs }];
  };
  return describe(sheet);
}

test("minifying changes the meaning of no style rule", async (t) => {
  const page = await openPage(t);
  const sheets = names.filter((name) => name.endsWith(".css"));
  assert.ok(sheets.length >= 2);
  for (const name of sheets) {
    const withImports = (file) =>
      readFileSync(file, "utf8").replace(/@import "(.*)";/g, (_, other) =>
        withImports(path.join(path.dirname(file), other)),
      );
    const expected = await page.evaluate(computedRules, withImports(sourceOf(name)));
    assert.ok(expected.length > 0, name);
    assert.deepEqual(await page.evaluate(computedRules, String(built(name))), expected, name);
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
