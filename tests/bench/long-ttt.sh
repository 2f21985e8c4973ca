#!/usr/bin/env bash
# The large tic-tac-toe tables. TTT_JOBS names the jobs to run; the default is all of them.
# They need up to 5 GB of memory, and 1 GB in TMPDIR.
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

all_jobs="5x5 5x5-check 6x4k4 6x4k4-gravity 7x4k4-gravity 6x5k4-gravity"

# Prints the value of one key from the analysis of a board: field GAME BOARD KEY
field() {
    tttplay -a -t "$1.ttt" <<<"$2" | tr ' ' '\n' | sed -n "s/^$3=//p"
}

# generate GAME VALUE [TIME_GOAL MEMORY_GOAL SIZE_GOAL]
generate() {
    timed 1 tttgen -j 2 "$1" -o "$1.ttt"
    report "wall time, two threads" "$wall" s "${@:3:1}"
    report "CPU time, two threads" "$cpu" s
    report "memory" "$megabytes" MB "${@:4:1}"
    report "table" "$(calc "$(wc -c <"$1.ttt") / 1e6")" MB "${@:5:1}"
    agree "the value of $1" "$(field "$1" 0x0 value)" "$2"
}

# check GAME POSITIONS
check() {
    local agreed
    timed 1 tttgen --verify "$1.ttt"
    report "--verify: CPU time" "$cpu" s
    agreed=$("$BUILD/tests/unit/ttt_values" "$1.ttt" alpha-beta 10000 12)
    report "alpha-beta agrees, from 12 stones up" "$agreed" boards '>= 10000'
    timed 1 tttgen -j 2 --stats "$1" -o stats
    report "--stats: wall time" "$wall" s
    report "--stats: CPU time" "$cpu" s
    report "--stats: memory" "$megabytes" MB
    agree "the positions of $1" "$(awk '$1 == "positions" { print $2 }' stats)" "$2"
    echo "  $2 positions, as expected"
}

time_5x5() {
    generate 5x5k4 draw '< 600' '< 15032' '< 1000'
    local two_threads=$wall board
    timed 1 tttgen -j 1 5x5k4 -o one-thread.ttt
    report "wall time, one thread" "$wall" s
    report "CPU time, one thread" "$cpu" s
    report "two threads over one" "$(calc "$wall / $two_threads")" times '>= 1.7'
    cmp 5x5k4.ttt one-thread.ttt
    rm one-thread.ttt
    for board in 0x0 x.o.x/.o.../o.xx./..o.x/x.o.o; do
        echo "$board" >board
        timed 5 tttplay -t 5x5k4.ttt board
        report "first move from $board" "$(calc "$wall * 1000")" ms '< 50'
        report "its memory" "$megabytes" MB '< 64'
    done
    report "look-ups, from a table just opened" \
        "$(calc "$(ttt_lookups 5x5k4.ttt 100000 | cut -d ' ' -f 1) / 1000")" thousand/s
}

check_5x5() {
    [ -f 5x5k4.ttt ] || tttgen 5x5k4 -o 5x5k4.ttt
    agree "the value after the centre" "$(field 5x5k4 0x2000000 value)" draw
    agree "the replies to the centre" "$(field 5x5k4 0x2000000 best)" 7,9,17,19
    check 5x5k4 135554807014
}

# other GAME VALUE POSITIONS
other() {
    generate "$1" "$2"
    check "$1" "$3"
    rm "$1.ttt"
}

for job in ${TTT_JOBS:-$all_jobs}; do
    heading "tttgen: $job"
    case $job in
    5x5) time_5x5 ;;
    5x5-check) check_5x5 ;;
    6x4k4) other "$job" draw 47311335107 ;;
    6x4k4-gravity) other "$job" loss 94910577 ;;
    7x4k4-gravity) other "$job" draw 2265792710 ;;
    6x5k4-gravity) other "$job" draw 2818972642 ;;
    *) echo "there is no such job; TTT_JOBS takes some of: $all_jobs" >&2 && exit 2 ;;
    esac
done
