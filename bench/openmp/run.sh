#!/usr/bin/env bash
# Times a parallel loop and a reduction, as we translate them and as mlir-translate does.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
ours=${1:-$here/../../target/release/opforge-translate}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

flang-22 -O2 -fopenmp -S -emit-llvm -save-temps "$here/kernel.f90"
for translator in "$ours" mlir-translate-22; do
    "$translator" --mlir-to-llvmir --allow-unregistered-dialect kernel-llvmir.mlir -o program.ll
    flang-22 -w -O2 -fopenmp program.ll -o "$(basename "$translator")"
done
hyperfine -N --warmup 1 --runs 5 "./$(basename "$ours")" ./mlir-translate-22
