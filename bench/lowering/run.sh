#!/usr/bin/env bash
# Times reading, lowering and printing modules of 200,000 and 2,000,000 ops, beside mlir-opt.
set -euo pipefail
cd "$(dirname "$0")/../.."

cargo build --quiet --release --package opforge
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# Each function has 20 ops.
write_module() {
    awk -v count="$(($1 / 20))" '{ template = template $0 "\n" }
        END { for (i = 0; i < count; i++) { text = template; gsub(/@kernel/, "@kernel" i, text); printf "%s", text } }' \
        bench/lowering/kernel.mlir
}

# Prints the wall seconds, CPU seconds and peak MiB of the run with the median wall time.
measure() {
    for _ in 1 2 3; do
        /usr/bin/time --format '%e %U %S %M' "$1" --convert-scf-to-cf --convert-to-llvm --reconcile-unrealized-casts \
            "$work/input.mlir" -o "$work/output.mlir" 2>&1
    done | sort --numeric-sort | awk 'NR == 2 { print $1, $2 + $3, int($4 / 1024) }'
}

for ops in 200000 2000000; do
    write_module "$ops" > "$work/input.mlir"
    ours=$(measure target/release/opforge-opt)
    if [ "$ops" = 200000 ]; then theirs=$(measure mlir-opt-22); else theirs=; fi
    echo "$ops $ours $theirs" | awk '{
        printf "%d ops: opforge-opt %.2f s, %.2f CPU s, %d MiB", $1, $2, $3, $4
        if (NF > 4) printf "; mlir-opt %.2f s, %.2f CPU s, %d MiB; %.1fx as fast", $5, $6, $7, $5 / $2
        print ""
    }'
done
