#!/usr/bin/env bash
# Measures the edit-and-run loop of a small dialect, and of the LLVM dialect.
# The figures are in docs/generator.md.
# usage: run.sh [PEERS]
set -euo pipefail

peers=${1:+$(realpath "$1")}
cd "$(dirname "$0")"
here=$PWD root=$(realpath ../..)
work=$root/target/bench-dialect
rounds=${ROUNDS:-5}
export CARGO_BUILD_JOBS=1 LC_ALL=C

# Prints the CPU seconds, user and system, of a command and all that it starts.
cpu() {
    local TIMEFORMAT='%3U %3S'
    { time "$@" > "$work/output" 2> "$work/log"; } 2> "$work/time" || { cat "$work/log" >&2 && return 1; }
    awk '{ print $1 + $2 }' "$work/time"
}

# usage: report LABEL COMMAND..., where the command prints one figure for the round in `$round`.
report() {
    local label=$1 figures=()
    shift
    for ((round = 0; round < rounds; round++)); do figures+=("$("$@")"); done
    printf '%s\n' "${figures[@]}" | sort -n | awk -v label="$label" '
        { figure[NR] = $1 }
        END { printf "%-52s %7.3f  (%.3f to %.3f)\n", label, figure[int((NR + 1) / 2)], figure[1], figure[NR] }'
}

# usage: edit_and FILE KEYWORD COMMAND...
# Respells a keyword of a format in a way that no compiler's cache has seen, and times the command.
edit_and() {
    local file=$1 keyword=$2
    shift 2
    grep -q "\`${keyword}" "$file" || { echo "$file has no keyword $keyword" >&2 && return 1; }
    sed -i "0,/\`${keyword}[0-9]*/s//\`$keyword$RANDOM$round/" "$file"
    cpu "$@"
}

# usage: measure NAME FILE SUFFIX BUILD_AND_RUN
# BUILD_AND_RUN takes `debug` or `release` and an input. The optimised program is left in NAME-opt.
measure() {
    local name=$1 file=$2 suffix=$3 build_and_run=$4 profile
    cp "$file" "$work/original"
    for profile in debug release; do
        CARGO_BUILD_JOBS=default cpu "$build_and_run" $profile "$work/empty.$suffix" > /dev/null
        if [ $profile = release ]; then
            report "$name: parse, verify and print 200,000 ops" cpu "$work/$name-opt" "$work/large.$suffix"
            cp "$work/output" "$work/$name.printed"
        fi
        report "$name: edit a format and run, $profile" edit_and "$file" ctors "$build_and_run" $profile "$work/empty.$suffix"
        cp "$work/original" "$file"
    done
}

# usage: with_cargo NAME PROGRAM PROFILE INPUT
with_cargo() {
    cargo build --manifest-path "$work/$1/Cargo.toml" --target-dir "$work/target-$1" --profile "${3/debug/dev}" &&
        ln -sf "$work/target-$1/$3/$2" "$work/$1-opt" && "$work/$1-opt" "$4"
}
with_opforge() { with_cargo opforge toy-opt "$@"; }
with_pliron() { with_cargo pliron toy "$@"; }

with_ods() {
    local level=-O2
    [ "$1" = release ] || level=-O0
    [ "$(cat "$work/ods/level" 2> /dev/null)" = $level ] || rm -f "$work"/ods/*.o
    echo $level > "$work/ods/level"
    make -C "$work/ods" O=$level >&2 && ln -sf "$work/ods/toy-opt" "$work/ods-opt" && "$work/ods-opt" "$2"
}

generator() { cargo run --quiet --jobs default --manifest-path "$root/Cargo.toml" --package opforge-codegen -- "$@"; }

rm -rf "$work"/{opforge,pliron,ods,checkout}
mkdir -p "$work/checkout"
"$here/input.sh" 0 > "$work/empty.mlir"
"$here/input.sh" 200000 > "$work/large.mlir"
echo "toy.ops: $(wc -l < toy.ops) lines"
echo "CPU seconds: the median of $rounds rounds, and their range"

generator new "$work/opforge" --name toy --checkout "$root" > /dev/null
cp toy.ops "$work/opforge/opdefs/"
cp "$root/Cargo.lock" "$work/opforge/"
echo '[workspace]' >> "$work/opforge/Cargo.toml"
measure opforge "$work/opforge/opdefs/toy.ops" mlir with_opforge

if [ -n "$peers" ]; then
    cp -r "$peers/toy-ods" "$work/ods"
    cp -r "$peers/toy-pliron" "$work/pliron"
    echo '[workspace]' >> "$work/pliron/Cargo.toml"
    python3 "$peers/toy-input.py" mlir 200000 | cmp - "$work/large.mlir"
    python3 "$peers/toy-input.py" pliron 0 > "$work/empty.pliron"
    python3 "$peers/toy-input.py" pliron 200000 > "$work/large.pliron"
    measure ods "$work/ods/Toy.td" mlir with_ods
    cmp "$work/ods.printed" "$work/opforge.printed"
    echo "opforge and ODS print the same"
    measure pliron "$work/pliron/src/main.rs" pliron with_pliron
fi

# The edits go to a copy, so that the checkout is never touched.
git -C "$root" ls-files -z | tar -C "$root" --null --files-from - --create | tar -C "$work/checkout" --extract
build_llvm() { cargo build --manifest-path "$work/checkout/Cargo.toml" --target-dir "$work/target-checkout" --bin opforge-opt; }
CARGO_BUILD_JOBS=default cpu build_llvm > /dev/null
report "opforge-opt: edit an LLVM op and build, debug" edit_and "$work/checkout/opdefs/llvm/memory.ops" weak build_llvm

generator expand "$root/opdefs" -o "$work/generated"
lines=$(wc -l < "$work/generated/llvm.rs") ops=$(generator expand "$root/opdefs" --outline | grep -c '^op llvm\.')
echo "The LLVM dialect: $lines generated lines for $ops ops, $((lines / ops)) an op"
