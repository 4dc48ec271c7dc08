// The "Put this game on your site" page: choices in, a live table and a snippet out.

import en from "./en.js";
import ru from "./ru.js";
import { iframeSnippet, scriptSnippet } from "./snippet.js";

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const choices = /** @type {HTMLFormElement} */ (byId("choices"));
const result = /** @type {HTMLFormElement} */ (byId("result"));
const site = new URL(".", location.href);
const isRussian = /^ru/i.test(new URLSearchParams(location.search).get("language") || navigator.language);
const text = isRussian ? ru : en;

function translate() {
  const [language, other] = isRussian ? ["ru", "en"] : ["en", "ru"];
  document.documentElement.lang = language;
  document.title = `${text.title} · ${text.game}`;
  for (const element of document.querySelectorAll("[data-text]")) {
    element.textContent = text[/** @type {keyof typeof en} */ (element.getAttribute("data-text"))];
  }
  byId("home").setAttribute("href", `./?language=${language}`);
  Object.assign(byId("other-language"), { href: `?language=${other}`, lang: other });
}

/** @returns {import("./snippet.js").Settings} */
function chosenSettings() {
  const { size, width, height, ...settings } = Object.fromEntries(new FormData(choices));
  const chosen = Object.entries(size ? { ...settings, width, height } : settings);
  return Object.fromEntries(
    chosen.filter(([, value]) => value).map(([name, value]) => [name, String(value)]),
  );
}

function keepSizeInRange() {
  const [width, height] = byId("pixels").querySelectorAll("input");
  // A narrow table needs more height.
  height.min = Number(width.value || width.defaultValue) < 568 ? "480" : "320";
  for (const input of [width, height]) {
    const wanted = Math.round(Number(input.value || input.defaultValue));
    input.value = String(Math.min(Math.max(wanted, Number(input.min)), Number(input.max)));
  }
}

function showCode() {
  const isScript = new FormData(result).get("form") === "script";
  byId("code").textContent = (isScript ? scriptSnippet : iframeSnippet)(site, chosenSettings(), text.game);
  byId("about-form").textContent = isScript ? text.aboutScript : text.aboutIframe;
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

function showChoices() {
  keepSizeInRange();
  const settings = chosenSettings();
  byId("pixels").hidden = !settings.width;
  showCode();
  fitPreview();
  preview?.destroy();
  const table = document.createElement("div");
  byId("table").replaceChildren(table);
  preview = Pinochle.mount(table, {
    language: document.documentElement.lang,
    ...settings,
    // A game saved under other choices would hide these.
    id: `preview ${settings.rules ?? "basic"} ${settings.level ?? "normal"}`,
  });
}

async function copy() {
  try {
    await navigator.clipboard.writeText(byId("code").textContent ?? "");
    byId("copied").textContent = text.copied;
  } catch {
    getSelection()?.selectAllChildren(byId("code"));
    byId("copied").textContent = text.copyByHand;
  }
}

translate();
byId("local").hidden = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);
showChoices();
choices.addEventListener("change", showChoices);
result.addEventListener("change", showCode);
byId("copy").addEventListener("click", copy);
addEventListener("resize", fitPreview);
addEventListener("submit", (event) => event.preventDefault());
