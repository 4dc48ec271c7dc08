//! The one way in which the site is built: Trunk compiles the wasm, and `release` finishes the files.

mod css;
mod engine;
pub mod files;
mod imports;
mod minify;
mod release;
#[cfg(test)]
mod tests;
mod texts;
mod tools;

use std::path::Path;

pub type Error = Box<dyn std::error::Error>;
pub type Result<T> = std::result::Result<T, Error>;

/// Builds the site of the package in `package` into `output`, with `target` as Cargo's target folder.
pub fn build(package: &Path, target: &Path, output: &Path) -> Result<()> {
    let tools = tools::Tools::find(package)?;
    let compile = |html: &str, stage: &str| -> Result<files::Files> {
        let stage = target.join("trunk").join(stage);
        tools.trunk(html, target, &stage)?;
        Ok(files::read(&stage)?)
    };
    let mut site = release::finish(compile("index.html", "site")?)?;
    site.extend(engine::modules(compile("build/engine.html", "engine")?)?);
    files::write(output, &site)
}
