#!/usr/bin/env bash
# Small tic-tac-toe tables on one thread, against the plain negamax of 4x4k4.
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

# generate GAME SPEED_GOAL SIZE_GOAL [MEMORY_GOAL]
generate() {
    timed 5 tttgen -j 1 "$1" -o "$1.ttt"
    report "$1: CPU time" "$cpu" s
    report "$1: wall time" "$wall" s
    report "$1: speed over the negamax of 4x4k4" "$(calc "$negamax / $wall")" times "$2"
    report "$1: table" "$(calc "$(wc -c <"$1.ttt") / 1000")" KB "$3"
    report "$1: memory" "$megabytes" MB "${@:4}"
    read -r cold warm < <(ttt_lookups "$1.ttt" 1000000)
    report "$1: look-ups, from a table just opened" "$(calc "$cold / 1e6")" million/s
    report "$1: the same look-ups again" "$(calc "$warm / 1e6")" million/s
}

heading "tttgen -j 1, with the file written"
timed 3 ttt_negamax 4x4k4
negamax=$wall
report "plain negamax of 4x4k4: CPU time" "$cpu" s
report "plain negamax of 4x4k4: wall time" "$wall" s
generate 4x4k4 '>= 30' '< 64'
generate 5x4k4 '> 1' '< 8000' '< 200'
generate 5x4k4-gravity '>= 10' '< 500'
agree 4x4k4 "$(tttplay -a -t 4x4k4.ttt <<<0x0 | cut -d ' ' -f 4)" "value=$(ttt_negamax 4x4k4)"
