//! Builds the site into the folder named, by the same code as the package's build script.

#[path = "../site/mod.rs"]
mod site;

use std::{env, path::PathBuf, process::ExitCode};

fn main() -> ExitCode {
    let Some(output) = env::args_os().nth(1).map(PathBuf::from) else {
        eprintln!("usage: build-site FOLDER (in the package's folder)");
        return ExitCode::from(2);
    };
    let built = env::current_dir().map_err(site::Error::from).and_then(|package| {
        let target = package.join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()));
        site::build(&package, &target, &output)
    });
    if let Err(why) = &built {
        eprintln!("error: {why}");
    }
    ExitCode::from(u8::from(built.is_err()))
}
