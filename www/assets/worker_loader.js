// Starts the bots' wasm in a worker. Trunk's own shim would look for it from the page's folder.
/* global importScripts, wasm_bindgen */

// @ts-expect-error The other scripts here run in a window, and are checked as such.
importScripts("worker.js");

// @ts-expect-error worker.js, which the build writes, defines it.
wasm_bindgen({ module_or_path: "worker_bg.wasm" }).catch((/** @type {unknown} */ error) => {
  // Thrown outside the promise, it reaches the page as an `error` event.
  setTimeout(() => {
    throw error;
  });
});
