// Downloads for the review page and for the worker, which run the same wasm.

/** @param {string} name a file's address from this folder */
async function get(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name}: ${response.status}`);
  return response;
}

/** @param {string} name */
export const getText = (name) => get(name).then((response) => response.text());

/** The wasm's exports, ready to call. */
export async function loadCoach() {
  const [coach, bytes] = await Promise.all([
    import(new URL("coach.js", import.meta.url).href),
    get("coach_bg.wasm").then((response) => response.arrayBuffer()),
  ]);
  await coach.default({ module_or_path: bytes });
  return coach;
}
