// Loads the page's wasm, keeps the static menu useful meanwhile, and says so if the game cannot run.

const assets = new URL(".", import.meta.url).href;
const query = new URLSearchParams(location.search);
const language = guessLanguage();
/** The command of the last button pressed before the wasm arrived. */
let pressed = "";

/** The wasm has the last word; a right guess saves it a download. */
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
  return tags.map((tag) => /^\s*(en|ru)(?![a-z])/i.exec(tag ?? "")?.[1]?.toLowerCase()).find(Boolean) ?? "en";
}

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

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

function translate() {
  const russian = document.documentElement.lang === "ru";
  for (const element of document.querySelectorAll("[data-ru]")) {
    if (russian) element.textContent = element.getAttribute("data-ru");
  }
}

/** @param {"no-wasm" | "no-download" | "crash"} trouble */
function show(trouble) {
  if (!byId("trouble").hidden) return;
  document.querySelector(".app")?.remove();
  translate();
  const crashed = trouble === "crash";
  byId("trouble").hidden = byId(trouble).hidden = false;
  byId("retry").hidden = crashed;
  byId("resume").hidden = byId("to-menu").hidden = !crashed;
  byId("retry").onclick = byId("resume").onclick = () => location.reload();
  byId("to-menu").onclick = () => {
    try {
      sessionStorage.removeItem(`pinochle:tab:${query.get("id") ?? ""}`);
    } finally {
      // An invitation or a handed-over game in the address would lead straight back.
      query.delete("table");
      history.replaceState(null, "", `?${query}`);
      location.reload();
    }
  };
  if (document.hasFocus()) byId(crashed ? "resume" : "retry").focus();
  tellHost("error", { message: byId(trouble).textContent?.trim() });
}

/** @param {string} address */
async function get(address) {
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
  const [page, module, messages] = await Promise.all([
    import(`${assets}page.js`),
    get(`${assets}page_bg.wasm`).then(compile),
    get(`${assets}messages/${language}.json`).then((response) => response.text()),
  ]);
  const first = await page.default({ module_or_path: module });
  // The menu works without the second part. Under `trunk serve` the wasm is not split.
  const game = first.run_game
    ? first
    : get(`${assets}game_bg.wasm`)
        .then(compile)
        .then(async (module) => (await WebAssembly.instantiate(module, { "": first })).exports);
  // A panic is a trap, and any other exception that passes through the wasm leaves it as unfit to go on.
  addEventListener("error", ({ error, filename }) => {
    if (error instanceof WebAssembly.RuntimeError || filename.startsWith(`${assets}page`)) show("crash");
  });
  page.start({
    assets,
    messages,
    pressed,
    startCoach: () => new Worker(`${assets}coach/worker.js`, { type: "module" }),
    /** @param {string} address @param {(text?: string) => void} then */
    download(address, then) {
      const text = get(address).then((response) => response.text());
      // Outside the promise, a fault in the wasm is an error event like any other.
      text.catch(() => undefined).then((text) => queueMicrotask(() => then(text)));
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
  page.add_game(await game);
  // Saving the game for use offline waits until the first hand's own files are in.
  if (parent === window) setTimeout(() => navigator.serviceWorker?.register("sw.js").catch(() => {}), 1000);
}

function begin() {
  document.documentElement.lang = language;
  translate();
  document.title = document.querySelector("h1")?.textContent ?? document.title;
  byId("play").dataset.action = "start";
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
  if (typeof WebAssembly !== "object") return show("no-wasm");
  run().catch((error) => {
    console.warn("pinochle:", error);
    const unsupported =
      error instanceof WebAssembly.CompileError && !/magic|end of|length|past end/.test(error.message);
    show(error instanceof WebAssembly.RuntimeError ? "crash" : unsupported ? "no-wasm" : "no-download");
  });
}

tellHost("loading");
if (document.readyState === "loading") addEventListener("DOMContentLoaded", begin);
else begin();
