#!/usr/bin/env bash
# Prints a module of about OPS ops of the dialect in toy.ops, a hundred to a function.
# usage: input.sh OPS
set -euo pipefail

body() {
    local value flags
    for value in {1..96}; do
        flags=
        ((value % 3)) || flags=' flags<inbounds|nuw>'
        if ((value <= 20)); then
            echo "%v$value = toy.constant $value : i32"
        elif ((value <= 79)); then
            echo "%v$value = toy.add %v$((value - 1)), %v$((value / 2))$flags : i32"
        else
            echo "%v$value = toy.call @f0(%c, %v$((value - 1)), %b) : (i1, i32, !toy.buf<4 x i32>) -> i32"
        fi
    done
}

body=$(body)
echo 'module {'
for ((function = 0; function < $1 / 100; function++)); do
    printf '%s\n' "func.func @f$function(%c: i1, %v0: i32, %b: !toy.buf<4 x i32>) -> i32 {" "$body" \
        "toy.ctors ctors = [@f0, @f$function], priorities = [1, 2]" \
        'toy.cond_br %c, ^t(%v96 : i32), ^u(%v95 : i32)' \
        '^t(%x: i32):' 'toy.return %x : i32' '^u(%y: i32):' 'toy.return %y : i32' '}'
done
echo '}'
