// How the scripts find and install tools, on a pretend machine whose tools are small shell scripts.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import test from "node:test";
import { ROOT, findProgram, temporaryFolder } from "./browser/harness.js";

const BINDGEN = readFileSync(path.join(ROOT, "Cargo.lock"), "utf8").match(
  /name = "wasm-bindgen"\nversion = "(.*)"/,
)[1];

const rustc = (version, library) => `[ "$1" = --version ] && echo "rustc ${version}" || echo ${library}`;
const WITHOUT_WASM = { cc: "", cargo: "exit 1", rustc: rustc("1.95.0", "/missing"), rustup: "exit 1" };

/** A machine with just `tools` and the basic commands. Gives a function that runs `scripts/build --tools`. */
function machine(t, tools, downloads = {}) {
  const home = temporaryFolder(t);
  for (const [folder, programs] of Object.entries({ bin: tools, ...downloads })) {
    mkdirSync(path.join(home, folder));
    for (const [name, body] of Object.entries(programs)) {
      writeFileSync(path.join(home, folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
    }
  }
  for (const name of ["bash", "cp", "cut", "dirname", "mkdir", "rm", "sed"]) {
    symlinkSync(findProgram(name), path.join(home, "bin", name));
  }
  const env = { HOME: home, PATH: path.join(home, "bin") };
  return () => spawnSync(path.join(ROOT, "scripts/build"), ["--tools"], { env, encoding: "utf8" });
}

test("where rustup cannot download, the tools come from conda-forge and cargo, once", (t) => {
  const unpack = (from, to) => `mkdir -p "${to}/bin" && cp "$HOME/${from}"/* "${to}/bin"`;
  const build = machine(
    t,
    { ...WITHOUT_WASM, micromamba: unpack("conda", "$5") },
    {
      conda: { rustc: rustc("1.96.0", "/"), cargo: unpack("crate", "$4"), trunk: "", "wasm-opt": "" },
      crate: { "wasm-bindgen": `echo wasm-bindgen ${BINDGEN}` },
    },
  );
  const first = build();
  assert.equal(first.status, 0, first.stderr);
  assert.match(
    first.stderr,
    /rustup could not[^]*Installing rust=.* from conda-forge[^]*Building wasm-bindgen-cli/,
  );
  const second = build();
  assert.deepEqual([second.status, second.stderr], [0, ""]);
});

test("where nothing can be installed, the error says what to do", (t) => {
  const ready = { ...WITHOUT_WASM, rustc: rustc("1.95.0", "/") };
  for (const [tools, advice] of [
    [{}, /needs a C compiler[^]*build-essential/],
    [{ cc: "" }, /needs Rust 1\.\d+ or later[^]*rustup\.rs/],
    [{ ...ready, rustc: rustc("1.70.0", "/") }, /needs Rust 1\.\d+ or later[^]*rustup update/],
    [{ ...WITHOUT_WASM, micromamba: "exit 1" }, /wasm32-unknown-unknown target[^]*rustup\.rs/],
    [ready, /Trunk could not be installed[^]*releases/],
    [
      { ...ready, trunk: "", "wasm-bindgen": "echo wasm-bindgen 0.2.1" },
      /wasm-bindgen [\d.]+ could not be built/,
    ],
  ]) {
    const { status, stderr } = machine(t, tools)();
    assert.equal(status, 1);
    assert.match(stderr, advice);
  }
});
