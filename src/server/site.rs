//! The static site: inside a release build of the program, and read from a folder by any other.

mod file;
#[cfg(test)]
mod tests;

use std::{borrow::Cow, collections::HashMap, env, fs, io, path::Path, sync::Arc, thread};

use axum::{
    Router,
    extract::State,
    http::{HeaderMap, StatusCode, Uri, header},
    response::{IntoResponse, Response},
    routing::get,
};

use file::{Encoding, File};

/// Names and contents, listed by the build script.
static EMBEDDED: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/site.rs"));

const NO_SITE: &str = "This build of pinochle has no site inside it. Run scripts/play, or run \
    scripts/build --site and start the server again with PINOCHLE_SITE naming the dist folder.\n";

type Site = HashMap<String, Arc<File>>;

/// Answers every request that no other route takes.
pub fn router() -> Router {
    let mut site = Site::new();
    for &(name, content) in EMBEDDED {
        site.insert(name.into(), Arc::new(File::new(name, Cow::Borrowed(content))));
    }
    if !site.is_empty() {
        // Brotli takes about a second, which the first visitor should not wait for. If the thread
        // cannot start, each file is compressed when it is first requested.
        let files: Vec<_> = site.values().cloned().collect();
        let compress = move || files.iter().for_each(|file| drop(file.encoded(Encoding::Brotli)));
        thread::Builder::new().spawn(compress).ok();
    } else if let Some(folder) = env::var_os("PINOCHLE_SITE").filter(|folder| folder != "none")
        && let Err(why) = read_folder(Path::new(&folder), "", &mut site)
    {
        tracing::warn!("PINOCHLE_SITE names {}, which cannot be read: {why}", folder.display());
    }
    router_of(site)
}

fn router_of(site: Site) -> Router {
    Router::new().fallback_service(get(answer).with_state(Arc::new(site)))
}

fn read_folder(folder: &Path, prefix: &str, site: &mut Site) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.path().is_dir() {
            read_folder(&entry.path(), &format!("{name}/"), site)?;
        } else {
            let file = File::new(&name, Cow::Owned(fs::read(entry.path())?));
            site.insert(name, Arc::new(file));
        }
    }
    Ok(())
}

async fn answer(State(site): State<Arc<Site>>, uri: Uri, request: HeaderMap) -> Response {
    let name = match uri.path().strip_prefix('/').unwrap_or_default() {
        "" => "index.html",
        name => name,
    };
    let Some(file) = site.get(name).cloned() else {
        let problem = match site.is_empty() && name == "index.html" {
            true => (StatusCode::SERVICE_UNAVAILABLE, NO_SITE),
            false => (StatusCode::NOT_FOUND, "There is no such page.\n"),
        };
        return ([(header::CACHE_CONTROL, "no-store")], problem).into_response();
    };
    if name == "index.html"
        && uri.query().is_some_and(|query| query.split('&').any(|pair| pair.starts_with("table=")))
    {
        return file.as_invitation(&request);
    }
    // The first request for a file may compress it, which must not hold up the tables.
    let response = tokio::task::spawn_blocking(move || file.respond(&request)).await;
    response.unwrap_or_else(|_| StatusCode::INTERNAL_SERVER_ERROR.into_response())
}
