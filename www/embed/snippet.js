// The code that a site owner copies.

/** @typedef {Record<string, string>} Settings The snippet's `data-…` attributes that are not at their defaults. */

/** @param {Record<string, string>} values */
function attributes(values) {
  const escape = (/** @type {string} */ text) => text.replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  return Object.entries(values)
    .map(([name, value]) => ` ${name}="${escape(value)}"`)
    .join("");
}

/**
 * @param {URL} site
 * @param {Settings} settings
 */
export function scriptSnippet(site, settings) {
  const data = Object.fromEntries(Object.entries(settings).map(([name, value]) => [`data-${name}`, value]));
  // This holds the table's place until the script arrives.
  if (settings.height) data.style = `display:block;height:${settings.height}px`;
  const src = new URL("game.js", site).href;
  return `<script async${attributes({ src })}></script>\n<ins class="pinochle"${attributes(data)}></ins>`;
}

/**
 * @param {URL} site
 * @param {Settings} settings
 * @param {string} title
 */
export function iframeSnippet(site, { width = "100%", height = "600", ...settings }, title) {
  const page = new URL("index.html", site);
  page.search = String(new URLSearchParams(settings));
  const rest = { style: "border:0;max-width:100%", loading: "lazy", allow: "fullscreen; clipboard-write" };
  return `<iframe${attributes({ src: page.href, title, width, height, ...rest })}></iframe>`;
}
