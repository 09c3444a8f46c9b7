# shellcheck shell=bash disable=SC2034
# Sourced by each suite, which then runs in an empty folder with the command, the programs of this
# folder and the rivals on the path. Check an answer before reporting its time.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
PATH=$root/build:$root/build/bench:${RIVALS:-$root/build/rivals}:$PATH
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

# timed RUNS INPUT OUTPUT COMMAND...: sets `seconds`, the best of the runs, and `megabytes`.
timed() {
    local figures status
    figures=$(measure "$@")
    read -r seconds megabytes status <<<"$figures"
    ((status != 2 && status < 4)) || {
        echo "${*:4} ended with status $status" >&2
        return 1
    }
}

# calc EXPRESSION
calc() { awk "BEGIN { printf \"%.9g\", $1 }"; }

# report JOB SECONDS BASELINE ITS_SECONDS [TARGET]
# The ratio is the baseline's time over ours, and the target is the least that it should be: 3 for
# "three times as fast", and 0.5 for "within twice its time".
report() {
    awk -v job="$1" -v ours="$2" -v baseline="$3" -v theirs="$4" -v target="${5-}" '
        function span(s) {
            return s >= 1 ? sprintf("%.2f s", s) : s >= 1e-3 ? sprintf("%.3g ms", s * 1e3) : \
                s >= 1e-6 ? sprintf("%.3g us", s * 1e6) : sprintf("%.3g ns", s * 1e9)
        }
        BEGIN {
            ratio = theirs / ours
            printf "| %s | %s | %s | %s | %s | %s |\n", job, span(ours), baseline, span(theirs),
                sprintf(ratio >= 100 ? "%.0fx" : "%.3gx", ratio),
                target == "" ? "" : sprintf("%.3gx%s", target, ratio < target ? ", MISSED" : "")
        }'
}

# report_memory JOB MEGABYTES LIMIT
report_memory() {
    awk -v job="$1" -v used="$2" -v limit="$3" 'BEGIN {
        printf "| %s | %.0f MB | | | | under %d MB%s |\n", job, used, limit, used < limit ? "" : ", MISSED"
    }'
}
