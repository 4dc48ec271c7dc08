// Starts the bots' wasm in a worker, and downloads its weights. Trunk's own shim would look from the page's folder.
/* global importScripts, wasm_bindgen */

const program = self.name === "two-handed" ? "two_handed" : "worker";

// @ts-expect-error The other scripts here run in a window, and are checked as such.
importScripts(`${program}.js`);

/**
 * Thrown outside a promise, an error reaches the page as an `error` event.
 * @param {unknown} error
 */
function report(error) {
  setTimeout(() => {
    throw error;
  });
}

/** @type {Record<string, Promise<ArrayBuffer>>} */
const downloads = {};

/**
 * The wasm calls this before each decision.
 * @param {string} set
 * @param {(file: Uint8Array) => void} then
 */
function withWeights(set, then) {
  downloads[set] ??= fetch(`weights/${set}.bin`).then((response) => response.arrayBuffer());
  downloads[set].then((file) => then(new Uint8Array(file))).catch(report);
}
Object.assign(self, { withWeights });

// @ts-expect-error The imported script, which the build writes, defines it.
wasm_bindgen({ module_or_path: `${program}_bg.wasm` }).catch(report);
