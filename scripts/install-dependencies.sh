#!/usr/bin/env bash
# Installs what is missing for a purpose: `build`, `test`, `lint` or `bench`.
# It says what it will do before it does it.
set -euo pipefail

rust_version=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' "$(dirname "$0")/../Cargo.toml")
packages=(build-essential ca-certificates curl llvm-22-dev libpolly-22-dev libzstd-dev zlib1g-dev clang-22)
case ${1:-} in
    build) ;;
    bench) packages+=(llvm-22-tools mlir-22-tools time) ;;
    lint)
        packages+=(shellcheck)
        command -v npx > /dev/null || packages+=(npm)
        ;&
    test) packages+=(llvm-22-tools flang-22 libomp-22-dev mlir-22-tools libmlir-22-dev gdb) ;;
    *) echo "usage: $0 build|test|lint|bench" >&2 && exit 1 ;;
esac

as_root() {
    if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

apt_install() {
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "$@"
}

add_llvm_repository() {
    local codename key=/usr/share/keyrings/apt.llvm.org.asc
    codename=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
    echo "This release has no LLVM 22, so the LLVM project's apt repository will be added."
    apt_install ca-certificates curl
    curl --fail --silent --show-error https://apt.llvm.org/llvm-snapshot.gpg.key | as_root tee "$key" > /dev/null
    echo "deb [signed-by=$key] https://apt.llvm.org/$codename/ llvm-toolchain-$codename-22 main" |
        as_root tee /etc/apt/sources.list.d/llvm-22.list > /dev/null
    as_root apt-get update
}

install_packages() {
    local missing=() package
    for package in "${packages[@]}"; do
        [ "$(dpkg-query --show --showformat '${db:Status-Status}' "$package" 2> /dev/null)" = installed ] || missing+=("$package")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    echo "These packages are missing, and will be installed with apt-get: ${missing[*]}"
    as_root apt-get update
    apt-cache show llvm-22-dev > /dev/null 2>&1 || add_llvm_repository
    apt_install "${missing[@]}"
}

install_rust() {
    local found
    found=$(rustc --version 2> /dev/null | cut -d ' ' -f 2) || true
    if printf '%s\n' "$rust_version" "${found:-0}" | sort --version-sort --check=quiet; then
        return
    elif command -v rustup > /dev/null; then
        echo "Rust $rust_version or later is needed, so rustup will install it for this folder."
        rustup override set "$rust_version"
    else
        echo "Rust $rust_version or later is needed, so rustup will be installed in ~/.cargo."
        curl --fail --silent --show-error https://sh.rustup.rs | sh -s -- -y --no-modify-path
    fi
}

if command -v apt-get > /dev/null; then
    install_packages
    install_rust
elif ! command -v cargo llvm-config-22 clang-22 | awk 'END { exit NR != 3 }'; then
    echo "Install Rust $rust_version or later and your system's equivalents of: ${packages[*]}" >&2
    echo "The build looks for llvm-config-22, and the demo and the tests for clang-22." >&2
    exit 1
fi
