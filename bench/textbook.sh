#!/usr/bin/env bash
# The textbook methods on 5x6 boards, each against brute force.
# shellcheck source=bench/lib.bash
source "$(dirname "$0")/lib.bash"

# mean_seconds FILE METHOD, from the table that compare wrote as JSON.
mean_seconds() { jq -e --arg name "$2" '.methods[] | select(.name == $name).seconds.mean' "$1"; }

# compare ends with status 1, and so ends this suite, if a method disagrees with the engine.
echo 011010/100111/001001/100101/011100 >sample.txt
lightsout compare sample.txt --time-limit none --format json >sample.json
brute=$(mean_seconds sample.json brute)
report "brute: all 2^30 candidates of the OpenJudge 2811 sample" "$brute" "the default time limit" 10 1
report "meet: the same board" "$(mean_seconds sample.json meet)" brute "$brute"

quick=cells,rows,rolling,columns,pruned,gauss
lightsout compare --size 5x6 --random 1000000 --method "$quick" --time-limit none --format json >random.json
jq -e '.solvable == .boards' random.json >/dev/null
for method in ${quick//,/ }; do
    report "$method: mean of 10^6 random boards" "$(mean_seconds random.json "$method")" brute "$brute"
done
