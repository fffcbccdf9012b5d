#!/usr/bin/env bash
# Prints the CPU seconds that each command of opforge-gen takes on 2,000 ops and on 20,000.
# Usage: scale.sh PATH-OF-OPFORGE-GEN
set -euo pipefail
generator=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Every tenth op brings a family, a type, an enum and a constraint. The layout is not the standard one.
spec() {
    awk -v ops="$1" 'BEGIN {
        print "dialect large;"
        for (op = 0; op < ops; op++) {
            n = int(op / 10)
            if (op % 10 == 0) {
                printf "type cell%d { param size: U32; format `<` $size `>`; }\n", n
                printf "enum Mode%d: u32 { fast, exact }\nconstraint Input%d = Cell%d | I32;\n", n, n, n
                printf "dispatch family Group%d { operand input: Input%d; fact cost: Int = %d; }\n", n, n, n
            }
            printf "/// Like `large.op%d`.\nop op%d: Group%d { attr mode: Mode%d = fast; result res: type(input);\n", n, op, n, n
            printf "format `word%d` $input custom<hook%d>($mode) attr-dict `:` type($input); }\n", op, op
        }
    }'
}

TIMEFORMAT='%U %S'
for ops in 2000 20000; do
    spec "$ops" >"$work/large.ops"
    for command in check expand "doc -o $work/site" fmt; do
        # shellcheck disable=SC2086 # A command may have flags.
        { time "$generator" $command "$work/large.ops" >/dev/null; } 2>"$work/time" || { cat "$work/time"; exit 1; }
        awk -v label="$ops ops, ${command%% *}" '{ printf "%s: %.2f\n", label, $1 + $2 }' "$work/time"
    done
done
