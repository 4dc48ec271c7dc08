// The coach's worker. It posts "ready", then answers JSON text with JSON text.

import { getText, loadCoach } from "./load.js";

const ready = Promise.all([loadCoach(), getText("en.json"), getText("ru.json")]).then(
  ([{ Coach }, ...messages]) => {
    const coach = new Coach(messages);
    postMessage("ready");
    return coach;
  },
);

/** Thrown outside a promise, a fault reaches the page as an `error` event. @param {unknown} error */
function report(error) {
  setTimeout(() => {
    throw error;
  });
}

ready.catch(report);
addEventListener("message", ({ data }) => {
  ready.then((coach) => postMessage(coach.answer(String(data)))).catch(report);
});
