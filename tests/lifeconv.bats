# lifeconv's options, and streams of boards.
# shellcheck disable=SC2016 # '$' ends a row of runs.
load formats

@test "-o picks the format and gzip by extension, unless --to is given" {
    local pair
    for pair in lif:105 life:xlife l:xlife RLE:rle mcl:mcl cells:cells mc:mc apg:apg txt:105; do
        lifeconv "$ROOT/patterns/glider.lif" -o "out.${pair%:*}.gz"
        same "$(gzip -dc "out.${pair%:*}.gz")" "$(lifeconv "$ROOT/patterns/glider.lif" -t "${pair#*:}")"
    done
    lifeconv -t 106 -o out.rle <<<'o!'
    same "$(<out.rle)" $'#Life 1.06\n0 0'
}

@test "--crlf ends every line of every format with CR and LF" {
    local format
    for format in 105 106 xlife rle mcl cells mc apg; do
        lifestep "$ROOT/patterns/pulsar.lif" --torus 30x30 >board
        same "$(lifeconv board -t $format --crlf 2>/dev/null)" \
            "$(lifeconv board -t $format 2>/dev/null | sed $'s/$/\r/')"
    done
}

@test "a board is flipped, then turned, then shifted" {
    reads '2 1' '-2,1' --flip x
    reads '2 1' '2,-1' --flip y
    reads '2 1' '-1,2' --rotate 90
    reads '2 1' '1,-2' --rotate -90
    reads '2 1' '9,18' --shift 10,20 --rotate 90 --flip x
    refuses '2 1' "'45' is not a multiple of 90" --rotate 45
    refuses '2 1' 'outside the coordinate range' --shift 4611686018427387903,0
}

@test "a torus turns with its cells and wraps them, and other surprises get a warning" {
    converts '#R 23/3:T6,4\n-3 -2' '#Life 1.06\n#R 23/3:T4,6\n-2 -3' -t 106 --rotate 90
    warns '#R 23/3:P6,4\n0 0' 'cells have moved off the grid' --shift 3,0
    warns '#R 34/2H\n0 0' 'the rule may lack this symmetry' --flip x
    reads '#R 34/2H\n1 0' '-1,0' --rotate 180
}

@test "--rule replaces any rule, even an unknown one" {
    converts 'x = 1, y = 1, rule = Mine\no!' '#Life 1.06\n#R 23/36\n0 0' -t 106 --rule HighLife
    refuses 'o!' "rule 'B9/S'" --rule B9/S
}

@test "losing a rule other than Conway's gets a warning" {
    warns '#r 23/36\n2o$2o!' 'the cells format has no place for the rule B36/S23' -t cells
    warns '#r 23/3:T8,8\n2o$2o!' 'the apg format has no place for the rule B3/S23:T8,8' -t apg
    warns '#R 23/3:P8,8\n3 3' "the mcl format has no place for the pattern's position" -t mcl
    run -0 lifeconv -t cells <<<'2o!'
    same "$output" OO
}

@test "--merge lays boards of one rule over each other" {
    converts '#N a\nx = 1, y = 1\no!\n#N b\nx = 2, y = 1\nbo!' '!Name: a\n!b\nOO' --merge -t cells
    printf '#Life 1.06\n0 0\n#Life 1.06\n#R 23/36\n1 1\n' >two
    run -2 lifeconv --merge two
    contains "$output" 'two:3: cannot merge a board of B36/S23 into one of B3/S23'
    same "$(cells --merge --rule Life two)" '0,0 1,1'
}

@test "a second board in cells or xlife is an error that names --merge" {
    local format
    for format in cells xlife; do
        run -2 lifeconv -t $format <<<$'xs4_33\nxp2_7'
        contains "$output" --merge
    done
}

@test "files joined by cat give the boards that they give apart" {
    local first second
    for first in 105 106 xlife rle mcl cells mc apg; do
        lifeconv "$ROOT/patterns/toad.lif" -t $first -o $first
    done
    for first in 105 106 xlife rle mcl cells mc apg; do
        for second in 105 106 rle mcl cells mc apg; do
            same "$first $(cat $first $second | lifeconv 2>&1)" "$first $(lifeconv $first $second)"
        done
    done
    converts 'x = 1, y = 1\no!#N b\nx = 2, y = 1\n2o!#Life 1.05\n*#Life 1.06\n1 1' \
        '#Life 1.06\n0 0\n#Life 1.06\n#D Name: b\n0 0\n1 0\n#Life 1.06\n0 0\n#Life 1.06\n1 1' -t 106
}

@test "#End is passed on, and a series without its last one is cut short" {
    local format
    for format in 105 106 rle mcl mc; do
        lifegen --count 3 | lifeconv -t $format >series
        same "$(grep -c '^#End' series)" 3
        run -2 --separate-stderr lifeconv < <(sed '$d' series)
        contains "$stderr" 'the stream is cut short'
        same "$(grep -c '^#Life' <<<"$output")" 2
    done
    same "$(lifeconv <<<'o!' | lifeconv -t rle)" $'x = 1, y = 1, rule = B3/S23\no!'
}

@test "a stream that is cut anywhere within a board is refused" {
    lifegen --size 3 --count 2 >series
    local size cut
    size=$(lifegen --size 3 | wc -c)
    for ((cut = size + 1; cut < $(wc -c <series) - 1; cut++)); do
        run -2 lifeconv < <(head -c $cut series)
    done
    run -2 lifestep -n 0 -p < <(lifegen --size 200 --count 3 | head -c 20000)
    same "${output##*: the}" ' stream is cut short: a board stops before its #End'
    run -2 lifeconv < <(head -n 5 series && cat series)
}

@test "boards that announce no #End are taken as they come" {
    same "$(lifegen --count 3 | cat - "$ROOT/patterns/glider.lif" | lifestep -p | wc -l)" 4
    reads '#Life 1.05\n*\n#End\n#Life 1.05\n#N\n.*\n' '0,0 1,0'
}

@test "a board of a series comes out while the pipe is still open" {
    mkfifo in out
    lifeconv -t apg <in >out 3>&- &
    local writer reader line
    exec {writer}>in {reader}<out
    printf '#Life 1.05\n***\n#End\n' >&"$writer"
    read -r -t 20 line <&"$reader"
    same "$line" xp2_7
    printf 'xs4_33\n' >&"$writer"
    read -r -t 20 line <&"$reader"
    same "$line" xs4_33
    exec {writer}>&-
    wait $!
}

@test "100,000 boards pass through in one stream" {
    lifegen --size 4 --count 100000 >boards
    lifeconv boards | cmp - boards
}

@test "one bad file is reported, and the others still convert" {
    echo xs4_33 >good
    echo '3o?' >bad
    run -2 --separate-stderr lifeconv -t apg good bad absent good
    same "$output" $'xs4_33\nxs4_33'
    contains "$stderr" "lifeconv:bad:1:3: unexpected '?'"
    contains "$stderr" 'lifeconv:absent: cannot open'
}

@test "a file converts in place, and stays as it was after an error" {
    echo '3o!' >board.rle
    lifeconv board.rle -o board.rle
    same "$(<board.rle)" $'x = 3, y = 1, rule = B3/S23\n3o!'
    run -2 lifeconv board.rle absent --shift 1,1 -o board.rle
    same "$(<board.rle)" $'x = 3, y = 1, rule = B3/S23\n3o!'
}
