// Loads the review page's wasm and words, and says so if they cannot be had.

import { getText, loadCoach } from "./load.js";

const tags = [new URLSearchParams(location.search).get("language"), navigator.language];
const language = tags.map((tag) => /^(en|ru)\b/i.exec(tag ?? "")?.[1]?.toLowerCase()).find(Boolean) ?? "en";
document.documentElement.lang = language;

/** @param {unknown} error */
function giveUp(error) {
  console.warn("pinochle:", error);
  document.querySelector(".app")?.remove();
  document.getElementById("trouble")?.removeAttribute("hidden");
  document.getElementById("retry")?.addEventListener("click", () => location.reload());
}

async function run() {
  const [coach, table, own] = await Promise.all([
    loadCoach(),
    getText(`../messages/${language}.json`).then(JSON.parse),
    getText(`${language}.json`).then(JSON.parse),
  ]);
  addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && giveUp(error));
  coach.startReview({
    messages: JSON.stringify({ ...table, ...own }),
    startWorker: () => new Worker(new URL("worker.js", import.meta.url), { type: "module" }),
    /** @param {string} text @param {(done: boolean) => void} then */
    copy: (text, then) =>
      navigator.clipboard?.writeText(text).then(
        () => then(true),
        () => then(false),
      ),
    /** @param {string} selector */
    reveal: (selector) => document.querySelector(selector)?.scrollIntoView({ block: "nearest" }),
  });
}

for (const element of language === "ru" ? document.querySelectorAll("[data-ru]") : []) {
  element.textContent = element.getAttribute("data-ru");
}
run().catch(giveUp);
