#!/usr/bin/env bash
# lifesolve's row search beside qfind, whose path is in QFIND, and everyday questions for its solver.
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

export XDG_STATE_HOME=$PWD

# Sets `options` for lifesolve from qfind's terms: our_options SHIFT PERIOD COLUMNS SYMMETRY
our_options() {
    case $4 in
    asymmetric) options="--width $3" ;;
    odd) options="--width $((2 * $3 - 1)) --symmetry D2" ;;
    even) options="--width $((2 * $3)) --symmetry D2" ;;
    gutter) options="--width $((2 * $3 + 1)) --gutter" ;;
    esac
    options="$options --period $2 --shift 0,$1"
}

# Reads jobs, each with its number of ships: 0 or 1.
beside_qfind() {
    local shift period columns symmetry ships ours logs=0 count=0
    heading "lifesolve --width, one thread, by CPU time: $1"
    while read -r shift period columns symmetry ships; do
        our_options "$shift" "$period" "$columns" "$symmetry"
        timed 1 sh -c "lifesolve -j 1 $options >/dev/null 2>&1; [ \$? = $((1 - ships)) ]"
        ours=$cpu
        report "${shift}c/$period, $columns $symmetry, $ships found" "$ours" s
        [ -n "${QFIND-}" ] || continue
        timed 1 sh -c "'$QFIND' -v ${shift}c/$period -w $columns -s $symmetry -t 1 -f 1 \
            --disable-subperiod --dump-mode disabled </dev/null | grep '^$ships spaceship'"
        report "  qfind takes $(printf %.2f "$cpu") s" "$(calc "$cpu / $ours")" times
        logs=$(calc "$logs + log($cpu / $ours)") count=$((count + 1))
    done
    [ $count = 0 ] || report "geometric mean" "$(calc "exp($logs / $count)")" times ">= 2"
}

ships() {
    beside_qfind "the five jobs" <<'JOBS'
1 4 7 odd 1
2 5 8 gutter 1
1 10 5 even 1
2 7 7 even 0
1 5 8 even 0
JOBS
}

more_ships() {
    beside_qfind "other speeds and widths" <<'JOBS'
1 2 11 odd 1
2 4 9 even 1
1 3 9 asymmetric 0
1 4 8 even 1
2 5 9 asymmetric 0
1 5 8 asymmetric 0
1 6 7 odd 0
2 6 6 even 0
1 7 6 even 0
3 7 8 even 0
3 8 7 odd 0
1 9 5 odd 0
JOBS
}

threads() {
    heading "lifesolve --width, two threads against one"
    local job one
    for job in "2 7 7 even" "1 10 5 even"; do
        # shellcheck disable=SC2086 # It is four words.
        our_options $job
        timed 2 sh -c "lifesolve -j 1 $options >/dev/null 2>&1; [ \$? -le 1 ]"
        one=$wall
        timed 2 sh -c "lifesolve -j 2 $options >/dev/null 2>&1; [ \$? -le 1 ]"
        report "$options" "$(calc "$one / $wall")" times ">= 1.7"
    done
}

questions() {
    heading "lifesolve, everyday questions, by the CPU time of the tool and its solver"
    local status question
    while read -r status question; do
        timed 1 sh -c "lifesolve $question --time 30 >/dev/null 2>&1; echo \$? >status"
        if [ "$(cat status)" = 3 ]; then
            report "$question" "$cpu" s && echo "    gave up: MISSED"
        else
            agree "$question" "$(cat status)" "$status"
            report "$question" "$cpu" s "<= 10"
        fi
    done <<'QUESTIONS'
0 --box 20x20 --period 2
0 --box 12x12 --period 3
0 --box 8x8 --period 4
0 --box 16x16 --period 4
0 --box 10x10 --period 5
0 --box 10x10 --period 6
0 --box 12x12 --period 8
0 --box 9x16 --period 15
0 --box 10x10 --period 4 --shift 1,1
0 --box 10x10 --period 4 --shift 2,0
0 --box 16x6 --period 3 --shift 0,1
1 --box 16x5 --period 3 --shift 0,1
1 --box 5x5 --period 4
0 --all --box 6x6 --period 1 --max-population 8
0 --all --box 7x7 --period 1
0 --all --box 6x6 --period 2
QUESTIONS
}

for part in ${PARTS-ships more_ships threads questions}; do "$part"; done
