# rustup may have been installed a moment ago, by this very run.
export PATH := $(HOME)/.cargo/bin:$(PATH)

.PHONY: build demo test lint bench

build:
	@scripts/install-dependencies.sh build
	cargo build --release --locked --package opforge --package opforge-codegen --package opforge-translate

demo: build
	target/release/opforge-translate examples/hello.mlir -o target/hello.ll
	clang-22 -Wno-override-module target/hello.ll -o target/hello
	target/hello

test:
	@scripts/install-dependencies.sh test
	cargo test --workspace --locked

lint:
	@scripts/install-dependencies.sh lint
	cargo fmt --all --check
	cargo clippy --workspace --all-targets --locked -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps --lib --locked
	shellcheck $(shell git ls-files '*.sh') .ci/run
	cargo run --quiet --locked --package opforge-codegen -- fmt --check opdefs translate/opdefs examples bench
	npx --yes --package typescript@5.9 tsc --noEmit --allowJs --checkJs --strict --target es2022 codegen/templates/search.js
	@# Later versions need a newer Node.js than Debian 12 has.
	npx --yes oxlint@1.0.0 --deny-warnings codegen/templates/search.js

bench:
	@scripts/install-dependencies.sh bench
	cargo build --release --locked --workspace --bins
	target/release/opforge-bench programs
	target/release/opforge-bench shapes
