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
 * @param {URL} page
 * @param {Settings} settings
 * @param {string} title
 */
export function iframeSnippet(page, { width = "100%", height = "600", logo, ...settings }, title) {
  // Servers refuse a long query, and a logo can be long.
  const src = `${page}?${new URLSearchParams(settings)}${logo ? `#logo=${encodeURIComponent(logo)}` : ""}`;
  // In a window under 600 pixels wide, this is the 480 pixels that an upright table needs; else it is 0.
  const minHeight = Number(height) < 480 ? ";min-height:clamp(0px,(600px - 100vw)*480,480px)" : "";
  const style = `border:0;max-width:100%${minHeight}`;
  const rest = { style, loading: "lazy", allow: "fullscreen; clipboard-write" };
  return `<iframe${attributes({ src, title, width, height, ...rest })}></iframe>`;
}
