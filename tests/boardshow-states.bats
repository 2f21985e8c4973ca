#!/usr/bin/env bats
# boardshow and Life rules with more than two states.
# shellcheck disable=SC2016 # In RLE a dollar ends a row.
load common
load show

# The colours of a picture's pixels, in reading order.
colours() {
    pnmtopnm -plain | tr -s ' \n' '\n' | awk 'NR > 4 { printf "%02X%s", $1, (NR - 4) % 3 ? "" : "\n" }' | xargs
}

prepare() {
    printf 'x = 7, y = 1, rule = LifeHistory\nA.BCDEF!\n' >history.rle
    printf '@RULE Flag\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n' >Flag.rule
    printf '@COLORS\n0 1 2 3\n1 200 0 0\n2 0 0 200\n' >>Flag.rule
    printf 'x = 3, y = 1, rule = Flag\nB.A!\n' >flag.rle
}

@test "LifeHistory has Golly's colours in every format and theme" {
    need pngtopam giftopnm
    local draw=(boardshow --no-caption --scale 1 --view '0,0,7x1' history.rle)
    local golly='00FF00 303030 000080 D8FFD8 FF0000 FFFF00 606060'
    same "$("${draw[@]}" -t ppm | colours)" "$golly"
    same "$("${draw[@]}" -t png --theme light | pngtopam | colours)" "$golly"
    same "$("${draw[@]}" -t gif --theme autumn | giftopnm | colours)" "$golly"
}

@test "a rule file's colours are used, and each board of a stream has its own" {
    need pngtopam
    local draw=(boardshow --no-caption --scale 1 --view '0,0,3x1' flag.rle history.rle "$GLIDER")
    "${draw[@]}" -t ppm | pamsplit - board%d 2>/dev/null
    same "$(colours <board0), $(colours <board1)" '0000C8 010203 C80000, 00FF00 303030 000080'
    "${draw[@]}" -t png | pngtopam >sheet
    same "$(pixels '0 0 200' <sheet) $(pixels '0 0 128' <sheet) $(pixels '1 2 3' <sheet)" '1 1 1'
}

@test "text has a letter for each state, and a legend on request" {
    same "$(boardshow --no-caption history.rle)" A.BCDEF
    same "$(boardshow --legend history.rle | tail -n +3 | xargs)" \
        'A 1 on B 2 history C 3 marked on D 4 marked off E 5 start on F 6 boundary'
}

@test "zoomed out, a pixel has the state of one of its cells, and live cells show over history" {
    printf 'x = 8, y = 2, rule = LifeHistory\n2B2.D.2B$BA3.D2B!\n' >marks.rle
    same "$(boardshow --no-caption --scale 1/2 marks.rle)" A.DB
    printf 'x = 999, y = 1, rule = LifeHistory\n200BA300.DD!\n' >wide.rle
    same "$(boardshow --no-caption --scale 1/256 wide.rle)" AD
}

@test "each of 256 states is drawn in its colour, or in one that cannot be told from it" {
    need pngtopam
    awk 'BEGIN { print "x = 255, y = 1, rule = /2/256"
                 for (s = 0; s < 255; s++) printf "%s%c", s < 24 ? "" : sprintf("%c", 111 + s / 24), 65 + s % 24
                 print "!" }' >all.rle
    boardshow --no-caption --scale 1 --view 0,0,255x1 -t png all.rle | pngtopam | pnmtopnm -plain |
        tr -s ' \n' '\n' | awk 'NR > 4 && NR % 3 == 0 { n += ($1 - (NR - 6) / 3) ^ 2 < 9 } END { print n }' >near
    same "$(<near)" 255
}

@test "a ship with more states is tracked with its states" {
    printf 'x = 2, y = 2, rule = /2/3\n2A$2B!\n' >ship.rle
    { cat ship.rle; lifeconv --shift 0,-9 ship.rle | sed 's/^#CXRLE.*/& Gen=9/'; } >run
    same "$(boardshow --track run | sed 's/.*\(moved=[^ ]*\).*/\1/' | xargs)" 'moved=0,0 AA BB moved=0,-9 AA BB'
}

@test "a ship is tracked by its live cells, and not by its history" {
    lifestep --rule LifeHistory -n 80 --every 40 "$GLIDER" | boardshow --track >text
    same "$(grep -o 'moved=[^ ]*' text | xargs)" 'moved=0,0 moved=10,10 moved=20,20'
}

@test "samples agree with the states of their cells, on random boards" {
    unit show states
}

@test "a level that follows a board with more states has its own colours again" {
    need pamsplit
    boardshow -t ppm history.rle "$DEMO" | pamsplit - picture%d 2>/dev/null
    boardshow -t ppm "$DEMO" | cmp - picture1
}
