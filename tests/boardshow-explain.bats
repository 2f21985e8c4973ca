#!/usr/bin/env bats
# What boardshow adds to explain a picture: legends, ids, trails, values, plots and tracking.
load common
load show

R_PENTOMINO=$ROOT/patterns/r-pentomino.lif SHIP=$ROOT/patterns/copperhead.lif

# A frame of 60 by 30 pixels at a time, with the marks given: frame_at TIME MARK...
frame_at() {
    printf '#Life 1.05\n#D Gen=%s\n' "$1"
    printf '#D Lem.%s\n' 'map 60 30' "${@:2}"
    echo '#End'
}

@test "a level's JSON is drawn with its skills, its scenery and a legend of just that" {
    boardshow "$DEMO" >text
    contains "$(head -n 1 text)" 'target=11/12 frames=3600 bomber=1 blocker=1 builder=2 basher=1 digger=1 '
    same "$(tail -n 1 text)" '* earth  V entrance  # steel  ~ water  E exit'
    lemsim --every 9999 "$DEMO" | grep -v Lem.lemming | boardshow --no-caption >frames
    same "$(sed '1d;$d' text)" "$(head -n 30 frames)"
}

@test "a report in place of frames gets, once, the command that makes them" {
    for tool in lemsim 'lemsim --events' 'lemcheck --json'; do
        run -2 boardshow < <($tool "$DEMO")
        same "$output" 'boardshow:<stdin>: this JSON is no level; to see a run, draw its frames: lemsim --every 4 LEVEL | boardshow'
    done
}

@test "a bad level in a pack is reported, and the others are drawn" {
    { cat "$DEMO"; echo '{"lemmings": -1}'; cat "$DEMO"; } >pack.json
    run -2 --separate-stderr boardshow pack.json
    contains "$stderr" 'boardshow:pack.json:'
    same "$(grep -c title=Demo <<<"$output")" 2
}

@test "a legend adds a band below a picture, and plain frames get one only on request" {
    need pamfile
    frame 'sand 0,11,4x1' 'lemming 0 9,11 left mine 0' >one
    same "$(boardshow --legend one | tail -n 2)" $';;;;**************************\n* earth  ; sand  m miner'
    same "$(boardshow one | tail -n 1)" ';;;;**************************'
    contains "$(boardshow -t ppm --scale 10 --no-caption one | pamfile)" '400 by 120 '
    contains "$(boardshow -t ppm --scale 10 --no-caption --legend one | pamfile)" '400 by 188 '
}

@test "every id of a crowd on one spot can be read" {
    local crowd=() id
    for id in {0..24}; do crowd+=("lemming $id 30,25 right walk 0"); done
    same "$(frame_at 1 "${crowd[@]}" | boardshow --ids --no-caption | grep -oE '[0-9]+' | sort -n)" "$(seq 0 24)"
}

@test "ids for which there is no room are counted" {
    local crowd=() id
    for id in {1000..1499}; do crowd+=("lemming $id 30,25 right walk 0"); done
    frame_at 1 "${crowd[@]}" | boardshow --ids --no-caption >text
    same "$(($(grep -oE '1[0-9]{3}' text | wc -l) + $(sed -n 's/ ids left out.*//p' text)))" 500
}

@test "an id stands right above its lemming" {
    frame_at 1 'lemming 7 10,25 right walk 0' 'lemming 12 50,20 left walk 0' | boardshow --ids --no-caption >text
    same "$(awk '/[0-9]/ { print NR - 1, match($0, /[0-9]/) - 1, $1 }' text)" $'8 49 12\n13 10 7'
}

@test "a trail joins a lemming's places, is dotted over a long gap, and ends with its run" {
    {
        frame_at 0 'lemming 0 2,10 right walk 0' 'lemming 1 2,20 right walk 0'
        frame_at 16 'lemming 0 11,10 right walk 0'
        frame_at 17 'lemming 1 11,20 right walk 0'
    } >run
    same "$(boardshow --trails --no-caption run | tail -n 30 | grep -nF .)" $'7:  ..........\n17:  ..  .  .'
    frame_at 3 'lemming 0 2,10 right walk 0' >>run
    same "$(boardshow --trails --no-caption run | tail -n 30 | grep -nF .)" '7:  .'
}

@test "assignments and deaths are marked with who and why, and those at one place together" {
    frame_at 9 'assign 3 4 10,10 digger' 'saved 4 9 30,20' 'death 5 '{1,2,3}' 45,28 water' >one
    boardshow --trails --no-caption one >text
    same "$(grep -n '[^ .]' text | tr -s ' ')" $'6: #4 digger\n7: o\n24: #1-3 dead: water\n25: X'
    contains "$(frame_at 9 'death 5 '{1,2,5,6,9}' 25,28 fire' | boardshow --trails)" '#1,2,5 +2 dead: fire'
}

@test "pictures show ids, trails and marks in their colours" {
    need ppmhist
    { frame_at 0 'lemming 0 2,25 right walk 0'; frame_at 9 'death 9 1 50,9 fire' 'lemming 0 32,25 right walk 0'; } >run
    count() {
        boardshow -t ppm --no-caption --scale 2 run "${@:2}" | pamsplit - picture%d 2>/dev/null
        pixels "$1" <picture1
    }
    same "$(count '180 196 220') $(count '255 75 75')" '0 0'
    [ "$(count '180 196 220' --trails)" -ge 50 ]
    [ "$(count '255 75 75' --trails)" -ge 100 ]
    [ "$(count '92 178 255' --ids)" -gt "$(($(count '92 178 255') + 30))" ]
}

@test "each move's value and plies stand in its cell, and the best moves are starred" {
    run -0 boardshow < <(tttplay -m <<<x.o/.x./..o)
    same "${lines[2]}${lines[4]}${lines[6]}" '|   X   |loss 2 |   O   ||loss 2 |   X   |*draw 5||loss 2 |loss 2 |   O   |'
    run -0 boardshow < <(tttplay -a <<<x.o/.x./..o)
    same "${lines[2]}${lines[4]}${lines[6]}" '|X| |O|| |X|*|| | |O|'
    run -0 boardshow <<<'0x0 moves=1:unknown,2:win'
    same "${lines[2]}" '| ? |win|   |'
}

@test "fields that do not fit the board are skipped, as unknown ones are" {
    local fields
    for fields in best=1 best=10 best=2x best=0 moves=2 moves=2:good 'note=1 # best=2'; do
        same "$(boardshow --legend <<<"0x2 $fields")" "$(boardshow <<<0x2)"
    done
}

@test "pictures of games show values, best moves and discs" {
    need ppmhist
    tttplay -m <<<xx./oo./... | boardshow --no-caption -o values.ppm
    for colour in '76 240 140' '255 75 75' '238 241 246' '255 226 122'; do
        [ "$(pixels "$colour" <values.ppm)" -gt 100 ]
    done
    boardshow --no-caption -g 8x8k4-gravity --from moves -o discs.ppm <<<888
    local red yellow
    red=$(pixels '240 74 64' <discs.ppm) yellow=$(pixels '255 210 60' <discs.ppm)
    ((yellow > 1000 && red > 3 * yellow / 2 && red < 5 * yellow / 2))
}

@test "a gravity game has numbered columns and its winning line, up to the 64th cell" {
    run -0 boardshow -g 8x8k4-gravity --from moves <<<5566778
    same "${lines[9]}" '|   |   |   |   |[X]|[X]|[X]|[X]|'
    same "$(boardshow --legend -g 8x8k4-gravity --from moves <<<55 | tail -n 1)" '( last move'
    same "${lines[11]}" '  1   2   3   4   5   6   7   8'
}

@test "a plot has its peak, axes at round numbers, and the curve where they say" {
    printf '%s\t%s\n' 0 0 50 100 100 0 | boardshow --plot >plot
    same "$(head -n 3 plot)" "peak=100 at=50 last=0
population
100 +$(printf '%37s*' '')"
    same "$(tail -n 2 plot | xargs)" '0 10 20 30 40 50 60 70 80 90 100 generation'
    [[ $(grep '^  0 +' plot) =~ ^\ \ 0\ \+\*+\ +\*+$ ]]
}

@test "thinning keeps a single peak and a single trough among 300,000 samples" {
    awk 'BEGIN { for (i = 0; i < 300000; i++) print i "\t" (i == 77777 ? 1000 : i == 222223 ? 0 : 500) }' >series
    boardshow --plot series >plot
    same "$(head -n 1 plot)" 'peak=1000 at=77777 last=500'
    same "$(grep -E '^ *(1000|0) \+' plot | awk '{ print index($0, "*") }' | xargs)" '26 60'
}

@test "thinning keeps the extremes of every stretch, on random series" {
    unit show series
}

@test "--log makes equal factors equal steps" {
    printf '%s\t1%s\n' 0 '' 1 0000000000 2 00000000000000000000 | boardshow --plot --log >plot
    same "$(grep -F '+' plot | sed -n '1p;6p;11p' | awk '{ print $1, int(index($0, "*") / 10) }' | xargs)" '1e20 7 1e10 4 1 0'
}

@test "boards, and a table from a spreadsheet, plot as lifestep -p does" {
    lifestep -n 99 --every 1 -p "$R_PENTOMINO" >series
    boardshow --plot series >expected
    lifestep -n 99 --every 1 "$R_PENTOMINO" | boardshow --plot | cmp - expected
    { echo Generation,Population; tr '\t' , <series | sed 's/$/\r/'; } | boardshow --plot | cmp - expected
    sed 's/.*/"&",/; s/\t/","/' series | boardshow --plot | cmp - expected
    same "$(boardshow --plot <<<'1e3 2.5e3' | head -n 1)" 'peak=2500 at=1000 last=2500'
    for format in png gif ppm html; do boardshow --plot -t $format series >picture; done
}

@test "each file is a curve with a name of its own" {
    printf '0\t1\n9\t1\n' >flat
    printf '10\t0\n19\t9\n' >rising
    same "$(boardshow --plot flat rising | sed -n '1p;$p')" $'peak=9 at=19 curves=2\n* 1 flat  o 2 rising'
}

@test "bad input to a plot is reported with its place" {
    run -2 --separate-stderr boardshow --plot <<<$'0\t5\n1\tmany'
    contains "$stderr" '<stdin>:2:3: expected a population'
    run -2 boardshow --plot <<<$'0\t5\n#N/A\t6'
    contains "$output" '<stdin>:2:1: expected a generation'
    run -2 boardshow --plot <<<$'#N/A\t6\n1\t5' # not a comment above a Life cell
    contains "$output" '<stdin>:1:1: expected a generation'
    contains "$(boardshow --plot <<<$'#generation population\n0 5\n1 7')" 'peak=7 at=1'
    run -2 boardshow --plot </dev/null
    contains "$output" 'no population to plot'
    run -2 boardshow --plot < <(yes $'0\t1' | head -n 257)
    contains "$output" ':257: a plot holds 256 curves'
    run -2 boardshow <<<$'0\t5\n1\t6'
    contains "$output" 'draw them with --plot'
}

@test "a tracked ship stands still: the pictures repeat with its period" {
    need pamsplit
    lifestep -n 49 --every 1 "$SHIP" | boardshow --track --no-caption --scale 1 -t ppm | pamsplit - ship%d 2>/dev/null
    for i in {10..49}; do cmp "ship$i" "ship$((i % 10))"; done
    same "$(stars <ship47 | tr -cd '*' | wc -c)" "$(lifestep -n 47 -p "$SHIP" | cut -f 2)"
    contains "$(lifestep -n 400 --every 400 "$GLIDER" | boardshow --track)" 'generation=400 population=5 moved=100,100 '
}

@test "tracking goes round a torus, and leaves alone what does not travel" {
    lifestep --torus 9x7 -n 120 --every 4 "$GLIDER" | boardshow --track --no-caption >still
    same "$(paste - - - - - - - <still | uniq -c | awk '{ print $1 }')" 31
    same "$(lifestep -n 90 --every 1 "$ROOT/patterns/pulsar.lif" | boardshow --track | grep -c moved=0,0)" 91
}

@test "a pattern that never repeats is tracked too" {
    local i
    for i in 1 2 3; do printf '#Life 1.05\n#D Gen=%s\n#P %s 0\n%s\n#End\n' $i $((i * 50)) "$(printf '%*s' $i '' | tr ' ' '*')"; done >run
    same "$(boardshow --track run | grep -o 'moved=[^ ]*' | xargs)" 'moved=0,0 moved=50,0 moved=100,0'
    same "$(lifeconv --rotate 180 run | boardshow --track | grep -o 'moved=[^ ]*' | tail -n 1)" moved=-100,0
}
