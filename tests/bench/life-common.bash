# Sourced by the benchmarks of lifestep. BOARDTOOLS_GOLLY_PATTERNS and BOARDTOOLS_GOLLY_RULES name
# Golly's folders.
# shellcheck source=common.bash
source "$(dirname "${BASH_SOURCE[0]}")/common.bash"

BGOLLY=${BOARDTOOLS_BGOLLY:-bgolly}

golly_pattern() {
    find "${BOARDTOOLS_GOLLY_PATTERNS:-/usr/share/golly/Patterns}" -name "$1" | grep .
}

# The best of three runs, or of as many as fit in three seconds, since short ones are noisier.
timed_well() {
    timed 1 "$@"
    timed "$(calc "$wall < 1 ? int(3 / ($wall + 0.01)) + 1 : 3")" "$@"
}

# time_ours FILE GENERATIONS [OPTION...]
time_ours() {
    timed_well lifestep -j 1 -p -n "$2" "${@:3}" "$1"
}

# Sets `ratio`, and the memory of each: race LABEL FILE GENERATIONS ALGORITHM GOAL
race() {
    local golly=("$BGOLLY" -a "$4" -s "${BOARDTOOLS_GOLLY_RULES:-/usr/share/golly/Rules}/" -m "$3" -i "$3" -M 4000) theirs
    agree "$1" "$(lifestep -p -n "$3" "$2" | cut -f2)" \
        "$("${golly[@]}" "$2" 2>&1 | tail -n 1 | tr -d , | cut -d' ' -f2)"
    timed_well "${golly[@]}" -q -q "$2" 2>/dev/null
    theirs=$wall their_megabytes=$megabytes
    export their_megabytes
    time_ours "$2" "$3"
    ratio=$(calc "$theirs / $wall")
    report "$(printf '%s: %.3g s, bgolly %.3g s' "$1" "$wall" "$theirs")" "$ratio" times ">= $5"
}

# threads LABEL FILE GENERATIONS GOAL [OPTION...]
threads() {
    time_ours "$2" "$3" "${@:5}"
    local one_thread=$wall
    time_ours "$2" "$3" "${@:5}" -j 2
    report "$1" "$(calc "$one_thread / $wall")" times "$4"
}
