#!/usr/bin/env bash
# How many levels lemsolve wins: ours, and those in the folder BOARDTOOLS_LEVELS.
#
# The time limit does not steer the search, it only ends it. So each level gets one run on one core,
# cut off after 30 s of CPU time, and the time that it took gives the rates at shorter limits too.
folder=${BOARDTOOLS_LEVELS:+$(cd "$BOARDTOOLS_LEVELS" && pwd)}
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

solve_within_limit() {
    (ulimit -c 0 -t 30 && exec lemsolve -j 1 --time 1e6 "$1")
}

# Prints "solved|impossible|unsolved CPU_SECONDS NAME": attempt FILE
attempt() {
    local TIMEFORMAT='%U + %S' status=0 verdict
    { time solve_within_limit "$1" >solution.json; } 2>log || status=$?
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

solved_within() {
    awk -v limit="$1" '$1 == "solved" && $2 <= limit { count++ } END { print count + 0 }' results
}

heading "lemsolve"
ours=("$ROOT"/data/levels/*.json)
for file in "${ours[@]}"; do
    jq 'del(.assignments)' "$file" >level.json
    attempt level.json
done >results
report "levels in data/levels solved within 5 s" "$(solved_within 5)" levels ">= ${#ours[@]}"

if [ -z "$folder" ]; then
    echo "  Set BOARDTOOLS_LEVELS to a folder of levels for more."
    exit
fi
files=("$folder"/*.json)
for file in "${files[@]}"; do attempt "$file"; done | tee results | sed 's/^/    /'
report "solved within 1 s" "$(solved_within 1)" "of ${#files[@]}"
report "solved within 5 s" "$(solved_within 5)" "of ${#files[@]}" \
    ">= $(((45 * ${#files[@]} + 130) / 131))"
report "solved within 30 s" "$(solved_within 30)" "of ${#files[@]}"
report "proved impossible" "$(awk '$1 == "impossible"' results | wc -l)" "of ${#files[@]}"
