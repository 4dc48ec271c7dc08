// The rules, the bots and the coach for other programs. The reference is docs/engine.md.
// The build writes the two files in engine/.

import initialise from "./engine/bindings.js";
import base64 from "./engine/wasm.js";

await initialise({ module_or_path: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) });

export { Game, decide, meld, review } from "./engine/bindings.js";
