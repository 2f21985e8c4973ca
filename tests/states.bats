# Boards with more than two states, through the formats and lifeconv, and .rule files as input.
# shellcheck disable=SC2016 # '$' ends a row of runs.
load formats

HISTORY='x = 6, y = 2, rule = LifeHistory\nABCDE$5.A!'

# Prints the start of a table with three states: table NAME [LINE...]
table() {
    printf '%s\n' "@RULE $1" @TABLE n_states:3 neighborhood:vonNeumann symmetries:rotate4 "${@:2}"
}

# no_table TEXT PART-OF-MESSAGE
no_table() {
    printf %b "$1" >Bad.rule
    refuses 'x = 1, y = 1, rule = Bad\nA!' "$2"
}

@test "a board with more states travels as RLE, and a cut one is seen" {
    printf %b "#CXRLE Pos=3,4 Gen=5\n$HISTORY" | lifeconv >board
    same "$(<board)" "$(printf %b "#CXRLE Pos=3,4 Gen=5\n#Whole\n$HISTORY\n#End")"
    run -2 lifeconv < <(head -c -8 board)
    contains "$output" 'the stream is cut short'
    same "$(lifeconv board -t rle | tail -n 1)" 'ABCDE$5.A!'
    converts 'x = 1, y = 1, rule = R2,C0,S1,B1\no!' '#Life 1.05\n#R R2,C0,S1,B1\n#P 0 0\n*'
}

@test "states are written as each format's page says" {
    local board='x = 7, y = 1, rule = 2/2/256\nA2X.pA2yO!'
    converts "$board" "$board"
    converts "$board" '#MCell 4.20\n#GAME Generations\n#RULE 2/2/256\n#CCOLORS 256\n#L A2X.aA2jO' -t mcl
    converts '#CXRLE Pos=0,1\nx = 2, y = 1, rule = /2/3\nAB!' \
        '[M2] (boardtools)\n#R /2/3\n1 1 2 0 0\n2 1 0 0 0\n3 2 0 0 0\n4 3 0 0 0\n5 4 0 0 0\n6 5 0 0 0\n7 0 0 0 6' -t mc
    converts '#MCell 4\n#GAME Generations\n#RULE /2/3\n#L ABC' '#CXRLE Pos=-1,0\nx = 3, y = 1, rule = /2/3\nABA!'
}

@test "flips, turns, a torus and --merge keep the states" {
    converts "$HISTORY" '#CXRLE Pos=-1,0\nx = 2, y = 6, rule = LifeHistory\n.A$.B$.C$.D$.E$A!' --rotate 90
    converts "$HISTORY" '#CXRLE Pos=-5,0\nx = 6, y = 2, rule = LifeHistory\n.EDCBA$A!' --flip x
    converts 'x = 2, y = 1, rule = /2/3:T2,1\nAB!' '#CXRLE Pos=-1,0\nx = 2, y = 1, rule = /2/3:T2,1\nBA!' --shift 1,0
    converts 'x = 3, y = 1, rule = /2/3\n3B!\nx = 2, y = 1, rule = /2/3\n.A!' 'x = 3, y = 1, rule = /2/3\nBAB!' --merge
    warns 'x = 1, y = 1, rule = JvN29\nI!' 'the rule may lack this symmetry' --rotate 90
    warns 'x = 1, y = 1, rule = R1,C0,S1,B1,NL\no!' 'the triangles now point the other way' --shift 1,0
    reads 'x = 1, y = 1, rule = WireWorld\nA!' 0,0 --rotate 90
}

@test "marks are dropped only by name, or with a warning" {
    reads "$HISTORY" '0,0 2,0 4,0 5,1' --rule Life
    warns "$HISTORY" 'the 105 format has no place for marks' -t 105
    same "$output" $'#Life 1.05\n#Whole\n#N\n#P 0 0\n*.*.*\n.....*\n#End'
    warns 'x = 2, y = 1, rule = LifeHistory\nAF!' 'marks that act on their neighbours are dropped' --rule Life
    converts "$HISTORY" "${HISTORY/History/Super}" --rule LifeSuper
    converts 'x = 8, y = 1, rule = LifeSuper\nFGHIJMNO!' 'x = 8, y = 1, rule = LifeHistory\nFCDABA.A!' --rule LifeHistory
    converts 'x = 3, y = 1, rule = LifeInvestigator\nACA!' 'x = 3, y = 1, rule = B3/S23\nobo!' --rule Life -t rle 2>/dev/null
    refuses 'x = 2, y = 1, rule = /2/3\nAB!' 'the cells format has no place for the states of /2/3' -t cells
}

@test "a board that the format of -o cannot hold is kept in FILE.partial" {
    echo precious >far.rle
    run -2 lifestep -n 1e12 "$ROOT/patterns/gun.lif" -o far.rle
    contains "$output" far.rle.partial
    same "$(<far.rle) $(head -c 4 far.rle.partial)" 'precious [M2]'
    same "$(population 0 far.rle.partial)" "$(lifestep -n 1e12 "$ROOT/patterns/gun.lif" | population 0)"
    run -2 lifeconv -o brain.lif <<<$'x = 2, y = 1, rule = /2/3\nAB!'
    contains "$(<brain.lif.partial)" 'AB!'
}

@test "macrocell with states is never expanded" {
    awk 'BEGIN { print "[M2] (boardtools)\n#R 2/2/200\n1 1 199 0 3"; for (n = 1; n < 50; n++) print n + 1, n, n, n, n }' >many.mc
    lifeconv many.mc -t mc --rotate 90 --shift 5,7 | lifeconv -t mc --shift -5,-7 |
        lifeconv -t mc --rotate -90 | cmp - many.mc
}

@test "a rule is found beside the pattern, by -I and by the environment, in that order" {
    mkdir beside given usual
    printf 'x = 1, y = 1, rule = Maze\nB!\n' >beside/board.rle
    for folder in usual given beside; do
        table Maze "# from $folder" >$folder/Maze.rule
        BOARDTOOLS_RULES=absent:usual lifeconv beside/board.rle -I given >out
        [ $folder = usual ] || contains "$(<out)" "# from $folder"
        [ $folder != usual ] || same "$(grep -c @RULE out)" 0
    done
    same "$(lifeconv --rule maze -t rle <<<'o!' | head -n 1)" 'x = 1, y = 1, rule = B3/S12345'
    table Mine >given/Mine.rule
    contains "$(lifeconv --rule mine -I given <<<'o!')" 'rule = Mine'
    contains "$(lifegen --rule Mine -I given)" '@RULE Mine'
    contains "$(lifegen --rule given/Mine.rule)" 'rule = Mine'
    BOARDTOOLS_RULES=usual refuses 'x = 1, y = 1, rule = Nowhere\no!' \
        "<stdin>:1:22: rule 'Nowhere': no rule has this name, and no such .rule file with a table is in the current folder, given, usual, " -I given
    refuses 'x = 1, y = 1, rule = given/Mine\no!' 'no rule has this name'
}

@test "a rule that the next tool would not find travels with the first board" {
    mkdir far
    table Mine 1,0,0,0,0,2 '#End' | sed '1a x = 1, y = 1' >far/Mine.rule
    printf 'x = 1, y = 1, rule = Mine:T4,4\nA!\nx = 1, y = 1, rule = Mine\nB!\n' >far/boards.rle
    lifeconv far/boards.rle >once
    same "$(grep -c '^@RULE Mine' once)" 1
    lifeconv once | cmp - once
    same "$(unit by_definition 1 <once | grep '!$' | paste -sd ' ' -)" 'B! B!'
    same "$(lifeconv -t mc far/boards.rle | lifeconv | grep -c '^@RULE Mine')" 1
    same "$(lifeconv -t mc far/boards.rle | unit by_definition 1 | grep '!$' | paste -sd ' ' -)" 'B! B!'
    warns "$(<once)" "the mcl format has no place for the rule's table" -t mcl
    contains "$(printf 'x = 3, y = 1, rule = Own:P9,9\n3A!\n%s' "$(table Own)" | lifeconv)" 'Pos=-1,0'
    refuses "x = 1, y = 1, rule = Own\nA!\n$(table Own 1,0,0,0,3,0)" '<stdin>:8:9: a state must be a number from 0 to 2'
    refuses "x = 1, y = 1, rule = Own\nC!\n$(table Own)" '<stdin>:2:1: a cell has state 3'
}

@test "a .rule file is an input, which no output may replace" {
    table Mine | tee Mine.rule >before
    printf 'x = 1, y = 1, rule = Mine\nA!\n' >board.rle
    for job in 'lifestep board.rle -o Mine.rule' 'lifegen --rule Mine -o Mine.rule' 'lifeconv board.rle >>Mine.rule'; do
        run -2 sh -c "$job"
        contains "$output" 'Mine.rule: this input is also the output'
        cmp Mine.rule before
    done
    # The option reads two files, and both before -o is known.
    mv Mine.rule Mine-1.rule
    printf '%s\n' '@RULE Mine-shared' @COLORS '1 0 0 255' >Mine-shared.rule
    for file in Mine-1.rule Mine-shared.rule; do
        run -2 lifegen --rule Mine-1.rule -o $file
        contains "$output" "$file: this input is also the output"
    done
    cmp Mine-1.rule before
}

@test "a fault in a .rule file is reported with its line and column" {
    no_table "$(table Bad 1,0,0,0,x,0)" "Bad.rule:6:9: 'x' is neither a state nor a variable"
    no_table "$(table Bad 1,0,0,0,0)" 'Bad.rule:6:10: a transition needs 6 entries, not 5'
    no_table "$(table Bad 100003)" 'Bad.rule:6:6: a state must be a number from 0 to 2'
    no_table "$(table Bad 'var a={0,1}' 1,0,0,0,0,a)" 'Bad.rule:7:11: a variable can be the output only'
    no_table "$(table Bad 'var a={}')" 'Bad.rule:6:9: a variable needs a name and some states'
    no_table "$(table Bad 000001)" 'Bad.rule:2: an empty neighbourhood must stay in state 0'
    no_table "$(table Bad | sed s/rotate4/rotate8/)" 'Bad.rule:5:12: the vonNeumann neighborhood has no such symmetry'
    no_table "$(table Bad | sed s/:3/:257/)" 'Bad.rule:3:10: n_states must be a number from 2 to 256'
    no_table "$(table Bad 100000 | sed 1d\;3d)" 'Bad.rule:4:1: a table must start with n_states'
    local tree='@RULE Bad\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n'
    no_table "${tree}2 0 1" 'Bad.rule:7:5: 1 is no earlier node of level 1'
    no_table "${tree}1 0 2" 'Bad.rule:7:5: a state must be a number from 0 to 1'
    no_table "${tree}2 0 0" "Bad.rule:2: the tree's last node must have level 5"
    no_table "$tree" 'the tree has 1 nodes, and num_nodes says 2'
    no_table '@RULE Bad\n@COLORS\n1 2 3 4' 'no such .rule file with a table'
}

@test "a .rule file reads the same however it was saved" {
    table Mine 'var a = { 1, 2 } # both' '0, a,0,0,0, a' >clean
    sed $'s/^/\t/; s/$/ \r/; s/@TABLE/@table/; s/n_states:/n_states: /' clean | iconv -t UTF-16 >Mine.rule
    same "$(printf 'x = 1, y = 1, rule = Mine\nB!' | unit by_definition 1 | grep '!')" '.B$3B$.B!'
}

@test "a table that would pass its limit is refused before it is built" {
    {
        table Bad | sed s/:3/:256/
        echo "var all={$(seq -s , 0 255)}"
        printf 'var %s={all}\n' a b c
        echo a,a,b,b,c,c
    } >Bad.rule
    refuses 'x = 1, y = 1, rule = Bad\nA!' 'Bad.rule:10:1: with its symmetries and bound variables, the table passes'
    run -2 lifeconv < <(printf 'x = 1, y = 1, rule = Own\nA!\n@RULE Own\n' && yes "$(printf %0999d 0)")
    contains "$output" "a rule's text is longer than 64 MiB"
    run -2 lifeconv < <(printf 'x = 1, y = 1, rule = Own\nA!\n@RULE Own\n' && yes '')
    contains "$output" "a rule's text has more than 8388608 lines"
}

@test "states have Golly's colours, or their file's" {
    table Own @COLORS '0 0 255 255 0 0 fade' '0 1 2 3' '9 9 9 9' >Own.rule
    table Kin-1 >Kin-1.rule
    table Kin-shared @COLORS '2 0 0 9' >Kin-shared.rule
    unit rules colours LifeHistory 345/2/4 R2,C4,S1,B1 Own Kin-1 | diff - <(printf '%s\n' \
        '303030 00FF00 000080 D8FFD8 FF0000 FFFF00 606060' '303030 FF0000 FF8000 FFFF00' \
        '303030 FFFF00 FF8000 FF0000' '010203 0000FF FF0000' '303030 FF0000 000009')
}
