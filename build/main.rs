//! Compiles the catalogues, and puts the site inside a release build of the program. See docs/building.md.

#[cfg(any(feature = "page", feature = "coach"))]
mod locales;
#[cfg(feature = "program")]
mod site;

use std::{env, error::Error, path::PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=build");
    if let Err(error) = run() {
        for line in error.to_string().lines() {
            println!("cargo::error={line}");
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    #[allow(unused_variables, reason = "the library alone generates nothing")]
    let out = PathBuf::from(env::var("OUT_DIR")?);
    #[cfg(any(feature = "page", feature = "coach"))]
    locales::generate(&out)?;
    #[cfg(feature = "program")]
    embed_site(&out)?;
    #[cfg(feature = "program")]
    list_bot_names(&out)?;
    Ok(())
}

/// The server numbers a person who takes a bot's name, so it needs every language's.
#[cfg(feature = "program")]
fn list_bot_names(out: &std::path::Path) -> site::Result<()> {
    println!("cargo::rerun-if-changed=www/locales");
    let mut names = Vec::new();
    for (_, path) in site::files::list("www/locales".as_ref())? {
        let catalogue: serde_json::Value = serde_json::from_slice(&std::fs::read(path)?)?;
        let bots = catalogue["bot"].as_object().into_iter().flat_map(|bots| bots.values());
        names.extend(bots.filter_map(|name| name.as_str().map(String::from)));
    }
    Ok(std::fs::write(out.join("bot_names.rs"), format!("&{names:?}"))?)
}

#[cfg(feature = "program")]
fn embed_site(out: &std::path::Path) -> site::Result<()> {
    let mut list = String::new();
    if let Some(folder) = site_folder()? {
        for (name, path) in site::files::list(&folder)? {
            list += &format!("({name:?}, include_bytes!({path:?})),\n");
        }
    }
    Ok(std::fs::write(out.join("site.rs"), format!("&[{list}]"))?)
}

/// The folder to embed, built first if need be. Tests, lints and the wasm itself do without.
#[cfg(feature = "program")]
fn site_folder() -> site::Result<Option<PathBuf>> {
    let is_program = env::var("CARGO_CFG_TARGET_ARCH")? != "wasm32" && env::var_os("CLIPPY_ARGS").is_none();
    if !is_program || env::var("PROFILE")? != "release" {
        return Ok(None);
    }
    let package = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?);
    println!("cargo::rerun-if-env-changed=PINOCHLE_SITE");
    match env::var_os("PINOCHLE_SITE") {
        Some(choice) if choice == "none" => Ok(None),
        Some(folder) => {
            let folder = package.join(folder);
            println!("cargo::rerun-if-changed={}", folder.display());
            if !folder.join("index.html").is_file() {
                return Err(
                    format!("PINOCHLE_SITE names {}, which has no index.html", folder.display()).into()
                );
            }
            Ok(Some(folder))
        }
        None => {
            for source in ["src", "www", "index.html", "Cargo.lock", "Cargo.toml", "Trunk.toml"] {
                println!("cargo::rerun-if-changed={source}");
            }
            // Cargo holds the lock on its own target folder, and a package's source must stay untouched.
            let out = PathBuf::from(env::var("OUT_DIR")?);
            site::build(&package, &out.join("target"), &out.join("site"))?;
            Ok(Some(out.join("site")))
        }
    }
}
