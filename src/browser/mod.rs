//! All that touches the browser: the page's shell and the workers.

#[cfg(feature = "worker")]
mod bot_worker;
#[cfg(feature = "coach")]
pub mod coach_service;
#[cfg(feature = "page")]
mod page;
#[cfg(feature = "page")]
mod sounds;
#[cfg(all(test, feature = "coach"))]
mod tests;

#[cfg(feature = "worker")]
pub use bot_worker::{run as run_worker, run_two_handed as run_two_handed_worker};
#[cfg(feature = "page")]
pub use page::run as run_page;

/// Smaller than the standard allocator.
#[cfg(all(target_arch = "wasm32", any(feature = "page", feature = "worker")))]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// The coach's wasm has nothing to start: `worker.js` calls [`coach_service::CoachService`].
#[cfg(feature = "coach")]
pub fn run_coach() {}
