load common

C4=7x6k4-gravity

# Prints the values of one key, on one line: values KEY
values() {
    sed -n "s/.* $1=\([^ ]*\).*/\1/p" | paste -s -d ' ' -
}

# Holds the search against plain alpha-beta, where most boards must need one: agrees GAME COUNT STONES
agrees() {
    local searched
    searched=$(unit ttt_search "$@")
    [ "$searched" -gt $(($2 / 3)) ]
}

@test "Connect Four agrees with plain alpha-beta, on every processor" {
    agrees $C4 300 26
    BOARDTOOLS_CPU=avx2 agrees $C4 40 27
    BOARDTOOLS_CPU=generic agrees $C4 40 27
}

@test "so do its other sizes, up to the largest" {
    agrees 4x4k4-gravity 100 2
    agrees 5x5k4-gravity 100 10
    agrees 9x4k4-gravity 60 23
    agrees 8x7k4-gravity 60 42
    agrees 9x6k4-gravity 60 41
}

@test "so do the other games, up to 64 cells" {
    agrees 5x5k4 100 14
    agrees 8x8k5 60 54
    agrees 64x1k4 30 54
    agrees 5x4k3-misere 60 9
    agrees 8x8k4-gravity 60 51
    agrees $C4-misere 60 29
    agrees 7x5k5-gravity 30 23
}

@test "search and table give the same lines" {
    for game in 4x3k3{,-misere}{,-gravity} 4x4k4 4x4k3-misere 5x4k4 5x4k4-gravity 2x2k1 1x5k2-gravity; do
        tttgen "$game" -o table
        for seed in 1 2 3 4 5 6; do
            tttplay --self --level medium --seed "$seed" -t table <<<0x0
        done >boards
        tttplay -m -t table boards >expected
        tttplay -m boards | cmp expected
        tttplay --level hard boards | cmp <(tttplay --level hard -t table boards)
    done
}

@test "the transposition table keeps positions apart, also as it grows" {
    unit ttt_transposition
}

@test "empty boards have their published values" {
    tttplay --value >answers <<<$'0x0 game=6x4k4-gravity\n0x0 game=8x4k4-gravity\n0x0 game=6x5k4-gravity'
    same "$(values value <answers), $(values plies <answers)" 'loss loss draw, 24 32 30'
    tttplay --value >answers <<<$'0x0 game=5x5k4\n0x0 game=6x6k5\n0x0 game=6x5k4\n0x0 game=4x4k3-misere'
    same "$(values value <answers)" 'draw draw win loss'
}

@test "threads and a small table give the same answers" {
    printf '%s\n' 4444452 12345671 "7,9 game=5x5k4" >boards
    tttplay -a -j 1 -g $C4 --no-book --from moves boards >expected
    tttplay -a -j 4 -g $C4 --no-book --from moves --memory 4M boards | cmp expected
    run -2 tttplay -g $C4 --memory 1M <<<0x0
    contains "$output" 'needs at least 2'
}

@test "--value gives the value alone, and under gravity best moves are also columns" {
    same "$(tttplay --value <<<0x200)" '0x200 game=3x3k3 turn=o value=draw plies=8'
    same "$(tttplay -a -g $C4 --from moves <<<4455)" \
        '0xA0014000000000000000 game=7x6k4-gravity turn=x move=33 value=win plies=3 best=38,41 columns=3,6'
}

@test "a board of 64 cells is read and written whole" {
    board=0x80000000000000000000000000000001
    same "$(tttplay --value -g 8x8k2 <<<$board)" "$board game=8x8k2 turn=x value=win plies=1"
    run -2 tttplay -g 8x8k2 <<<0x1${board#0x}
    contains "$output" 'bits beyond the 64 cells'
    run -2 tttplay -g 13x5k4
    contains "$output" 'at most 64 cells'
}

@test "when time runs out, the value is unknown, a move is still given and the exit is 3" {
    run -3 tttplay --value -g 9x6k4-gravity --time 0.05 <<<$'0x0\n0x0 game=3x3k3'
    same "${lines[0]}" '0x0 game=9x6k4-gravity turn=x value=unknown best=50 columns=5 timeout=yes'
    same "${lines[1]}" '0x0 game=3x3k3 turn=x value=draw plies=9'
    run -3 tttplay -m -g 9x6k4-gravity --time 0.05 <<<0x0
    contains "$output" ' moves=46:unknown,47:unknown,'
    run -3 tttplay -g 9x6k4-gravity --time 0.05 --from moves -o out <<<12131
    contains "$(cat out)" ' move=19 value=unknown timeout=yes'
}

@test "a person can play a game that is too large to solve" {
    run -0 tttplay -g 9x6k4-gravity --side o --time 0.05 <<<$'hint\nquit'
    contains "$output" 'I play column 5, the best that I found in time.'
    contains "$output" 'That is a guess'
}

@test "--list writes each position once, with the table's value" {
    tttgen --list 3x3k3 >list
    same "$(wc -l <list) $(sort -u list | wc -l) $(grep -c value=draw list)" '5478 5478 1068'
    tttplay --value list | cmp list
    tttgen --list 4x4k4-gravity >list
    same "$(wc -l <list) $(sort -u list | wc -l)" '161029 161029'
    same "$(tttgen --list 1x32k2-gravity | wc -l)" 33
    same "$(tttgen --list 4x3k3-misere | wc -l)" 111973
}

@test "a book changes no answer, and is the same on every processor" {
    tttgen --book 5x4k4-gravity --plies 3 --nodes 2^10 -o book
    BOARDTOOLS_CPU=generic tttgen -j 3 --book 5x4k4-gravity --plies 3 --nodes 2^10 | cmp book
    run -0 tttgen --verify book --samples all
    [[ $output =~ ^ok\ game=5x4k4-gravity\ values=[0-9]{3,}\ checked=[0-9]{3,}$ ]]
    tttgen --book --verify - --samples 5 <book
    for seed in 1 2 3 4 5 6 7 8; do
        tttplay --self --level easy --seed "$seed" --book book <<<0x0
    done >boards
    tttplay -m --book book boards | cmp <(tttplay -m boards)
}

@test "an interrupted book is saved, and can be resumed" {
    run -124 timeout -s INT 1 tttgen --book 6x5k4-gravity --plies 12 --nodes 0 -o book
    [ ! -e book ]
    tttgen --verify book.partial
    tttgen --book 4x4k4-gravity --plies 2 -o small
    tttgen --book --resume small --plies 4 -o small
    tttgen --verify small --samples all 4x4k4-gravity
    [ "$(wc -c <small)" -gt "$(tttgen --book 4x4k4-gravity --plies 2 | wc -c)" ]
    run -2 tttgen --book 5x4k4-gravity --resume small -o other
    same "$output" 'tttgen:small: the book is for 4x4k4-gravity, not 5x4k4-gravity'
    run -2 tttgen --book 4x4k4 -o other
    contains "$output" 'only a game with gravity'
    [ ! -e other ] && [ ! -e other.partial ]
}

@test "a damaged book is an error, and never a move" {
    tttgen --book 4x4k4-gravity --plies 2 -o book
    same "$(unit ttt_book book)" "\
the book is damaged: its score for 0x0 does not fit the moves from there
the book is damaged: a search gives another score for 0x0"
    head -c -9 book >short
    run -2 --separate-stderr tttplay --book short <<<0x0
    same "$output$stderr" 'tttplay:short: the book is damaged or cut short: it fails its checksum'
    run -1 tttgen --verify short
    run -2 tttplay book
    contains "$output" 'this is a book, not boards'
}

@test "the book for 7x6 is sound, and plays the game that Connect Four is known to be" {
    tttgen --verify "$ROOT/data/$C4.book" --samples 5 $C4
    same "$(tttplay -m -g $C4 --time 20 <<<0x0)" "0x0 game=$C4 turn=x value=win plies=41 best=39 \
columns=4 moves=36:loss:40,37:loss:42,38:draw:42,39:win:41,40:draw:42,41:loss:42,42:loss:40"
    tttplay --self -g $C4 <<<0x0 >game
    same "$(values plies <game), $(values result <game)" "$(seq 41 -1 0 | xargs), x"
}

@test "books of format version 1 keep opening" {
    tttgen --verify "$ROOT/tests/fuzz/cases/ttt_book/4x4k4-gravity.book" --samples all
}

@test "known Connect Four positions have their values and plies" {
    [ -d "${BOARDTOOLS_MNK-}/connect4" ] || skip "BOARDTOOLS_MNK names no folder with connect4/"
    for file in "$BOARDTOOLS_MNK"/connect4/*{easy,middle-medium}.txt; do # lines of MOVES VALUE PLIES
        cut -d ' ' -f 1 "$file" | tttplay --value -g $C4 --from moves |
            sed -E 's/.*value=//; s/plies=//' | cmp <(cut -d ' ' -f 2- "$file")
    done
}
