#!/usr/bin/env bash
# Installs the build tools that are missing into a cache folder.
# Usage: scripts/tools.sh [wasm] [node] [browser] [books] [wheel] [generators] [linters] [other_browsers] [icepool]
set -euo pipefail

root=$(cd "$(dirname "$0")/.." && pwd)
cache=${ASHLAB_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/ashlab}
# The Makefile builds the same PATH.
export PATH="$cache/rust/bin:$cache/bin:$cache/conda/bin:$cache/npm/bin:$PATH"
mkdir -p "$cache"

have() { command -v "$1" >/dev/null 2>&1; }
say() { echo "ashlab: $*" >&2; }
fail() {
  say "$1"
  say "To fix it: $2, then run make again."
  exit 1
}
# macOS has no timeout command.
within() { if have timeout; then timeout "$@"; else "${@:2}"; fi; }

from_conda() {
  local prefix=$1 verb=create
  shift
  have micromamba || return 1
  [ -d "$prefix/conda-meta" ] && verb=install
  micromamba "$verb" -q -y -p "$prefix" -c conda-forge "$@" >&2
}

from_apt() {
  local as_root=()
  have apt-get || return 1
  if [ "$(id -u)" != 0 ]; then
    sudo -n true 2>/dev/null || return 1
    as_root=(sudo -n)
  fi
  "${as_root[@]}" apt-get update -qq >&2 &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y "$@" >/dev/null
}

has_wasm_target() {
  have rustc && [ -d "$(rustc --print sysroot)/lib/rustlib/wasm32-unknown-unknown" ]
}

# Debian 12 has binaryen 108, which refuses what Rust now emits.
has_wasm_opt() {
  local version
  version=$(wasm-opt --version 2>/dev/null | sed -n 's/^wasm-opt version \([0-9]*\).*/\1/p')
  [ "${version:-0}" -ge 121 ]
}

install_wasm() {
  # First, so that a machine which cannot get it does not spend minutes building the rest.
  if ! has_wasm_opt; then
    say "installing binaryen"
    from_conda "$cache/conda" "binaryen>=121" || { have npm && npm install --global --prefix "$cache/npm" binaryen; } || true
    hash -r
    has_wasm_opt || fail "wasm-opt is missing or too old." \
      "install Node.js with npm (https://nodejs.org), or put binaryen 121 or later on PATH"
  fi
  if ! has_wasm_target; then
    say "installing Rust's wasm32 target"
    { have rustup && within 120 rustup target add wasm32-unknown-unknown; } ||
      from_conda "$cache/rust" rust=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0 || true
    hash -r
    has_wasm_target || fail "Rust with the wasm32 target is missing." \
      "install Rust from https://rustup.rs and run 'rustup target add wasm32-unknown-unknown'"
  fi
  if ! have trunk; then
    say "installing trunk"
    from_conda "$cache/conda" trunk || cargo install trunk --version 0.21.14 --locked --root "$cache" ||
      fail "trunk could not be installed." "put trunk 0.21 on PATH (https://trunkrs.dev)"
  fi
  # The command and the crate must be the same version.
  local version
  version=$(sed -n 's/^wasm-bindgen = "=\(.*\)"/\1/p' "$root/Cargo.toml")
  if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
    say "building wasm-bindgen $version (about two minutes, once)"
    cargo install wasm-bindgen-cli --quiet --version "$version" --debug --no-default-features \
      --bin wasm-bindgen --root "$cache" ||
      fail "wasm-bindgen could not be built." "run 'cargo install wasm-bindgen-cli --version $version'"
  fi
  (cd "$root" && cargo fetch --quiet --locked) ||
    fail "the crates could not be downloaded." "check your network and cargo's proxy settings"
}

install_node() {
  if ! have npm; then
    say "installing Node.js"
    from_conda "$cache/conda" nodejs || fail "Node.js is missing." "install Node.js 22.12 or later (https://nodejs.org)"
  fi
  local modules=$cache/node
  if ! cmp -s "$root/package-lock.json" "$modules/installed-lock.json"; then
    say "installing the JavaScript tools"
    mkdir -p "$modules"
    cp "$root/package.json" "$root/package-lock.json" "$modules/"
    (cd "$modules" && npm ci --no-audit --no-fund --loglevel=error >&2) ||
      fail "npm could not install the JavaScript tools." "check your network and npm's registry settings"
    cp "$root/package-lock.json" "$modules/installed-lock.json"
  fi
  # Node resolves imports only through a node_modules beside the code.
  [ -d "$root/node_modules" ] && [ ! -L "$root/node_modules" ] || ln -sfn "$modules/node_modules" "$root/node_modules"
}

install_browser() {
  if [ -z "${CHROMIUM:-}" ] && ! have chromium && ! have chromium-browser && ! have google-chrome; then
    say "installing Chromium"
    from_apt chromium fonts-noto-cjk ||
      fail "no Chromium was found." "install Chromium or Chrome, or set CHROMIUM to its executable"
    from_apt chromium-headless-shell || say "the browser tests will use the whole Chromium, which is slower"
  fi
}

# Each of these has the same name as a command, on conda-forge and in Homebrew.
install_programs() {
  local program
  for program in "$@"; do
    have "$program" && continue
    say "installing $program"
    from_conda "$cache/conda" "$program" || { have brew && brew install "$program"; } || fallback "$program" ||
      fail "$program could not be installed." "put $program on PATH, or install micromamba (https://mamba.readthedocs.io)"
  done
}

fallback() {
  case $1 in
    mdbook | geckodriver | maturin) cargo install "$1" --locked --root "$cache" ;;
    hugo | shellcheck) from_apt "$1" ;;
    *) return 1 ;;
  esac
}

install_books() { install_programs hugo mdbook; }

install_wheel() { install_programs maturin; }

install_generators() {
  local folder=$cache/generators source=$root/tests/generators
  if ! have jekyll; then
    say "installing Jekyll"
    from_apt --no-install-recommends jekyll || fail "Jekyll is missing." "install it (https://jekyllrb.com)"
  fi
  mkdir -p "$folder"
  if ! cmp -s "$source/package-lock.json" "$folder/installed-lock.json"; then
    say "installing VitePress, Docusaurus and webpack"
    cp "$source/package.json" "$source/package-lock.json" "$folder/"
    (cd "$folder" && npm ci --no-audit --no-fund --loglevel=error >&2) ||
      fail "npm could not install the generators." "check your network and npm's registry settings"
    cp "$source/package-lock.json" "$folder/installed-lock.json"
  fi
  if ! cmp -s "$source/requirements.txt" "$folder/installed-requirements.txt"; then
    say "installing MkDocs"
    { python3 -m venv "$folder/python" && "$folder/python/bin/pip" install --quiet -r "$source/requirements.txt"; } ||
      fail "MkDocs could not be installed." "install Python 3 with venv and pip"
    cp "$source/requirements.txt" "$folder/installed-requirements.txt"
  fi
}

install_linters() { install_programs actionlint shellcheck ruff; }

install_other_browsers() {
  install_programs geckodriver
  if ! { have firefox-esr || have firefox; } || ! have WebKitWebDriver || ! have xvfb-run; then
    say "installing Firefox and WebKit"
    from_apt firefox-esr webkit2gtk-driver xvfb xauth ||
      fail "Firefox or WebKitGTK is missing." "install Firefox, WebKitWebDriver and xvfb-run"
  fi
}

# The dice library that the benchmarks race against.
install_icepool() {
  local version=2.1.3
  [ -d "$cache/icepool/icepool-$version.dist-info" ] && return
  say "installing icepool"
  python3 -m pip install --quiet --upgrade --target "$cache/icepool" "icepool==$version" ||
    fail "icepool could not be installed." "install Python 3.10 or later, with pip"
}

for group in "$@"; do
  case $group in
    wasm | node | browser | books | wheel | generators | linters | other_browsers | icepool) "install_$group" ;;
    *) fail "unknown tool group '$group'." "name wasm, node, browser, books, wheel, generators, linters, other_browsers or icepool" ;;
  esac
done
