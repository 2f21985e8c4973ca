load common

setup_file() {
    export TABLES=$BATS_FILE_TMPDIR
    for game in 4x4k4 3x3k3-misere 5x4k4-gravity 7x3k3-gravity{,-misere}; do
        tttgen "$game" -o "$TABLES/$game"
    done
}

# Prints the values of one key, on one line: values KEY
values() {
    sed -n "s/.* $1=\([^ ]*\).*/\1/p" | paste -s -d ' ' -
}

# Types each further argument as a line to a game: converse OPTIONS ANSWER...
converse() {
    local options
    read -ra options <<<"$1"
    printf '%s\n' "${@:2}" | tttplay -i "${options[@]}"
}

@test "a board gets a best move, from the table that make left" {
    same "$(tttplay <<<0x200)" '0x201 game=3x3k3 turn=x move=1 value=draw plies=7'
}

@test "0x165A9, where O began and has won, is analysed as such" {
    for board in 0x165A9 165a9 oxxxooxoo OXX/XOO/XOO board=0x165A9; do
        same "$(tttplay -a <<<"$board")" '0x165A9 game=3x3k3 turn=x value=loss plies=0 result=o'
    done
    same "$(tttplay <<<0x165A9)" "$(tttplay -a --from hex <<<0x165A9)"
}

@test "digits that could mean two things are an error that names the choices" {
    run -2 --separate-stderr tttplay -a <<<$'529\n112112221\n000020000\n5,2\n12 game=4x4k4'
    same "$output" ''
    same "$stderr" "\
tttplay:<stdin>:1:1: '529' can be read in more than one way; say --from hex or --from moves
tttplay:<stdin>:2:1: '112112221' is not a hex board; say --from base4
tttplay:<stdin>:3:1: '000020000' can be read in more than one way; say --from hex or --from base4
tttplay:<stdin>:4:1: '5,2' is not a hex board; say --from moves
tttplay:<stdin>:5:1: '12' can be read in more than one way; say --from hex or --from moves"
    same "$(tttplay -a <<<$'1221\n200\n0\nboard=529\n000000002' | cut -d ' ' -f 1 | xargs)" '0x1221 0x200 0x0 0x529 0x2'
}

@test "--from reads hex, base 4 and moves, and its own output too" {
    same "$(tttplay -a --from hex <<<529)" "$(tttplay -a <<<0x529)"
    same "$(tttplay -a --from base4 <<<112112221)" "$(tttplay -a <<<0x165A9)"
    tttplay -a <<<'.o./.x./..x move=9' >expected
    tttplay -a --from moves <<<529 | cmp expected
    tttplay -a --from moves <<<'5,2, 9' | tttplay -a --from moves | cmp expected
    same "$(tttplay -a --from moves --first o <<<5)" "$(tttplay -a <<<'.../.o./... move=5')"
    same "$(tttplay -a --from moves -t "$TABLES/4x4k4" <<<$'12,\n1,2\n10\n11\n16,3' | values move)" '12 2 10 11 3'
    same "$(tttplay -a --from moves -t "$TABLES/5x4k4-gravity" <<<332 | cut -d ' ' -f 1-4)" \
        '0xA01000000 game=5x4k4-gravity turn=o move=17'
}

@test "a bad move in a list is reported with its place" {
    run -2 tttplay --from moves <<<$'525\n50\n142536\n5x\n11111 game=5x4k4-gravity\n12 game=4x4k4'
    same "$output" "\
tttplay:<stdin>:1:3: cell 5 is taken
tttplay:<stdin>:2:2: 3x3k3 has no cell 0
tttplay:<stdin>:3:6: the game is over before this move
tttplay:<stdin>:4:2: expected the number of a move, not 'x'
tttplay:<stdin>:5:5: column 1 is full
tttplay:<stdin>:6:1: this could be one move or two; write '12,' or '1,2'"
    run -2 tttplay --from moves <<<'5 2 9'
    contains "$output" "1:3: expected key=value, not '2'; write moves as 4453 or 4,4,5,3"
    run -2 tttplay --from base4 <<<1124
    contains "$output" "1:4: '4' is not a base 4 digit"
}

@test "with equal counts X moves, unless the line, --first or a finished line says otherwise" {
    same "$(tttplay <<<xx./oo./... | values move)" 3
    same "$(tttplay <<<'xx./oo./... turn=o' | values move)" 6
    same "$(tttplay --first o <<<xx./oo./... | values move)" 6
    same "$(tttplay --first o <<<'xx./oo./... turn=x' | values move)" 3
    same "$(tttplay -a <<<xxx/oo./o.. | values turn)" o
}

@test "no opponent beats it, whichever side it has and whoever begins" {
    tttgen -o table
    [ "$(unit ttt_values table opponents)" -gt 10000 ]
    [ "$(unit ttt_values "$TABLES/3x3k3-misere" opponents)" -gt 1000 ]
}

@test "it wins as fast, and loses as slowly, as it can" {
    same "$(tttplay -m <<<o../oxx/..x | values moves)" 2:loss:2,3:win:3,7:win:1,8:loss:2
    same "$(tttplay <<<o../oxx/..x | values move)" 7
    same "$(tttplay -a <<<xo./.x./... | values best) $(tttplay -a <<<xo./.x./... | values plies)" '9 4'
}

@test "--self writes every board to the end, and each is an input line" {
    tttplay --self <<<0x0 >game
    same "$(values plies <game)" '9 8 7 6 5 4 3 2 1 0'
    same "$(values result <game)" draw
    head -n 9 game | tttplay | cmp - <(tail -n 9 game)
    same "$(tttplay --self -a <<<0x0 | values best | wc -w)" 9
}

@test "ties go to the lowest cell, or are drawn by --seed" {
    yes 0x0 | head -n 200 >boards || true
    same "$(tttplay boards | sort -u | values move)" 1
    tttplay --seed 1 boards >drawn
    same "$(sort -u drawn | wc -l)" 9
    tttplay --seed 1 boards | cmp drawn
    run -1 cmp -s drawn <(tttplay --seed 2 boards)
}

@test "each level sees as far as it should" {
    # choices LEVEL BOARD
    choices() {
        seq 200 | sed "s|.*|$2|" | tttplay --level "$1" | values move | tr ' ' '\n' | sort -u | xargs
    }
    same "$(choices random xx./oo./...)" '3 6 7 8 9'
    same "$(choices easy xx./oo./...)" 3
    same "$(choices easy xx./o../...)" '3 5 6 7 8 9'
    same "$(choices medium xx./o../...)" 3
    same "$(choices medium x../.o./..x)" '2 3 4 6 7 8'
    same "$(choices hard x../.o./..x)" '2 4 6 8'
    same "$(choices hard x../.../...)" '2 3 4 5 6 7 8 9'
    same "$(choices perfect x../.../...)" 5
}

@test "a board that cannot arise gets its cause and line, and the others still run" {
    run -2 --separate-stderr tttplay <<'END'
xx./.../...
xxx/ooo/...
0x3
0x2 game=5x4k4-gravity
0x40000
xxx/oo./... turn=x
0x200
xxx/xoo/oo. turn=x
0xZ
END
    same "$output" '0x201 game=3x3k3 turn=x move=1 value=draw plies=7'
    same "$stderr" "\
tttplay:<stdin>:1: the stone counts, 2 X and 0 O, differ by more than one
tttplay:<stdin>:2: both sides have a line
tttplay:<stdin>:3: cell 1 holds the illegal value 3
tttplay:<stdin>:4: the stone in cell 1 is floating
tttplay:<stdin>:5:3: there are bits beyond the 9 cells of 3x3k3; game= or --game names another
tttplay:<stdin>:6: it cannot be X's turn: X has more stones
tttplay:<stdin>:8: X has a line, but O moved after it
tttplay:<stdin>:9:3: 'Z' is not a hex digit"
}

@test "a line that may be a slip says how to mend it" {
    run -2 tttplay -a <<<$'0x200 move=1\nx.o\n.../x../o.. game=3x3k3-gravity'
    contains "${lines[0]}" ':1:12: move= is the cell played last, but cell 1 is empty'
    contains "${lines[1]}" '3 rows of 3, all in one word'
    contains "${lines[2]}" 'no game that X began stacks the stones like this; if O began, say turn=o'
}

@test "a table given as a file of boards is named as one" {
    run -2 tttplay "$TABLES/4x4k4"
    same "$output" "tttplay:$TABLES/4x4k4: this is a table, not boards; name it with -t"
}

@test "an untidy file gives the same as a clean one" {
    printf '\357\273\277# boards\r\n\r\n  0X200\tnote=centre  \r\nx.o/.x./..o # two' | gzip >untidy
    same "$(tttplay untidy)" "$(tttplay <<<$'0x200\nx.o/.x./..o')"
}

@test "a line's game comes from game=, then --game, then the table" {
    same "$(tttplay -t "$TABLES/4x4k4" <<<$'0x0\n0x0 game=3x3k3\n0x0' | values game)" \
        '4x4k4 3x3k3 4x4k4'
    same "$(tttplay -t "$TABLES/4x4k4" -g 3x3k3 <<<$'0x0\n0x0 game=4x4k4' | values game)" \
        '3x3k3 4x4k4'
}

@test "a table or book in the data folder is used, and must be sound and for its game" {
    need_plain_build # It copies the programs.
    mkdir -p 'a b/bin' 'a b/data'
    cp "$(command -v tttplay)" 'a b/bin'
    tttgen --book 4x4k4-gravity --plies 2 | head -c -1 >'a b/data/4x4k4-gravity.book'
    run -2 'a b/bin/tttplay' <<<'0x0 game=4x4k4-gravity'
    contains "$output" 'a b/data/4x4k4-gravity.book: the book is damaged or cut short'
    same "$('a b/bin/tttplay' --no-book <<<'0x0 game=4x4k4-gravity' | values value)" draw
    tttgen 4x3k3 -o 'a b/data/4x3k3.ttt'
    mv 'a b/data/4x3k3.ttt' 'a b/data/3x3k3.ttt'
    run -2 'a b/bin/tttplay' <<<0x0
    contains "$output" 'the table is for 4x3k3, not 3x3k3'
}

@test "a damaged table gives an error and no move, and only for the blocks that are damaged" {
    cp "$TABLES/4x4k4" table
    dd if=/dev/zero of=table bs=1 seek=24 count=8000 conv=notrunc 2>/dev/null
    same "$(tttplay -t table <<<0x0 | values value)" draw
    run -2 --separate-stderr tttplay -t table <<<xoxo/xoxo/oxox/ox..
    same "$output" ''
    contains "$stderr" 'tttplay:table: the table is damaged: block'
    head -c -1 "$TABLES/4x4k4" >table
    run -2 tttplay -t table <<<0x0
    contains "$output" 'cut short'
}

@test "above 20 cells, a table gives the same lines as a search" {
    tttplay --self --level easy -t "$TABLES/7x3k3-gravity" <<<$'0x0\n0x0\n0x0' >boards
    tttplay -m -t "$TABLES/7x3k3-gravity" boards | cmp <(tttplay -m boards)
    same "$(tttplay -a -t "$TABLES/7x3k3-gravity" <<<0x0 | values plies)" 9
}

@test "a large misere table leaves distant plies out unless asked, but keeps the value" {
    table=$TABLES/7x3k3-gravity-misere
    same "$(tttplay -a -t "$table" <<<0x0 | values plies)" ''
    tttplay --self --plies -t "$table" <<<0x0 >exact
    same "$(values plies <exact)" "$(seq "$(($(wc -l <exact) - 1))" -1 0 | xargs)"
    for seed in 1 2 3 4 5; do
        tttplay --self --seed "$seed" -t "$table" <<<0x0 >game
        [[ $(values value <game) =~ ^(loss\ )?(win\ loss\ )*win$ ]]
        same "$(tail -n 6 game | values plies)" '5 4 3 2 1 0'
    done
}

@test "a pipe gets each answer at once" {
    coproc tttplay
    echo 0x200 >&"${COPROC[1]}"
    read -r -t 20 answer <&"${COPROC[0]}"
    kill "$COPROC_PID"
    contains "$answer" 0x201
}

@test "a person is asked for a side, and has a second chance after a typo" {
    run -0 converse '' z ' O ' 10 five 1 '' 5
    contains "$output" 'Please type x, o or quit.'
    contains "$output" $'I play cell 1.\n\n-------------\n|(X)| 2 | 3 |\n'
    contains "$output" "There is no cell '10'."
    contains "$output" "There is no cell 'five'."
    contains "$output" 'Cell 1 is taken.'
    contains "$output" $'| X |(X)| 3 |\n-------------\n| 4 | O | 6 |'
    same "${lines[-1]}" Goodbye.
}

@test "the winning line is marked, and a person may take moves back or play again" {
    run -0 converse '--side x' undo 1 2 9 undo hint 9 yes quit
    contains "$output" 'There is no move of yours to take back.'
    contains "$output" $'| X | X |[O]|\n-------------\n|   |[O]|   |\n-------------\n|[O]|   | X |'
    contains "$output" 'Try cell 7. With best play it is a draw.'
    same "$(grep -c 'I win\.' <<<"$output")" 2
    same "$(grep -c '^| 1 | 2 | 3 |' <<<"$output")" 2
}

@test "a person who follows the hints wins a won game" {
    tttgen 4x3k3 -o table
    coproc tttplay --side x -t table
    local pid=$COPROC_PID said
    exec {from}<&"${COPROC[0]}" {to}>&"${COPROC[1]}"
    echo hint >&"$to"
    while read -r -t 20 said <&"$from" && [[ $said != *win. ]]; do
        [[ ! $said =~ Try\ cell\ ([0-9]+) ]] || printf '%s\nhint\n' "${BASH_REMATCH[1]}" >&"$to"
    done
    kill "$pid"
    same "$said" 'You win.'
}

@test "under gravity a person names columns" {
    run -0 converse "--side x -t $TABLES/5x4k4-gravity --level easy" 6 hint 1 1 1 1 1
    contains "$output" $'---------------------\n  1   2   3   4   5\n'
    contains "$output" "There is no column '6'."
    contains "$output" 'Try column 2, 3 or 4.'
    contains "$output" 'I play column '
    contains "$output" 'Column 1 is full.'
}

@test "what a person types cannot reach the terminal as a command" {
    run -0 converse '--side x' $'\033[2J'
    contains "$output" "There is no cell '?[2J'."
}

@test "on a terminal it is interactive and in colour, and Ctrl-D ends it cleanly" {
    need script
    NO_COLOR='' TERM=xterm run -0 script -qec tttplay /dev/null < <(printf 'x\n5\n\004')
    contains "$output" 'I play cell 1.'
    contains "$output" $'\033[1;31m X \033[m'
    contains "$output" $'Your move, X: \r\nGoodbye.'
    NO_COLOR=1 run -0 script -qec tttplay /dev/null < <(printf 'x\n5\n\004')
    contains "$output" '| 4 | X | 6 |'
}

@test "options that do not go together are refused" {
    run -2 tttplay -i --self
    run -2 tttplay --value -a
    run -2 tttplay --time 0
    run -2 tttplay --book x --no-book
    run -2 tttplay --level best
    run -2 tttplay --game 3x3
}
