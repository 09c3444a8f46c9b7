#!/usr/bin/env bash
# The programs in examples/ that are written for a judge give the engine's output.
# shellcheck source=tests/cli/lib.bash
source "$(dirname "$0")/lib.bash"

for name in openjudge2811 acwing95; do
    for seed in $(seq 60); do
        lightsout judge "$name" --generate "$seed" >input.txt
        check test -s input.txt
        right=$(lightsout judge "$name" input.txt)
        gives 0 "$right" "$build/examples/$name" <input.txt
    done
    if has_data; then
        gives 0 "$(cat "$data/judges/$name.out")" "$build/examples/$name" <"$data/judges/$name.in"
    fi
done
finish
