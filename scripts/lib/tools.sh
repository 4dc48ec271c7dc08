# Finds the tools that the scripts need, and installs those that are missing. See docs/building.md.
# shellcheck shell=bash

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."

# build/site/tools.rs looks in the same folders.
cache=${PINOCHLE_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/pinochle}
# The oldest Rust for which conda-forge has the wasm library.
conda_rust=1.96.0
wasm_target=wasm32-unknown-unknown
target_dir=${CARGO_TARGET_DIR:-$PWD/target}
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

say() { printf '==> %s\n' "$*" >&2; }
have() { command -v "$1" >/dev/null; }

fail() {
  printf 'error: %s\n' "$1" >&2
  shift
  [ $# = 0 ] || printf '  %s\n' "$@" >&2
  exit 1
}

# Puts a folder of the cache first on PATH, if it holds the program.
use_cached() {
  [ -x "$cache/$1/bin/$2" ] && PATH=$cache/$1/bin:$PATH
}

# conda_install FOLDER PACKAGE...
conda_install() {
  local folder=$cache/$1 conda
  shift
  for conda in micromamba mamba conda; do
    have $conda || continue
    say "Installing $* from conda-forge into $folder"
    $conda create --yes --quiet --prefix "$folder" --override-channels --channel conda-forge "$@" >&2 && return
    # Half an installation would pass for a whole one next time.
    rm -rf "$folder"
  done
  return 1
}

# cargo_install FOLDER ARGUMENT...
cargo_install() {
  local folder=$cache/$1
  shift
  say "Building $1 into $folder; this takes a few minutes, once"
  CARGO_PROFILE_RELEASE_OPT_LEVEL=1 CARGO_PROFILE_RELEASE_LTO=off cargo install --force --root "$folder" "$@" &&
    PATH=$folder/bin:$PATH
}

apt_install() {
  have apt-get || return 1
  local as_root=(env DEBIAN_FRONTEND=noninteractive)
  if [ "$(id -u)" != 0 ]; then
    have sudo || return 1
    as_root=(sudo "${as_root[@]}")
  fi
  say "Installing $* with apt-get"
  [ -n "${apt_updated:-}" ] || "${as_root[@]}" apt-get update -qq >&2 || true
  apt_updated=1
  "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "$@" >&2
}

rust_is_new_enough() {
  local wanted found
  wanted=$(sed -n 's/^rust-version = "1\.\([0-9]*\).*/\1/p' Cargo.toml)
  have cargo && found=$(rustc --version 2>/dev/null | cut -d. -f2) && [ "$found" -ge "$wanted" ]
}

rust_is_ready() {
  rust_is_new_enough && [ -d "$(rustc --print target-libdir --target $wasm_target)" ]
}

need_rust() {
  have cc || apt_install build-essential ||
    fail "Rust needs a C compiler, and there is none." "Install build-essential, or run xcode-select --install on macOS."
  rust_is_ready && return
  use_cached conda rustc && rust_is_ready && return
  if have rustup && rust_is_new_enough; then
    say "Adding Rust's WebAssembly target with rustup"
    rustup target add $wasm_target && rust_is_ready && return
    say "rustup could not add it"
  fi
  conda_install conda rust=$conda_rust rust-std-$wasm_target=$conda_rust trunk binaryen &&
    use_cached conda rustc && rust_is_ready && return
  fail "The game needs Rust $(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml) or later with the $wasm_target target." \
    "Install Rust from https://rustup.rs (or run rustup update), then run this script again." \
    "Where rustup cannot download, install micromamba, and this script will take Rust from conda-forge."
}

need_wasm_bindgen() {
  local version
  version=$(sed -n '/^name = "wasm-bindgen"/{n;s/version = "\([^"]*\)".*/\1/p;}' Cargo.lock)
  [ "$(wasm-bindgen --version 2>/dev/null)" = "wasm-bindgen $version" ] && return
  use_cached wasm-bindgen wasm-bindgen && [ "$(wasm-bindgen --version)" = "wasm-bindgen $version" ] && return
  cargo_install wasm-bindgen wasm-bindgen-cli --version "$version" --bin wasm-bindgen ||
    fail "wasm-bindgen $version could not be built." \
      "Put that version on PATH: https://github.com/wasm-bindgen/wasm-bindgen/releases"
}

need_build_tools() {
  need_rust
  have trunk || use_cached trunk trunk || { conda_install trunk trunk && use_cached trunk trunk; } ||
    cargo_install trunk trunk --locked ||
    fail "Trunk could not be installed." "Put it on PATH: https://github.com/trunk-rs/trunk/releases"
  have wasm-opt || use_cached binaryen wasm-opt ||
    { conda_install binaryen binaryen && use_cached binaryen wasm-opt; } ||
    say "wasm-opt is not installed, so Trunk will download its own"
  need_wasm_bindgen
}

need_node_packages() {
  if ! have npm || [ "$(node -p 'parseInt(process.versions.node)')" -lt 20 ]; then
    use_cached node node || { conda_install node nodejs && use_cached node node; } ||
      fail "The tests need Node.js 20 or later." "Install it from https://nodejs.org, then run this script again."
  fi
  cmp -s package-lock.json node_modules/.installed-lock && return
  say "Installing the tests' npm packages"
  npm ci --ignore-scripts --no-audit --no-fund
  cp package-lock.json node_modules/.installed-lock
}

need_linters() {
  cargo clippy --version >/dev/null 2>&1 && cargo fmt --version >/dev/null 2>&1 ||
    rustup component add clippy rustfmt || fail "clippy and rustfmt are missing." "Install them as you installed Rust."
  { have actionlint && have shellcheck; } || use_cached actionlint actionlint ||
    { conda_install actionlint actionlint shellcheck && use_cached actionlint actionlint; } ||
    fail "actionlint and shellcheck are missing." "Install them or micromamba, then run this script again."
}

# Debian keeps PostgreSQL's server programs off PATH.
find_postgres() {
  local folder
  have initdb && return
  for folder in /usr/lib/postgresql/*/bin; do
    [ -x "$folder/initdb" ] && PATH=$folder:$PATH
  done
  have initdb || use_cached postgresql initdb
}

need_postgres() {
  find_postgres || { apt_install postgresql && find_postgres; } ||
    { conda_install postgresql postgresql && find_postgres; } ||
    fail "The tests need PostgreSQL." "Install it, and put initdb and pg_ctl on PATH."
  have openssl || apt_install openssl || fail "The tests need openssl."
}

find_chromium() {
  local name
  for name in "${CHROMIUM:-}" chromium chromium-browser google-chrome \
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome"; do
    CHROMIUM=$(command -v "$name") && export CHROMIUM && return
  done
  return 1
}

need_chromium() {
  find_chromium || { apt_install chromium fonts-dejavu-core && find_chromium; } ||
    fail "The tests need Chromium or Chrome." "Install one, or set CHROMIUM to its path."
  ! have fc-list || [ -n "$(fc-list :lang=zh)" ] || apt_install fonts-noto-cjk ||
    fail "The tests need a Chinese font." "Install one, such as Noto Sans CJK."
}

need_other_engines() {
  local without="To test without it, name the engines that you have: PINOCHLE_ENGINES=chromium scripts/test"
  export PINOCHLE_ENGINES=${PINOCHLE_ENGINES:-chromium,firefox,webkit}
  if [[ $PINOCHLE_ENGINES = *firefox* ]]; then
    have firefox-esr || have firefox || apt_install firefox-esr || fail "Firefox is missing." "$without"
    have geckodriver || use_cached geckodriver geckodriver ||
      { conda_install geckodriver geckodriver && use_cached geckodriver geckodriver; } ||
      cargo_install geckodriver geckodriver --locked || fail "Firefox's geckodriver is missing." "$without"
  fi
  if [[ $PINOCHLE_ENGINES = *webkit* ]]; then
    { have WebKitWebDriver && have Xvfb; } || apt_install webkit2gtk-driver xvfb ||
      fail "WebKit (Debian's webkit2gtk-driver and xvfb) is missing." "$without"
  fi
}

build_site() {
  say "Building the site into dist/"
  cargo run --quiet --locked --package build-site --example build-site -- dist
}

build_program() {
  say "Building the program into $target_dir/release/pinochle"
  PINOCHLE_SITE=$PWD/dist cargo build --locked --release --bin pinochle
}
