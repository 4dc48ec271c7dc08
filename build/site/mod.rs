//! The one way in which the site is built: Trunk compiles each page, and `release` finishes the files.

pub mod files;
mod minify;
mod release;
mod tools;

use std::{fs, path::Path};

pub type Error = Box<dyn std::error::Error>;
pub type Result<T> = std::result::Result<T, Error>;

/// Builds the site of the package in `package` into `output`, with `target` as Cargo's target folder.
pub fn build(package: &Path, target: &Path, output: &Path) -> Result<()> {
    let tools = tools::Tools::find(package)?;
    let mut site = files::Files::new();
    for page in pages(package)? {
        let stage = target.join("trunk").join(&page);
        tools.trunk(&page, target, &stage)?;
        site.append(&mut files::read(&stage)?);
    }
    files::write(output, &release::finish(site)?)
}

/// The pages that Trunk builds: the HTML files at the top of the package.
pub fn pages(package: &Path) -> Result<Vec<String>> {
    let mut pages = Vec::new();
    for entry in fs::read_dir(package)? {
        pages.extend(entry?.file_name().into_string().ok().filter(|name| name.ends_with(".html")));
    }
    pages.sort();
    Ok(pages)
}
