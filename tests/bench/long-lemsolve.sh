#!/usr/bin/env bash
# How many levels lemsolve wins: ours, and those in the folder BOARDTOOLS_LEVELS.
#
# The time limit does not steer the search, it only ends it. So each level gets one run for each
# of three seeds on one core, cut off after 30 s of CPU time, and the time that it took gives the
# rates at shorter limits too.
folder=${BOARDTOOLS_LEVELS:+$(cd "$BOARDTOOLS_LEVELS" && pwd)}
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

solve_within_limit() {
    (ulimit -c 0 -t 30 && exec lemsolve -j 1 --time 1e6 --seed "$2" "$1")
}

# Prints "solved|impossible|unsolved CPU_SECONDS NAME": attempt FILE SEED
attempt() {
    local TIMEFORMAT='%U + %S' status=0 verdict
    { time solve_within_limit "$1" "$2" >solution.json; } 2>log || status=$?
    case $status in
    0)
        lemsim --verify solution.json >/dev/null
        verdict=solved
        ;;
    1) verdict=impossible ;;
    3 | 137 | 152) verdict=unsolved ;; # The last two are SIGKILL and SIGXCPU.
    *) cat log >&2 && exit 1 ;;
    esac
    echo "$verdict $(calc "$(tail -n 1 log)") ${1##*/}"
}

# The mean over so many seeds: solved_within SECONDS SEEDS
solved_within() {
    awk -v limit="$1" -v seeds="$2" '$1 == "solved" && $2 <= limit { count++ }
        END { print count / seeds }' results
}

heading "lemsolve"
ours=("$ROOT"/data/levels/*.json)
for file in "${ours[@]}"; do
    jq 'del(.assignments)' "$file" >level.json
    attempt level.json 0
done >results
report "levels in data/levels solved within 5 s" "$(solved_within 5 1)" levels ">= ${#ours[@]}"

if [ -z "$folder" ]; then
    echo "  Set BOARDTOOLS_LEVELS to a folder of levels for more."
    exit
fi
files=("$folder"/*.json)
for seed in 0 1 2; do
    for file in "${files[@]}"; do attempt "$file" "$seed"; done
done | tee results | sed 's/^/    /'
report "solved within 1 s" "$(solved_within 1 3)" "of ${#files[@]}"
report "solved within 5 s" "$(solved_within 5 3)" "of ${#files[@]}" ">= $((65 * ${#files[@]} / 131))"
report "solved within 30 s" "$(solved_within 30 3)" "of ${#files[@]}" ">= $((80 * ${#files[@]} / 131))"
report "proved impossible" "$(calc "$(grep -c ^impossible results || true) / 3")" "of ${#files[@]}"
