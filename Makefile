# Tools that the machine lacks are installed here, outside the checkout.
ASHLAB_CACHE ?= $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/ashlab
export ASHLAB_CACHE
export PATH := $(ASHLAB_CACHE)/rust/bin:$(ASHLAB_CACHE)/bin:$(ASHLAB_CACHE)/conda/bin:$(ASHLAB_CACHE)/npm/bin:$(PATH)
# Trunk exits on any value of NO_COLOR but true or false.
ifdef NO_COLOR
override NO_COLOR := true
export NO_COLOR
endif
# Cargo would look in these for make's job slots, and warn.
unexport MAKEFLAGS MFLAGS
PORT ?= 8080
FUZZ_SECONDS ?= 600

# Recipes start with `env` because older makes look a command up in the PATH that they were started with.
.PHONY: serve dist dist-debug python package wheel test test-native test-generators lint test-browsers bench figures fuzz

serve:
	scripts/tools.sh wasm node
	env trunk serve --port $(PORT) --dist target/serve

dist:
	scripts/tools.sh wasm node
	env trunk build

# Builds in seconds and runs slowly: for working on the page.
dist-debug:
	scripts/tools.sh wasm node
	env trunk build --release false

# The site, with Python for a page that names a .py engine.
python: dist
	env node npm/pyodide.js dist

package: dist
	env node scripts/package.mjs

# The command line, with the site and Python built in for `ashlab init`.
wheel: package
	scripts/tools.sh wheel
	env node npm/pyodide.js dist
	env ASHLAB_SITE="$(CURDIR)/dist" maturin build --release --out packages

test-native:
	env cargo test --locked --workspace

# Linking the wasm takes minutes on one core, so the native tests run beside it.
test:
	scripts/tools.sh wasm node browser books
	$(MAKE) -j2 package test-native
	env cargo build --locked
	env node --test tests/wasm/*.test.mjs
	env npx playwright test
	env node --test tests/packages/*.test.mjs

lint:
	scripts/tools.sh wasm node linters
	env cargo fmt --all --check
	env cargo clippy --locked --workspace --all-targets -- -D warnings
	env cargo clippy --locked --target wasm32-unknown-unknown --no-default-features --package ashlab --package ashlab-web --package ashlab-classroom --package ashlab-template -- -D warnings
	env cargo fmt --check --manifest-path fuzz/Cargo.toml
	env cargo clippy --locked --manifest-path fuzz/Cargo.toml --examples --target-dir target -- -D warnings
	env npx eslint --max-warnings 0 .
	env npx tsc -p .
	env npx tsc -p scripts
	env actionlint
	env shellcheck scripts/*.sh .ci/run
	env ruff check --no-cache --quiet .

test-browsers: dist
	scripts/tools.sh node browser other_browsers
	env node --test --test-concurrency=1 tests/cross-browser/*.test.mjs

# One chapter in six site generators and three bundlers, from the packages as they are released.
test-generators: wheel
	scripts/tools.sh browser books generators
	env node --test --test-concurrency=1 tests/generators/*.test.mjs

bench: dist
	scripts/tools.sh node browser icepool
	env node benches/run.mjs

figures: dist
	env node scripts/fresh-figures.mjs

# libFuzzer steers by this instrumentation. Naming the target keeps it out of build scripts.
COVERAGE := -Cpasses=sancov-module $(addprefix -Cllvm-args=-sanitizer-coverage-,level=4 inline-8bit-counters pc-table trace-compares)
fuzz:
	mkdir -p fuzz/corpus/inputs fuzz/corpus/formula fuzz/artifacts
	env RUSTFLAGS="$(COVERAGE)" cargo run --release --manifest-path fuzz/Cargo.toml --example inputs \
		--target "$$(rustc --print host-tuple)" -- fuzz/corpus/inputs fuzz/seeds config tests/cases/imports \
		-artifact_prefix=fuzz/artifacts/ -max_total_time=$(FUZZ_SECONDS) -timeout=10
	env RUSTFLAGS="$(COVERAGE)" cargo run --release --manifest-path fuzz/Cargo.toml --example formula \
		--target "$$(rustc --print host-tuple)" -- fuzz/corpus/formula config/formulas -dict=fuzz/formula.dict \
		-artifact_prefix=fuzz/artifacts/ -max_total_time=$(FUZZ_SECONDS) -timeout=10
