// Loads the wasm of the game or the review, keeps the static menu useful meanwhile, and says so if it cannot run.
// It is a classic script, since a sandboxed frame can load a module only from a host that sends CORS headers.

const TEXTS = /** @type {Record<string, Record<string, string>>} */ ({/* texts: static. */});

const assets = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src).href;
const query = new URLSearchParams(location.search);
const language = guessLanguage();
/** The command of the last button pressed before the wasm arrived. */
let pressed = "";

/** The wasm decides in the end; a right guess saves it a download. */
function guessLanguage() {
  let chosen;
  try {
    /** @type {{name: string, value: string, over: string | null}[]} */
    const choices = JSON.parse(localStorage.getItem("pinochle:settings:") ?? "").data;
    const given = query.get("language");
    chosen = choices.find(
      ({ name, over }) => name === "language" && (given === null || given === over),
    )?.value;
  } catch {
    // Nothing is stored, or storage is blocked.
  }
  const tags = [chosen, query.get("language"), navigator.language];
  const primary = tags.map((tag) => (tag ?? "").trim().toLowerCase().split(/[-_]/)[0]);
  return primary.find((tag) => Object.keys(TEXTS).includes(tag)) ?? "en";
}

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} event @param {object} [detail] */
function tellHost(event, detail) {
  const origin = query.get("host");
  try {
    if (origin && parent !== window)
      parent.postMessage({ pinochle: 1, event, detail }, origin === "null" ? "*" : origin);
  } catch {
    // What was given is no origin, so there is nobody to tell.
  }
}

/** @param {string} tag @param {string} selector */
function fillTexts(tag, selector) {
  for (const target of document.querySelectorAll(selector)) {
    target.textContent = TEXTS[tag]?.[target.getAttribute("data-text") ?? ""] ?? target.textContent;
  }
}

/** @param {"no-wasm" | "no-download" | "sandboxed" | "crash"} cause */
function showError(cause) {
  if (!element("error").hidden) return;
  document.querySelector(".app")?.remove();
  element("cause").dataset.text = cause;
  fillTexts(document.documentElement.lang, "[data-text]");
  const canResume = cause === "crash" && !("review" in document.body.dataset);
  element("error").hidden = false;
  element("retry").hidden = canResume;
  element("retry").onclick = () => location.reload();
  if (canResume) offerResume();
  if (document.hasFocus()) element(canResume ? "resume" : "retry").focus();
  tellHost("error", { message: element("cause").textContent });
}

function offerResume() {
  element("resume").hidden = element("to-menu").hidden = false;
  element("resume").onclick = () => location.reload();
  element("to-menu").onclick = () => {
    try {
      sessionStorage.removeItem(`pinochle:tab:${query.get("id") ?? ""}`);
    } finally {
      // An invitation or a handed-over game in the address would lead straight back.
      query.delete("table");
      history.replaceState(null, "", `?${query}`);
      location.reload();
    }
  };
}

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

/** @param {Response} response */
function compile(response) {
  // Only the right type may be compiled as it arrives, and some hosts send another.
  return response.headers.get("content-type") === "application/wasm" && "compileStreaming" in WebAssembly
    ? WebAssembly.compileStreaming(response)
    : response.arrayBuffer().then((bytes) => WebAssembly.compile(bytes));
}

async function run() {
  const [page, module, catalogue] = await Promise.all([
    import(`${assets}page.js`),
    download(`${assets}page_bg.wasm`).then(compile),
    download(`${assets}locales/${language}.json`).then((file) => file.text()),
  ]);
  await page.default({ module_or_path: module });
  // A panic is a trap, and any other exception that passes through the wasm leaves it as unfit to go on.
  addEventListener("error", ({ error, filename }) => {
    if (error instanceof WebAssembly.RuntimeError || filename.startsWith(`${assets}page`)) showError("crash");
  });
  page.start({
    assets,
    language,
    catalogue,
    pressed,
    /** @param {string} address @param {(text?: string) => void} then */
    download(address, then) {
      const text = download(address).then((response) => response.text());
      // Outside the promise, a fault in the wasm is an error event like any other.
      text.catch(() => undefined).then((text) => queueMicrotask(() => then(text)));
    },
    /** @param {() => void} then */
    async checkForUpdate(then) {
      // Each release has a folder of its own. The service worker leaves a HEAD request to the network.
      const found = await fetch(`${assets}icon.svg`, { method: "HEAD", cache: "no-store" }).catch(() => {});
      if (found?.status === 404) then();
    },
    /** @param {() => void} then */
    async persist(then) {
      if (await navigator.storage?.persist?.().catch(() => false)) then();
    },
    /** @param {string} text @param {(done: boolean) => void} then */
    async copy(text, then) {
      try {
        await navigator.clipboard.writeText(text);
        then(true);
      } catch {
        then(false);
      }
    },
  });
  // Saving the game for use offline waits until the first hand's own files are in.
  if (parent === window && origin !== "null")
    setTimeout(() => navigator.serviceWorker?.register("sw.js").catch(() => {}), 1000);
}

function keepPresses() {
  document.querySelector(".play")?.setAttribute("data-action", "start");
  for (const button of document.querySelectorAll(".menu button")) {
    const press = () => {
      pressed = button.getAttribute("data-ui") ?? "";
      document.querySelector("[aria-busy]")?.removeAttribute("aria-busy");
      button.setAttribute("aria-busy", "true");
      button.removeAttribute("data-action");
    };
    // The wasm may replace the button between the press and the click.
    button.addEventListener("pointerdown", press);
    button.addEventListener("click", press);
  }
}

function begin() {
  const tags = Object.keys(TEXTS).sort();
  document.documentElement.lang = language;
  fillTexts(language, "[data-text]");
  fillTexts(tags[(tags.indexOf(language) + 1) % tags.length], "[data-text=language-name]");
  keepPresses();
  if (typeof WebAssembly !== "object") return showError("no-wasm");
  run().catch((error) => {
    console.warn("pinochle:", error);
    const isUnsupported =
      error instanceof WebAssembly.CompileError && !/magic|end of|length|past end/.test(error.message);
    if (error instanceof WebAssembly.RuntimeError) showError("crash");
    else if (isUnsupported) showError("no-wasm");
    else showError(origin === "null" && parent !== window ? "sandboxed" : "no-download");
  });
}

tellHost("loading");
if (document.readyState === "loading") addEventListener("DOMContentLoaded", begin);
else begin();
