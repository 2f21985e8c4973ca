#!/usr/bin/env bats
# boardshow on a terminal, driven through a tmux server of the test's own.
load common
load show
load terminal

FOREVER="lifestep -n inf --every 1"

generation() {
    screen | awk 'NR == 1 { print $2 }'
}

# The column and row of the first block on the screen.
block_place() {
    screen | LC_ALL=C awk 'match($0, /\342\226/) && !seen++ { print RSTART, NR }'
}

block_is_at() {
    [ "$(block_place)" = "$1" ]
}

@test "a board is drawn in half blocks and colour, under its caption" {
    start "boardshow --scale 1 $GLIDER"
    shows '^generation 0  population 5  Glider'
    shows '^ ▄▄█'
    contains "$(screen -e)" $'\e[38;5;'
}

@test "NO_COLOR leaves out all colour, and a locale that is not UTF-8 gets ASCII" {
    start "NO_COLOR=1 LC_ALL=C boardshow $GLIDER; echo done"
    shows '^done'
    contains "$(screen)" $'.....\n..*..\n...*.\n.***.\n.....'
    [[ $(screen -e) != *$'\e'* ]]
}

@test "a board too large for half blocks is fitted to the window in braille" {
    start "lifegen --size 500 | boardshow; echo done"
    shows '^done'
    shows '^generation 0 .* scale 1/6'
    shows '⣿⣿⣿'
}

@test "unrelated boards and moves are listed one below the other" {
    printf 'xx./oo./...\nxx./oo./x..\nxx./ooo/x..\n' >moves
    start "boardshow $GLIDER $GUN moves; echo done"
    shows '^done'
    run screen -S -50
    contains "$output" 'population 5'
    contains "$output" 'population 36'
    contains "$output" '│(X)│   │   │'
    contains "$output" '│[O]│[O]│[O]│'
}

@test "a film plays in place, and leaves only its last frame behind" {
    lemsim --every 50 "$DEMO" >frames
    start "(sed '/^#End/q' frames; sleep 0.3; sed '1,/^#End/d' frames) | boardshow --fps 99"
    shows "^frame $(grep Gen= frames | tail -n 1 | cut -d= -f2) "
    is_restored
    same "$(screen -S -50 | grep -c '^frame ')" 1
}

@test "space pauses, a dot steps and q quits" {
    start "$FOREVER $GLIDER | boardshow"
    shows '^generation [1-9]'
    modes_are '1 0'
    term send-keys Space
    shows PAUSED
    local paused
    paused=$(generation)
    sleep 0.2
    same "$(generation)" "$paused"
    term send-keys . . .
    shows "^generation $((paused + 3)) "
    term send-keys Space
    shows '^space pause'
    term send-keys q
    shows 'status 0'
    is_restored
}

@test "arrows pan, + and - zoom, and a resize is followed, even while the input is silent" {
    start "(lifestep --every 1 $ROOT/patterns/block.lif; sleep 60) | boardshow"
    shows '^generation 1 '
    eventually block_is_at '39 12'
    term send-keys Right Down
    eventually block_is_at '29 10'
    term send-keys 0 +
    shows ' ██████$'
    term send-keys - -
    shows ' (██|▄▄)$'
    term send-keys 0
    term resize-window -x 60 -y 14
    eventually block_is_at '29 7'
}

@test "the view zooms out as the pattern grows" {
    start "lifestep -n inf --every 60 $GUN | boardshow --fps 50"
    shows 'scale 1/'
}

@test "the terminal is restored after Ctrl-Z, Ctrl-C and a kill" {
    start "$FOREVER $GLIDER | boardshow"
    shows '^space pause'
    term send-keys C-z
    shows Stopped
    is_restored
    term send-keys fg Enter
    shows '^space pause'
    term send-keys Space
    shows PAUSED
    term send-keys C-c
    shows 'status 130'
    term send-keys "clear; $FOREVER $GLIDER | sh -c 'echo \$\$ >pid; exec boardshow'" Enter
    shows '^space pause'
    kill "$(cat pid)"
    shows 'status 143'
    is_restored
}

@test "an error in a film is left on the restored screen" {
    lifestep -n 2 --every 1 "$GLIDER" >run
    start "boardshow run missing"
    shows 'status 2'
    shows '^boardshow:missing: cannot open'
    is_restored
}

@test "binary output to a terminal is refused" {
    start "for to in png gif ppm; do boardshow --to \$to $GLIDER; done"
    shows 'status 2'
    same "$(screen | grep -c 'is binary')" 3
}

@test "a level has its legend, and its doors and hazards their letters" {
    start "boardshow $DEMO; echo done"
    shows '^done'
    shows '^\* earth  V entrance  # steel  ~ water  E exit'
    same "$(screen | grep -v entrance | grep -oE '[VE]|~{9}' | sort -u | xargs)" 'E V ~~~~~~~~~'
}

@test "ids and trails play with a level, and stay on its last frame" {
    start "lemsim --every 16 $DEMO | boardshow --ids --trails --fps 200; echo done"
    shows '^done'
    shows 'X.*o'
    shows '#1'
    shows 'X death'
}

@test "a plot grows while its input comes, and ends as one picture" {
    start "lifestep -n inf --every 1 -p $GUN | boardshow --plot"
    shows '^space pause'
    shows '└─*┬'
    shows '[⣀⠤⠒⠉]'
    term send-keys q
    is_restored
    same "$(screen -S -50 | grep -c '^population')" 1
}

@test "a gravity game has discs and numbered columns" {
    start "echo 4455667 | boardshow -g 7x6k4-gravity --from moves; echo done"
    shows '^done'
    shows '│ ○ │ ○ │ ○ │ · │$'
    shows '│\[●\]│\[●\]│\[●\]│\[●\]│$'
    shows '^  1   2   3   4   5   6   7'
}
