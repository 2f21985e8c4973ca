#!/usr/bin/env bash
# tttplay without a table. BOARDTOOLS_MNK/connect4 may hold Pascal Pons's test sets, and
# BOARDTOOLS_CONNECT4_PEERS may name solvers, parted by colons, that read lists of moves.
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

solve=(tttplay --value --no-book -g 7x6k4-gravity --from moves)
IFS=: read -ra peers <<<"${BOARDTOOLS_CONNECT4_PEERS-}"
product=1

# Times the first positions of a test set, beside the better of the peers: race SET COUNT
race() {
    local ours best=1e9 peer
    head -n "$2" "$BOARDTOOLS_MNK/connect4/$1.txt" | cut -d ' ' -f 1 >positions
    timed 1 "${solve[@]}" -j 1 positions -o answers
    ours=$cpu
    agree "$1" "$(sed -E 's/.*value=//; s/plies=//' answers)" \
        "$(head -n "$2" "$BOARDTOOLS_MNK/connect4/$1.txt" | cut -d ' ' -f 2-)"
    report "$1, $2 positions" "$ours" s
    for peer in "${peers[@]}"; do
        # shellcheck disable=SC2016
        timed 1 sh -c '"$0" <positions 2>&1' "$peer"
        report "the same by $(basename "$peer")" "$cpu" s
        best=$(calc "($cpu < $best ? $cpu : $best)")
    done
    product=$(calc "$product * $best / $ours")
}

if [ -d "${BOARDTOOLS_MNK-}/connect4" ]; then
    heading "Connect Four, one thread, no book: CPU time"
    race middle-medium 500
    race begin-medium 100
    race begin-hard 20
    [ ${#peers[@]} = 0 ] ||
        report "speed over the better peer, geometric mean" "$(calc "$product ^ (1 / 3)")" times '>= 1.5'
fi

heading "Connect Four, one position"
echo 4455 >easy
timed 5 "${solve[@]}" easy
report "an easy one, from start to exit" "$(calc "$wall * 1000")" ms '< 20'
echo 0x0 >empty
timed 1 "${solve[@]}" -j 1 empty
one_thread=$wall
report "the empty board, no book, one thread" "$wall" s
report "its memory" "$megabytes" MB
timed 1 "${solve[@]}" -j 2 empty
report "two threads over one" "$(calc "$one_thread / $wall")" times '>= 1.6'

heading "Connect Four with the book"
book=$ROOT/data/7x6k4-gravity.book
report "the book" "$(calc "$(wc -c <"$book") / 1000")" KB '< 2000'
timed 5 tttplay -a -g 7x6k4-gravity empty
report "analysis of the empty board" "$(calc "$wall * 1000")" ms '< 50'
read -r mean worst < <(ttt_openings "$book" 100)
report "a move in the first 16 plies of 100 games: mean" "$mean" s
report "the worst of them" "$worst" s '< 1'

heading "Without gravity"
timed 1 tttplay --value -j 2 -g 6x5k4 empty -o answer
agree 6x5k4 "$(cut -d ' ' -f 4 answer)" value=win
report "6x5k4 is proved a win, two threads" "$wall" s '< 120'
