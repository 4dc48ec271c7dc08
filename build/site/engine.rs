//! The two modules that `www/engine.js` imports.

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{Result, files::Files};

/// Where wasm-bindgen looks for the wasm by default. A bundler would look for that file too.
const DEFAULT_ADDRESS: &str = "new URL('engine_bg.wasm', import.meta.url)";

/// The wasm becomes a module as well, so that Node, browsers and bundlers all load it in the same way.
pub fn modules(mut compiled: Files) -> Result<Files> {
    let mut take = |name: &str| compiled.remove(name).ok_or(format!("Trunk wrote no {name}"));
    let bindings = String::from_utf8(take("engine.js")?)?.replace(DEFAULT_ADDRESS, "undefined");
    let wasm = format!("export default \"{}\";\n", STANDARD.encode(take("engine_bg.wasm")?));
    Ok(Files::from([("engine/bindings.js".into(), bindings.into()), ("engine/wasm.js".into(), wasm.into())]))
}
