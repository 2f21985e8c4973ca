#!/usr/bin/env bash
# The automatic choice against the better engine, in processor time, on all of Golly's Life folder.
# shellcheck source=life-common.bash
source "$(dirname "$0")/life-common.bash"

LIMIT=${BOARDTOOLS_SECONDS:-60}

# Sets `cpu`, which is huge for a run that is cut off: run_for SECONDS ENGINE FILE GENERATIONS
run_for() {
    local command=(lifestep -j 1 -p --engine "$2" -n "$4" "$3")
    local figures
    if ! figures=$(measure 1 timeout --foreground -s KILL "$1" "${command[@]}" 2>/dev/null); then
        cpu=1e9
        return
    fi
    read -r _ cpu _ <<<"$figures"
    [ "$(calc "$cpu < 0.1")" = 0 ] || timed 5 "${command[@]}"
}

heading "Runs on which auto takes over 1.5 times as long as the better engine"
runs=0 slow=0
while IFS= read -r file; do
    for generations in 3000 50000; do
        run_for "$LIMIT" auto "$file" $generations
        auto=$cpu best=$cpu
        for engine in hash tile; do
            run_for "$(calc "2 * $auto + 0.05")" $engine "$file" $generations
            best=$(calc "$cpu < $best ? $cpu : $best")
        done
        runs=$((runs + 1))
        [ "$(calc "($auto > 1.5 * $best)")" = 1 ] || continue
        slow=$((slow + 1))
        report "${file##*/} at $generations" "$(calc "$auto / $best")" times
    done
done < <(find "${BOARDTOOLS_GOLLY_PATTERNS:-/usr/share/golly/Patterns}/Life" -type f \
    \( -name '*.rle*' -o -name '*.lif' -o -name '*.mc*' \) | sort)
report "their share of $runs runs" "$(calc "100 * $slow / $runs")" % "<= 10"
