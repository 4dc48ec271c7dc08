//! Bundles and minifies the style sheets.

use std::{
    io,
    path::{Path, PathBuf},
};

use lightningcss::{
    bundler::{Bundler, ResolveResult, SourceProvider},
    stylesheet::{ParserOptions, PrinterOptions},
    targets::Browsers,
};

use super::{Result, files::Files};

/// The oldest browsers of docs/embedding.md.
fn browsers() -> Browsers {
    let version = |major: u32, minor: u32| Some(major << 16 | minor << 8);
    Browsers {
        chrome: version(99, 0),
        firefox: version(102, 0),
        safari: version(15, 4),
        ios_saf: version(15, 4),
        ..Browsers::default()
    }
}

/// Moves each imported sheet into the one that imports it, which saves the browser a round trip.
pub fn bundle(site: &mut Files) -> Result<()> {
    let (sources, mut imported) = (Sources(site.clone()), Vec::new());
    for (name, content) in site.iter_mut().filter(|(name, _)| name.ends_with(".css")) {
        let mut bundler = Bundler::new(&sources, None, ParserOptions::default());
        let sheet = bundler.bundle(Path::new(name)).map_err(|error| format!("{name}: {error}"))?;
        // `sheet.minify` is not called: it folds `translate` and `scale` into `transform`, after which
        // another rule can no longer override one of them alone.
        let options =
            PrinterOptions { minify: true, targets: browsers().into(), ..PrinterOptions::default() };
        *content = sheet.to_css(options)?.code.into();
        imported.extend(sheet.sources.iter().skip(1).cloned());
    }
    site.retain(|name, _| !imported.contains(name));
    Ok(())
}

struct Sources(Files);

impl SourceProvider for Sources {
    type Error = io::Error;

    fn read(&self, file: &Path) -> io::Result<&str> {
        let content = self.0.get(&*file.to_string_lossy());
        let content = content.ok_or_else(|| io::Error::other(format!("{} is missing", file.display())))?;
        str::from_utf8(content).map_err(io::Error::other)
    }

    fn resolve(&self, import: &str, from: &Path) -> io::Result<ResolveResult> {
        // The `url()`s of a sheet in another folder would point elsewhere once it is bundled.
        if import.contains('/') {
            return Err(io::Error::other(format!("{import} is not beside the sheet that imports it")));
        }
        let from = from.to_string_lossy();
        Ok(PathBuf::from(format!("{}{import}", from.trim_end_matches(|c| c != '/'))).into())
    }
}
