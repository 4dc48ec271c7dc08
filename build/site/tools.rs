//! Finds Trunk and the tools that it runs, and says how to get those that are missing.

use std::{
    env,
    ffi::OsString,
    fs, io,
    path::{Path, PathBuf},
    process::Command,
};

use super::Result;

const WASM: &str = "wasm32-unknown-unknown";

/// What the outer Cargo sets for a native build, and `NO_COLOR=1`, which Trunk refuses.
const NOT_INHERITED: [&str; 8] = [
    "CARGO",
    "CARGO_BUILD_TARGET",
    "CARGO_BUILD_BUILD_DIR",
    "NO_COLOR",
    "RUSTC",
    "RUSTC_WORKSPACE_WRAPPER",
    "RUSTDOC",
    "RUSTFLAGS",
];

/// Safari 15 has faults in reference types and multiple results. wasm-bindgen uses them if the module
/// lists them among its features, as the standard library does until the list is stripped.
const FOR_SAFARI_15: [&str; 2] = ["-Ctarget-feature=-reference-types,-multivalue", "-Cstrip=symbols"];

/// wasm-opt sorts the functions by name, which puts like code together for gzip, and then drops the names.
const FOR_SIZE: [&str; 2] = ["-Clink-arg=--keep-section=name", "--cfg=sha2_backend_soft=\"compact\""];

pub struct Tools {
    package: PathBuf,
    search_path: Vec<PathBuf>,
}

impl Tools {
    /// Looks on PATH, then where `scripts/build` installs things.
    pub fn find(package: &Path) -> Result<Self> {
        let search_path = env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
        let mut tools = Self { package: package.into(), search_path };
        let cached = |folder: &str| cache().join(folder).join("bin");
        if !tools.has_wasm_target() {
            tools.search_path.insert(0, cached("conda"));
        }
        if !tools.has_wasm_bindgen()? {
            tools.search_path.insert(0, cached("wasm-bindgen"));
        }
        tools.search_path.extend(["trunk", "binaryen", "conda"].map(cached));

        let mut missing = Vec::new();
        if !tools.has_wasm_target() {
            missing.push(format!("Rust's WebAssembly target: rustup target add {WASM}"));
        }
        if tools.output_of("trunk", &["--version"]).is_none() {
            missing.push("Trunk: cargo install trunk --locked".into());
        }
        if missing.is_empty() {
            return Ok(tools);
        }
        missing.extend(tools.missing_downloads()?);
        Err(tools.advice("The site cannot be built, since tools are missing.", &missing))
    }

    /// Has Trunk build one page into `stage`.
    pub fn trunk(&self, page: &str, target: &Path, stage: &Path) -> Result<()> {
        fs::create_dir_all(stage)?;
        let status = self
            .command("trunk")?
            .args(["build", page, "--release", "--locked", "--skip-version-check"])
            .arg("--dist")
            .arg(stage)
            .env("CARGO_TARGET_DIR", target)
            .env("CARGO_ENCODED_RUSTFLAGS", self.rust_flags())
            // Cargo reads a build script's standard output as commands.
            .stdout(io::stderr())
            .status()?;
        match self.missing_downloads()? {
            _ if status.success() => Ok(()),
            missing if missing.is_empty() => {
                Err(format!("Trunk could not build {page}; its output says why.").into())
            }
            missing => {
                Err(self.advice("Trunk failed, perhaps because it could not download a tool.", &missing))
            }
        }
    }

    /// Panic messages name source files. These flags also keep the builder's home folder out of them.
    fn rust_flags(&self) -> String {
        let cargo_home = env::var_os("CARGO_HOME").map_or_else(|| home().join(".cargo"), PathBuf::from);
        let registries =
            fs::read_dir(cargo_home.join("registry").join("src")).into_iter().flatten().flatten();
        let mut folders = vec![cargo_home];
        folders.extend(self.output_of("rustc", &["--print", "sysroot"]).map(PathBuf::from));
        folders.extend(registries.map(|registry| registry.path()));
        // The last match counts, and a folder sorts before those inside it.
        folders.sort();
        let flags = folders.iter().map(|folder| format!("--remap-path-prefix={}=", folder.display()));
        flags
            .chain([FOR_SAFARI_15, FOR_SIZE].concat().into_iter().map(String::from))
            .collect::<Vec<_>>()
            .join("\x1f")
    }

    /// The tools that Trunk will try to download by itself.
    fn missing_downloads(&self) -> Result<Vec<String>> {
        let mut missing = Vec::new();
        if !self.has_wasm_bindgen()? {
            let version = self.wasm_bindgen_version()?;
            missing.push(format!("wasm-bindgen: cargo install wasm-bindgen-cli --version {version}"));
        }
        if self.output_of("wasm-opt", &["--version"]).is_none() {
            missing.push("wasm-opt: install Binaryen 116 or later, with Homebrew or from conda-forge".into());
        }
        Ok(missing)
    }

    fn advice(&self, problem: &str, missing: &[String]) -> super::Error {
        let list: String = missing.iter().map(|line| format!("  {line}\n")).collect();
        let script = self.package.join("scripts").join("build");
        format!(
            "{problem}\n{list}To install them all at once: bash {} --tools\n\
             To build the program without the site, set PINOCHLE_SITE=none.",
            script.display()
        )
        .into()
    }

    fn has_wasm_target(&self) -> bool {
        let library = self.output_of("rustc", &["--print", "target-libdir", "--target", WASM]);
        library.is_some_and(|folder| Path::new(&folder).is_dir())
    }

    fn has_wasm_bindgen(&self) -> Result<bool> {
        let wanted = self.wasm_bindgen_version()?;
        Ok(self
            .output_of("wasm-bindgen", &["--version"])
            .is_some_and(|found| found.split(' ').nth(1) == Some(wanted.as_str())))
    }

    fn wasm_bindgen_version(&self) -> Result<String> {
        let lock = fs::read_to_string(self.package.join("Cargo.lock"))?;
        let line = lock.lines().skip_while(|line| *line != r#"name = "wasm-bindgen""#).nth(1);
        Ok(line.and_then(|line| line.split('"').nth(1)).ok_or("Cargo.lock has no wasm-bindgen")?.into())
    }

    /// What a program prints, if it runs.
    fn output_of(&self, program: &str, arguments: &[&str]) -> Option<String> {
        let output = self.command(program).ok()?.args(arguments).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().into())
    }

    fn command(&self, program: &str) -> Result<Command> {
        let mut command = Command::new(program);
        command.current_dir(&self.package).env("PATH", env::join_paths(&self.search_path)?);
        for name in NOT_INHERITED {
            command.env_remove(name);
        }
        Ok(command)
    }
}

fn home() -> PathBuf {
    env::home_dir().unwrap_or_default()
}

/// Where scripts/lib/tools.sh installs.
fn cache() -> PathBuf {
    let setting = |name| env::var_os(name).filter(|value: &OsString| !value.is_empty()).map(PathBuf::from);
    setting("PINOCHLE_CACHE").unwrap_or_else(|| {
        setting("XDG_CACHE_HOME").unwrap_or_else(|| home().join(".cache")).join("pinochle")
    })
}
