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
      for (const kind of ["tab", "club"])
        sessionStorage.removeItem(`pinochle:${kind}:${query.get("id") ?? ""}`);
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

/** Whether this visit starts with something that the solo build leaves out. The wasm asks if this is wrong. */
function needsFullBuild() {
  const isLink = ["table", "club", "projector"].some((name) => query.has(name));
  if ("review" in document.body.dataset || isLink || location.hash.startsWith("#player=")) return true;
  try {
    const kept = (/** @type {string} */ kind) =>
      sessionStorage.getItem(`pinochle:${kind}:${query.get("id") ?? ""}`);
    return Boolean(kept("club") ?? kept("tab")?.startsWith("online "));
  } catch {
    return false;
  }
}

/**
 * The full build has the clubs' messages and styles too.
 * @param {boolean} isFull @param {string} language
 * @returns {Promise<(boot: object) => void>} Starts it.
 */
async function load(isFull, language) {
  const [folder, name] = isFull ? [`${assets}full/`, "full"] : [assets, "page"];
  if (isFull)
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href: `${folder}all.css` }),
    );
  const [build, module, catalogue] = await Promise.all([
    import(`${folder}${name}.js`),
    download(`${folder}${name}_bg.wasm`).then(compile),
    download(`${folder}locales/${language}.json`).then((file) => file.text()),
  ]);
  await build.default({ module_or_path: module });
  return (boot) => build.start({ ...boot, language, catalogue });
}

/** @param {string} title */
async function notify(title) {
  if (window.Notification?.permission !== "granted") return;
  const options = { tag: "pinochle", icon: "icons/180.png", data: location.href };
  // A phone shows only a service worker's notifications.
  const worker = await navigator.serviceWorker?.getRegistration();
  if (worker?.active) await worker.showNotification(title, options);
  else new Notification(title, options).onclick = () => focus();
}

async function run() {
  const start = await load(needsFullBuild(), language);
  // A panic is a trap, and any other exception that passes through the wasm leaves it as unfit to go on.
  addEventListener("error", ({ error, filename }) => {
    const isOurs = ["page", "full/"].some((name) => filename.startsWith(assets + name));
    if (error instanceof WebAssembly.RuntimeError || isOurs) showError("crash");
  });
  /** @type {typeof start | undefined} */
  let startFull;
  const boot = {
    assets,
    pressed,
    isHandover: false,
    mayAskToNotify: parent === window && window.Notification?.permission === "default",
    /** @param {string} language @param {(isLoaded: boolean) => void} then */
    async loadFull(language, then) {
      startFull ??= await load(true, language).catch(() => undefined);
      queueMicrotask(() => then(startFull !== undefined));
    },
    /** @param {string} pressed */
    handOver(pressed) {
      queueMicrotask(() => startFull?.({ ...boot, pressed, isHandover: true }));
    },
    /**
     * @param {string} method @param {string} address @param {string | undefined} key
     * @param {string | undefined} body @param {(answer: [boolean, string]) => void} then
     */
    async request(method, address, key, body, then) {
      const [headers, stop] = [
        new Headers(key ? { authorization: `Bearer ${key}` } : {}),
        new AbortController(),
      ];
      const timer = setTimeout(() => stop.abort(), address.endsWith("/export") ? 120_000 : 6000);
      /** @type {[boolean, string]} */
      let answer = [false, ""];
      try {
        // A redirect would take the key elsewhere.
        const response = await fetch(address, {
          method,
          headers,
          body,
          signal: stop.signal,
          redirect: "error",
        });
        answer = [response.ok, await response.text()];
      } catch {
        // The wasm says that the server did not answer.
      }
      clearTimeout(timer);
      queueMicrotask(() => then(answer));
    },
    /** @param {string} text @param {string} url @param {(done: boolean) => void} otherwise */
    async share(text, url, otherwise) {
      try {
        await navigator.share({ text, url });
      } catch (error) {
        if (/** @type {Error} */ (error).name !== "AbortError") boot.copy(`${text} ${url}`.trim(), otherwise);
      }
    },
    askToNotify: () => void Notification.requestPermission(),
    /** @param {string} title */
    notify: (title) => void notify(title).catch(() => {}),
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
  };
  start(boot);
  // Saving the game for use offline waits until the first hand's own files are in.
  if (parent === window && origin !== "null") setTimeout(() => keepOffline().catch(() => {}), 1000);
}

async function keepOffline() {
  const { installing, active } = await navigator.serviceWorker.register("sw.js");
  (installing ?? active)?.postMessage(document.documentElement.lang);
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

/** How bright a colour looks, from 0 to 1, as WCAG reckons it. @param {number[]} colour */
function luminance(colour) {
  const [red, green, blue] = colour.map((part) =>
    part <= 10 ? part / 3294 : ((part + 14.025) / 269.025) ** 2.4,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

/**
 * The site's colour of that name, moved towards black or white until `isReadable`.
 * @param {string} name @param {0 | 255} towards @param {(luminance: number) => boolean} isReadable
 */
function siteColour(name, towards, isReadable) {
  const given = query.get(name)?.trim();
  const digits = given?.match(/^#?([\da-f]{3}|[\da-f]{6})$/i)?.[1];
  if (given && !digits)
    console.warn(`pinochle: ${name}="${given}" is ignored: it must be a colour such as #1d5486`);
  const pairs = (digits?.length === 3 ? digits.replace(/./g, "$&$&") : digits)?.match(/../g);
  let colour = pairs?.map((pair) => parseInt(pair, 16));
  while (colour && !isReadable(luminance(colour)))
    colour = colour.map((part) => part + (towards - part) / 50);
  return colour;
}

/** The limits keep pale text and the accent at 4.5 to 1 on the felt, and dark text so on the accent. */
function applySiteColours() {
  const felt = siteColour("felt", 0, (luminance) => luminance <= 0.085);
  const accent = siteColour("accent", 255, (luminance) => luminance >= 0.62);
  const colours = { "--felt": felt, "--felt-deep": felt?.map((part) => part / 2), "--accent": accent };
  for (const [name, colour] of Object.entries(colours)) {
    if (colour) document.body.style.setProperty(name, `rgb(${colour.map(Math.round)})`);
  }
}

/** Ends the deal, a flourish or a count at once. */
function skipMoments() {
  for (const animation of document.getAnimations()) {
    if (/** @type {CSSAnimation} */ (animation).animationName?.startsWith("moment")) animation.finish();
  }
}

function begin() {
  applySiteColours();
  // On release, so that nothing moves between a press and its click. Capturing runs it before the game's own answer.
  for (const type of ["click", "keydown"]) addEventListener(type, skipMoments, true);
  document.documentElement.lang = language;
  fillTexts(language, "[data-text]");
  const title = query.get("title")?.trim();
  // The wasm will write the site's own title, and the usual one must not show first.
  if (title) document.querySelector(".banner h1")?.replaceChildren();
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
