#!/usr/bin/env bats
# boardshow's input, options and plain text.
load common
load show

@test "a Life board is a caption and rows of dots and stars" {
    run -0 boardshow <<<$'#N Glider\nx = 3, y = 3\nbo$2bo$3o!'
    [[ ${lines[0]} == 'generation=0 population=5 view='*',3x3 title=Glider' ]]
    same "${lines[*]:1}" '.*. ..* ***'
}

@test "the gun has 63 cells at generation 100" {
    lifeconv <"$GUN" | lifestep -n 100 | boardshow >text
    contains "$(head -n 1 text)" 'generation=100 population=63 '
    same "$(tr -cd '*' <text | wc -c)" 63
}

@test "a bounded grid is shown whole, and an empty plane as its caption alone" {
    run -0 boardshow <<<$'#Life 1.05\n#R 23/3:T4,2\n#P 0 0\n*'
    same "$output" $'generation=0 population=1 rule=B3/S23:T4,2 view=-2,-1,4x2\n....\n..*.'
    run -0 boardshow <<<'#Life 1.05'
    same "$output" 'generation=0 population=0'
}

@test "--view crops, and --scale magnifies or shrinks" {
    printf '#Life 1.05\n#P 10 20\n*..*\n.*\n' >board
    same "$(boardshow --no-caption --view 9,20,3x3 board)" $'.*.\n..*\n...'
    same "$(boardshow --no-caption --view 10,20,2x1 --scale 2 board)" $'**..\n**..'
    same "$(boardshow --view 10,20,6x2 --scale 1/2 board)" \
        $'generation=0 population=3 view=10,20,6x2 scale=1/2\n**.'
}

@test "text is exact up to 1024 cells a side, and then scaled down" {
    run -0 boardshow <<<$'#Life 1.05\n#P 0 0\n*\n#P 1023 0\n*'
    same "${#lines[1]}" 1024
    run -0 boardshow <<<$'#Life 1.05\n#P 0 0\n*\n#P 1024 0\n*'
    contains "${lines[0]}" ' scale=1/10'
    [[ ${lines[1]} =~ ^\*\.{101}\*$ ]]
}

@test "10^15 cells, and the corners of the plane, are drawn in every format" {
    huge_square >square.mc
    printf '#Life 1.05\n#P -4611686018427387903 -4611686018427387903\n*\n' >corners
    printf '#P 4611686018427387903 4611686018427387903\n*\n' >>corners
    run -0 boardshow square.mc
    contains "${lines[0]}" 'population=1125899906842624 '
    contains "${lines[0]}" ' scale=1/524288'
    same "$(boardshow corners | tr -cd '*')" '**'
    for format in png gif ppm html; do
        boardshow --to $format square.mc >picture
        boardshow --to $format corners >picture
    done
}

@test "zoomed-out samples agree with a count of the cells" {
    unit show cells
}

@test "a hex board is the grid of the design" {
    run -0 boardshow <<<0x165A9
    same "$output" $'board=0x165A9\n-------\n|O|X|X|\n-------\n|X|O|O|\n-------\n|X|O|O|\n-------'
    run -0 boardshow <<<0x23
    same "${lines[2]}" '|?| |X|'
}

@test "a hex line's game is its own, or else that of --game" {
    run -0 boardshow --game 4x1k2 <<<$'0x2\n0x2 game=2x1k2'
    same "${lines[2]} ${lines[6]}" '|X| | | | |X| |'
}

@test "--first says whose turn it is when the counts are equal" {
    contains "$(boardshow --to html --scale 8 <<<xo./.../...)" '"title":"X to move"'
    contains "$(boardshow --to html --scale 8 --first o <<<xo./.../...)" '"title":"O to move"'
}

@test "a bad hex line is reported with its place, and the others are drawn" {
    run -2 --separate-stderr boardshow <<<$'0x2\n0xZ\n0x1'
    contains "$stderr" 'boardshow:<stdin>:2:'
    same "$(grep board= <<<"$output")" $'board=0x2\nboard=0x1'
}

@test "a line that could be cells or a game is not guessed at" {
    run -2 --separate-stderr boardshow <<<'....O....'
    contains "$stderr" '--from hex or --from cells'
    contains "$(boardshow --from hex <<<'....O....')" '| |O| |'
    contains "$(boardshow --from cells <<<'....O....')" 'population=1 '
}

@test "a frame shows its counts, its zones and each lemming's direction and job" {
    frame 'steel 0,11,3x1' 'exit 27,10,2x1' 'water 30,11,4x1' 'fire 34,11,3x1' 'trap 37,11,3x1' \
        'entrance 5,2 right' 'lemming 0 1,11 right walk 0' 'lemming 1 4,11 left walk 0' \
        'lemming 2 8,11 left build 0' 'lemming 3 12,11 right dig 0' \
        'lemming 4 16,11 left block 0' | boardshow >text
    same "$(head -n 1 text)" 'frame=7 saved=2 dead=1 out=5 target=5/9 view=0,0,40x12'
    same "$(sed -n 4p text)" '    VVV'
    same "$(tail -n 2 text)" ' >  <  <b   d>  T          EE
###***************************~~~~^^^%%%'
}

@test "a title cannot reach the terminal as an escape sequence" {
    run -0 boardshow <<<$'#Life 1.05\n#D Name: a\e[2Jb\xc2\x9bc\xc3\xa9\n*'
    contains "${lines[0]}" 'title=a?[2Jb?c?'
}

@test "one bad file among many is reported, and the rest are drawn" {
    printf '#Life 1.05\n#P 0 0\n*?\n' >bad
    run -2 --separate-stderr boardshow "$GLIDER" bad missing "$GUN"
    contains "$stderr" 'boardshow:bad:3:2: '
    contains "$stderr" 'boardshow:missing: cannot open'
    same "$(grep -c population <<<"$output")" 2
}

@test "each board of a series is shown as soon as it is whole" {
    mkfifo in out
    boardshow <in >out 3>&- &
    exec 5>in 6<out
    printf '#Life 1.05\n#P 0 0\n**\n#End\n' >&5
    read -r -t 10 caption <&6
    exec 5>&-
    wait $!
    contains "$caption" population=2
}

@test "bad options are refused with their cause" {
    while IFS='|' read -r options cause; do
        read -ra words <<<"$options"
        run -2 --separate-stderr boardshow "${words[@]}" "$GLIDER"
        contains "$stderr" "$cause"
    done <<'END'
--fps 0|not from 0.01 to 1000
--fps 1001|not from 0.01 to 1000
--scale 0|not a scale
--scale 1025|greatest value, 1024
--scale 1/17|power of two
--view 1,2|not a corner and a size
--view 0,0,0x5|not a corner and a size
--view 2^62,0,1x1|beyond the range
--theme neon|autumn
--log|goes with --plot
--plot --track|no use
--legend --no-legend|exclude each other
-o photo.jpg|cannot write .jpg files
END
}

@test "what is beyond a limit is refused within 1 GB, and only finished work is kept" {
    need_plain_build
    ulimit -v 1000000
    run -2 boardshow --view 0,0,32769x1 --scale 1 -o wide.png "$GLIDER"
    contains "$output" 'the limit is 32768 a side'
    run -2 boardshow --view 0,0,30000x30000 --scale 1 -o large.gif "$GLIDER"
    contains "$output" '2^29 in all'
    run -2 boardshow --view 0,0,23000x23000 --scale 1 -o large.ppm "$GLIDER"
    contains "$output" memory
    lifestep -n 1024 --every 1 "$GLIDER" >run
    run -2 boardshow -o sheet.png run
    contains "$output" '1024 boards at most'
    same "$(ls)" $'run\nsheet.png.partial'
}

@test "100,000 generations are drawn in bounded memory" {
    need_plain_build
    lifestep -n 99999 --every 1 "$ROOT/patterns/blinker.lif" >run
    ulimit -v 30000
    same "$(boardshow run | grep -c population)" 100000
    same "$(boardshow --to html run | grep -c '"generation"')" 100000
    boardshow --no-caption --scale 1 -o long.gif run
    [ "$(wc -c <long.gif)" -gt 2000000 ]
}
