// The "Put this game on your site" page: choices in, a live table and a snippet out.

import { isValid, setUpLook } from "./look.js";
import { iframeSnippet, scriptSnippet } from "./snippet.js";

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const choices = /** @type {HTMLFormElement} */ (byId("choices"));
const result = /** @type {HTMLFormElement} */ (byId("result"));
const site = new URL(".", location.href);
const TEXTS = /** @type {Record<string, Record<string, string>>} */ ({/* texts: embed. */});
/** The code leaves these out. */
const DEFAULTS = new Set(["rules=basic", "level=normal", "theme=green"]);
const language = pageLanguage();
const text = { ...TEXTS[language] };
/** Keeps apart the saves of two plain frames on one site. */
let frameId = "";

function pageLanguage() {
  const given = new URLSearchParams(location.search).get("language") ?? "";
  const wanted = [given, navigator.language].flatMap((tag) => [tag, tag.split(/[-_]/)[0]]);
  const known = Object.keys(TEXTS);
  const tags = wanted.map((tag) => known.find((other) => other.toLowerCase() === tag.toLowerCase()));
  return tags.find(Boolean) ?? "en";
}

/**
 * @param {string} tag
 * @param {object} properties
 */
const create = (tag, properties) => Object.assign(document.createElement(tag), properties);

function translate() {
  document.documentElement.lang = language;
  document.title = `${text.title} · ${text.game}`;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = text[element.getAttribute("data-text") ?? ""];
  }
  byId("home").setAttribute("href", `./?language=${language}`);
  for (const [tag, texts] of Object.entries(TEXTS)) {
    const name = { lang: tag, textContent: texts["language-name"] };
    const label = document.createElement("label");
    label.append(create("input", { type: "radio", name: "language", value: tag }), create("span", name));
    byId("languages").append(label);
    if (tag !== language) byId("other-languages").append(create("a", { href: `?language=${tag}`, ...name }));
  }
}

/** @returns {import("./snippet.js").Settings} */
function chosenSettings() {
  const { size, width, height, ...settings } = Object.fromEntries(new FormData(choices));
  const chosen = Object.entries(size ? { ...settings, width, height } : settings);
  return Object.fromEntries(
    chosen
      .map(([name, value]) => [name, String(value).trim()])
      .filter(([name, value]) => value && isValid(name)),
  );
}

/** A narrow table needs more height. */
function setMinimumHeight() {
  const [width, height] = byId("pixels").querySelectorAll("input");
  height.min = Number(width.value || width.defaultValue) < 568 ? "480" : "320";
}

function keepSizeInRange() {
  setMinimumHeight();
  for (const input of byId("pixels").querySelectorAll("input")) {
    const wanted = Math.round(Number(input.value || input.defaultValue));
    const allowed = String(Math.min(Math.max(wanted, Number(input.min)), Number(input.max)));
    // Assigning the same value would still move the caret.
    if (input.value !== allowed) input.value = allowed;
  }
}

function showCode() {
  const isScript = new FormData(result).get("form") === "script";
  const chosen = Object.entries(chosenSettings());
  const settings = Object.fromEntries(chosen.filter((entry) => !DEFAULTS.has(entry.join("="))));
  // A host that took ".html" off this page's address would redirect index.html too, and may drop its query.
  const page = location.pathname.endsWith(".html") ? new URL("index.html", site) : site;
  byId("code").textContent = isScript
    ? scriptSnippet(site, settings)
    : iframeSnippet(page, { ...settings, id: frameId }, text.game);
  byId("about-form").textContent = isScript ? text["about-script"] : text["about-iframe"];
  byId("policy").textContent = `${isScript ? `script-src ${site.origin};\n` : ""}frame-src ${site.origin};`;
  byId("copied").textContent = "";
}

/** Shrinks a table that is wider than the preview, so that it keeps its true shape. */
function fitPreview() {
  const { width, height } = chosenSettings();
  const stage = byId("stage");
  const scale = width ? Math.min(1, stage.clientWidth / Number(width)) : 1;
  stage.style.height = height ? `${Number(height) * scale}px` : "";
  Object.assign(byId("table").style, {
    width: width ? `${width}px` : "",
    height: height ? `${height}px` : "",
    transform: scale < 1 ? `scale(${scale})` : "",
  });
  byId("scale").textContent = width ? `${width} × ${height} · ${Math.round(scale * 100)}%` : "";
}

/** @type {Pinochle.Table | undefined} */
let preview;
let shownSettings = "";

function showChoices() {
  keepSizeInRange();
  const settings = chosenSettings();
  // Leaving a field repeats its last input. The code must not change under a click on "Copy".
  if (JSON.stringify(settings) === shownSettings) return;
  shownSettings = JSON.stringify(settings);
  byId("pixels").hidden = !settings.width;
  frameId = crypto.getRandomValues(new Uint32Array(1))[0].toString(36);
  showCode();
  fitPreview();
  preview?.destroy();
  const table = document.createElement("div");
  byId("table").replaceChildren(table);
  // Defaults are given too, or what the visitor once chose in the game would replace them.
  preview = Pinochle.mount(table, {
    language,
    ...settings,
    // A game saved under other choices would hide these.
    id: `pinochle-preview ${settings.rules} ${settings.level}`,
  });
}

async function copy() {
  try {
    await navigator.clipboard.writeText(byId("code").textContent ?? "");
    byId("copied").textContent = text.copied;
  } catch {
    getSelection()?.selectAllChildren(byId("code"));
    byId("copied").textContent = text["copy-by-hand"];
  }
}

translate();
byId("local").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
setUpLook(text, showChoices);
showChoices();
choices.addEventListener("change", showChoices);
// A size is applied as it is typed, but corrected only when the field is left.
byId("pixels").addEventListener("input", () => {
  setMinimumHeight();
  if (!byId("pixels").querySelector(":invalid")) showChoices();
});
result.addEventListener("change", showCode);
byId("copy").addEventListener("click", copy);
addEventListener("resize", fitPreview);
addEventListener("submit", (event) => event.preventDefault());
