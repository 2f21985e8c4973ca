# Each Life format: what is read, what is written and what is refused.
# shellcheck disable=SC2016 # '$' ends a row in several formats.
load formats

GLIDER='#N Glider\n#O Guy\n#C It moves.\n#CXRLE Pos=-1,2 Gen=8\nx = 3, y = 3, rule = B36/S23\nbo$2bo$3o!'

@test "seeded boards keep cells, rule, generation and remarks through every pair of formats" {
    unit formats pairs
}

@test "sets with states agree with a grid of bytes, through every transform and format" {
    unit states
}

@test "the vector readers of runs and rows agree with plain ones, on every path" {
    unit formats readers
    BOARDTOOLS_CPU=generic unit formats readers
}

@test "each format is written as its page says" {
    local remarks='#D Name: Glider\n#D Author: Guy\n#D It moves.\n#D Gen=8'
    local fields='#N Glider\n#O Guy\n#C It moves.' pairs='0 2\n1 3\n-1 4\n0 4\n1 4'
    converts "$GLIDER" "#Life 1.05\n$remarks\n#R 23/36\n#P -1 2\n.*\n..*\n***"
    converts "$GLIDER" "#Life 1.06\n$remarks\n#R 23/36\n$pairs" -t 106
    converts "$GLIDER" "$fields\n#C Gen=8\n#r 23/36\n#R\n$pairs" -t xlife
    converts "$GLIDER" "#CXRLE Pos=-1,2 Gen=8\n$fields\n"'x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!' -t rle
    converts "$GLIDER" "#MCell 4.20\n#GAME Life\n#RULE 23/36\n$remarks\n"'#L .A$2.A$3A' -t mcl
    converts "$GLIDER" '!Name: Glider\n!Author: Guy\n!It moves.\n!Gen=8\n.O\n..O\nOOO' -t cells
    converts "$GLIDER" "[M2] (boardtools)\n#R B36/S23\n#G 8\n$fields\n"'$$$.......*$\n$*$.*$**$\n4 0 0 1 2' -t mc
    converts "$GLIDER" xq4_153 -t apg
}

@test "Life 1.05: blocks overlap, a blank line is no row, and the header may be missing" {
    reads '#Life 1.05\n#P 1 1\n**\n#P 2 1\n.*\n' '1,1 2,1 3,1'
    reads '#Life 1.05\n#P 0 0\n*\n\n.\n*\n' '0,0 0,2'
    reads '#P -2 5\n*\n\n*\n' '-2,5 -2,6'
    reads '#Life 1.05b\n.*\n#P\n*\n' '0,0 1,0'
    reads '#Life 1.02\n3 4\n' '3,4'
    reads '#Life 1.05\n#N\n' ''
    converts '#Life 1.05\n#R 23/36\n#N Name\n*' '#Life 1.05\n#D Name: Name\n#R 23/36\n#P 0 0\n*'
    refuses '#Life 1.05\n#P 0 0\n.*?*\n' "<stdin>:3:3: unexpected '?'"
    refuses '#Life 1.05\n#P 0\n*\n' '<stdin>:2:5: expected a number'
    refuses '#Life 1.05\n#I glider\n' '--from xlife'
}

@test "Life 1.05 grows with the population, in rows of at most 80" {
    printf '#Life 1.06\n0 0\n1000000000000000 -1000000000000000\n' | lifeconv >far
    same "$(<far)" $'#Life 1.05\n#Whole\n#N\n#P 1000000000000000 -1000000000000000\n*\n#P 0 0\n*\n#End'
    same "$(lifeconv <<<'80o$o!' | grep -c '#P')" 1
    lifegen --size 300 | lifeconv >soup
    run -1 grep '.\{81\}' soup
}

@test "Life 1.06 keeps its coordinates" {
    reads '#Life 1.06\n10 20\n11 20\n' '10,20 11,20'
    reads '#Life 1.06\n+1\t-2\n1 -2\n  0   -3\n' '0,-3 1,-2'
    reads '5 6\n' '5,6'
    reads '#Life 1.06\n4611686018427387903 -4611686018427387903' '4611686018427387903,-4611686018427387903'
    reads '#Life 1.06\n0 0\n4611686018427387903 4611686018427387903' '0,0 4611686018427387903,4611686018427387903'
    refuses '#Life 1.06\n4611686018427387904 0\n' '<stdin>:2:1: a cell lies outside'
    refuses '#Life 1.06\n1 2\n3\n' '<stdin>:3:2: expected a number'
    refuses '#Life 1.06\n1 2.5\n' "<stdin>:2:4: unexpected '.'"
}

@test "RLE: counts on rows, any header or none, and sizes that are only hints" {
    reads 'x = 1, y = 3\no2$o!' '0,0 0,2'
    reads 'x=3,y=1,rule=b3/s23\n3o!' '0,0 1,0 2,0'
    reads '3o!' '0,0 1,0 2,0'
    reads '  x=3,y=1,rule=b3/s23\n  3o!' '0,0 1,0 2,0'
    reads '\t3o!' '0,0 1,0 2,0'
    reads 'x = 1, y = 1\n3o$o!' '0,0 1,0 2,0 0,1'
    reads 'x = 99, y = 99\n2$bo!' '1,2'
    reads 'x = 99, y = 3\n2$bo' '1,2'
    reads 'x = 0, y = 0, rule = B3/S23\n!' ''
    reads 'x = 1, y = 1\n1\n2b o\nxyz!' '12,0 13,0 14,0 15,0'
    reads '#C Wow!\nx = 1, y = 1\no! 3o$ and more\nwords' '0,0'
    same "$(printf 'x = 100000, y = 1\n100000o!' | population 0)" 100000
}

@test "RLE as people type and paste it reads as the clean file does" {
    local text clean='x = 3, y = 1, rule = B36/S23\n3o!'
    for text in 'x = 3, y = 1, rule = B36/S23\n3o2!' 'x = 3, y = 1, rule = B36/S23,\n3o!' \
        "Code: Select all\n\n$clean" "Code: Select all$clean" \
        "2 of these, where\nx = 5 is wrong:\n* see\n12\nCODE: SELECT ALL\n$clean"; do
        converts "$text" "$clean" -t rle
        converts "$text" "$clean" -t rle --from rle
    done
    converts "Look:\n#C a\n$clean" "#C a\n$clean" -t rle
    reads '[code]x = 2, y = 1\n2o![/code]' '0,0 1,0'
    reads '#M\n2o2!' '0,0 1,0'
    refuses 'Code: Select all\n' 'no Life pattern'
    refuses "Two:\nbo\$o!\n$clean" 'no Life pattern'
    refuses "bo\$o?\n$clean" "unexpected '?'"
}

@test "RLE: position and generation, wherever the heading has them" {
    converts '#C a\n#CXRLE Pos = 4, -29 Gen=18446744073709551615\nx = 1, y = 1\nbo!' \
        '#Life 1.05\n#D a\n#D Gen=18446744073709551615\n#N\n#P 5 -29\n*'
    reads '#P 2 3\nx = 1, y = 1\no!' '2,3'
    reads '#R -2 -3\nx = 1, y = 1\no!' '-2,-3'
    reads 'x = 3, y = 1, rule = B3/S23:T8,8\n3o!' '-1,0 0,0 1,0'
    reads 'x = 1, y = 1, rule = B3/S23:P4,4\no2bo!' '-2,0 1,0'
    refuses '#CXRLE Gen=18446744073709551616\nx = 1, y = 1\no!' '<stdin>:1:12: the generation'
}

@test "RLE: a state that the rule lacks is never flattened" {
    refuses 'x = 2, y = 1\nAB!' '<stdin>:2:2: a cell has state 2'
    refuses 'x = 2, y = 1, rule = 345/2/4\nApA!' 'state 25' --rule Life
    refuses 'x = 2, y = 1, rule = 345/2/4\nAD!' '<stdin>:2:2: a cell has state 4'
    refuses 'x = 1, y = 1, rule = 345/2/256\nyP!' 'state 256, which no rule has'
}

@test "RLE: damage is reported with its place" {
    refuses 'x = 3, y = 1\n2o?!' "lifeconv:<stdin>:2:3: unexpected '?'"
    refuses 'x = 3, y = 1\n2o3' 'a count, 3, that has no tag'
    refuses 'x = 3, y = 1\n1 2o!' '<stdin>:2:2: a blank splits a count'
    refuses 'x = 3, y = 1\n0o!' 'a count of 0'
    refuses 'x = 3, y = 1, colour = red\no!' "<stdin>:1:15: unexpected 'c' in the header"
    warns 'x = 1, y = 1\no!\n2o!' "cells after the '!'"
    warns 'x = 1, y = 1\no!\n!glider\n.O\n..O\nOOO' "cells after the '!'"
    warns 'x = 1, y = 1\no!\n#P 5 5\n.*\n**' "cells after the '!'"
    reads 'x = 1, y = 1\no!\n...\n*****' 0,0
}

@test "a file that is cut short is refused, and so is one that seems joined to another" {
    refuses 'x = 3, y = 3\nbo$2b' "the cells stop above the header's last row"
    refuses 'x = 3, y = 3\nbo$2bo$' "the cells stop above the header's last row"
    refuses 'x = 3, y = 3\n' "the cells stop above the header's last row"
    refuses "$(lifegen --size 200x3 -t rle | head -c -40)" 'the file is cut short'
    reads '#CXRLE Pos=0,-5\nx = 1, y = 2\no$o' '0,-5 0,-4'
    refuses '!block\nOO\nOO\n!blinker\nOOO' 'the picture goes on after a comment'
    refuses '#Life 1.05\n**\n!blinker\nOOO' 'the picture goes on after a comment'
    reads '#Life 1.05\n*\n!another\n#P 5 5\n*' '0,0 5,5'
    reads '!dot\nO\n!The end.\n\n' 0,0
}

@test "plaintext: a blank line is a row, and '*' is live too" {
    reads '!Name: a\n.O\n\n*.\n' '1,0 0,2'
    reads '.O\n\nO\n' '1,0 0,2'
    reads 'oo\noo\n' '0,0 1,0 0,1 1,1'
    same "$(printf '! a\nO\n! b\nO\n' | cells --from cells)" '0,0 0,1'
    converts '#Life 1.05\n' '.' -t cells
    refuses '!a\n.OX\n' "<stdin>:2:3: unexpected 'X'"
}

@test "dblife: counts, the line of keys, the name and the generation" {
    converts '! "a b" (cells 3 length 3 width 5 generation 4)\n! note\n1k2h@!\n3.2O\n.\nO\n' \
        '#Life 1.05\n#D Name: a b\n#D note\n#D Gen=4\n#N\n#P -2 -1\n...**\n.\n*'
    reads '!\n2.O\n' '2,0'
    refuses '!\nO2\n' '<stdin>:2:3: unexpected end of line'
}

@test "MCell: joined rules, boards, colours, and a count that spans two lines" {
    converts '#MCell 4.20\n#GAME Life\n#RULE 23/\n#RULE 36\n#SPEED 5\n#BOARD 10x8\n#WRAP 1\n#D a\n#L AaB$2\n#L C' \
        '#Life 1.05\n#D a\n#R 23/36:T10,8\n#P -1 -1\n**\n**'
    converts '#MCLife 1.0\n#BOARD 9x9\n#L A' '#Life 1.05\n#R 23/3:P9,9\n#P 0 0\n*'
    reads '#MCell 4.20\n#L 9$9.3A' '-1,0 0,0 1,0'
    reads '#MCell 4.20\n#GOLLY LifeHistory\n#L ABC' '-1,0 1,0' --rule Life
    warns '#MCell 4.20\n#DIV #NOISE,act=1\n#L A' "MCell's disturbances"
    refuses '#MCell 4.20\n#GAME Cyclic CA\n#RULE R1/T3/C3/NM\n#L AB' "<stdin>:2: MCell's game 'Cyclic CA'"
    refuses '#MCell 4.20\n#RULE 349/2\n#L AB' "<stdin>:2: rule '349/2': a cell cannot"
    refuses '#MCell 4.20\n#RULE 345/2/4\n#L AB' 'state 2' --rule Life
    refuses '#MCell 4.20\n#BOARD 10\n#L A' '<stdin>:2:8: the board must be WxH'
}

@test "macrocell: the origin is one row above the root's centre, in both forms" {
    reads '[M2]\n.*$..*$***$\n4 0 0 0 1\n' '1,1 2,2 0,3 1,3 2,3'
    reads '[M2]\n1 1 0 0 1\n2 0 0 0 1\n' '0,1 1,2'
    reads '[M2]\n#R LifeHistory\n1 3 2 0 0\n' '-1,0' --rule Life
    reads '[M2] (any)\n#R B3/S23\n' ''
    reads "[M2]\n*\$\n$(for level in {4..99}; do echo "$level $((level - 3)) 0 0 0"; done)\n100 0 0 0 97" '0,1'
}

@test "macrocell: damage is reported" {
    refuses '[M2]\n*$\n4 0 2 0 0\n' '<stdin>:3:5: node 2 has not been defined'
    refuses '[M2]\n*$\n5 1 0 0 0\n' '<stdin>:3:3: node 1 has level 3, not 4'
    refuses '[M2]\n*$\n4 1 0 0\n' '<stdin>:3:8: a node needs'
    refuses '[M2]\n*********$\n' '<stdin>:2:9: a leaf is larger than 8x8'
    refuses '[M2]\n1 0 2 0 0\n' 'state 2'
    refuses "[M2]\n*\$\n$(for level in {4..70}; do echo "$level $((level - 3)) 0 0 0"; done)" 'outside the coordinate range'
    refuses '[M2]\n*$\n**$\n4 0 0 0 2\n' 'cut short: node 1 is no part of the last one'
}

@test "macrocell never expands a pattern, and text formats refuse it" {
    {
        printf '[M2] (boardtools)\n#R B3/S23\n**$**$\n'
        for level in {4..40}; do
            echo "$level $((level - 3)) $((level - 3)) $((level - 3)) $((level - 3))"
        done
    } >blocks.mc
    lifeconv blocks.mc -t mc | cmp - blocks.mc
    lifeconv blocks.mc -t mc --rotate 90 --shift 5,7 | lifeconv -t mc --shift -5,-7 |
        lifeconv -t mc --rotate -90 | cmp - blocks.mc
    refuses "$(<blocks.mc)" '75557863725914323419136 cells are too many to write as 105; use --to mc' -t 105
    lifeconv blocks.mc | lifeconv -t mc | sed '/^#Whole$/d; /^#End$/d' | cmp - blocks.mc
}

@test "apgcodes: one a line, with gaps and strips" {
    reads 'xq4_153' '0,0 1,0 2,0 2,1 1,2'
    reads 'xs4_1w1x1yz1z' '0,0 3,0 7,0 47,0'
    reads 'xp2_zz1' '0,10'
    converts 'xs4_33\n\nxp2_111\nxs0_0\n' 'xs4_33\nxp2_7\nxs0_0' -t apg
    refuses 'xs5_33' 'the code has 4 cells'
    refuses 'xq4_15?3' "<stdin>:1:7: unexpected '?'"
    refuses 'yl144_1_16_afb5f3db909e60548f086e22ee3353ac' 'holds no cells'
    refuses 'b2o$2o$bo!' 'only a still life, oscillator or spaceship' -t apg
}

@test "an apgcode is the same from any phase, orientation and format" {
    local name code format turns=0
    for name in loafer:xq7_3nw17862z6952 pentadecathlon:xp15_4r4z4r4 eater:xs7_178c; do
        code=${name#*:}
        for format in 105 106 xlife rle mcl cells mc apg; do
            turns=$((turns + 1))
            lifestep -n $turns "$ROOT/patterns/${name%:*}.lif" |
                lifeconv --flip x --rotate $((90 * turns)) -t $format >turned
            same "$(lifeconv -t apg turned)" "$code"
            same "$(lifeconv -t $format <<<"$code" | lifeconv -t apg)" "$code"
        done
    done
}

@test "bgolly opens what we write, and finds the same cells and rule" {
    need bgolly
    local rule format algorithm
    for rule in B3/S23 B36/S23 B2/S34H B2-a/S12 B3/S23:T100,90 B3/S23:P90,90; do
        lifegen --size 90 --rule $rule >soup
        for format in 105 106 rle mcl mc $([ $rule != B3/S23 ] || echo cells); do
            algorithm=$([ "$format" = mc ] && echo HashLife || echo QuickLife)
            lifeconv soup -t "$format" >written
            same "$format $(golly_population 16 written -a "$algorithm")" "$format $(population 16 soup)"
        done
    done
}

@test "bgolly agrees on where an MCell pattern lies on its board" {
    need bgolly
    local board
    for board in 8x9 9x8; do
        printf '#MCell 4.20\n#BOARD %s\n#L 3A$A\n' $board >board.mcl
        bgolly -a HashLife -m 0 -o golly.mc board.mcl
        same "$(cells golly.mc)" "$(cells board.mcl)"
    done
}

@test "bgolly agrees on where a macrocell pattern lies" {
    need bgolly
    lifegen --size 90 | lifeconv --shift 1000,-77 -o soup.rle
    bgolly -a HashLife -m 0 -o golly.mc soup.rle
    same "$(cells golly.mc)" "$(cells soup.rle)"
}
