# lifeedit: rectangles, combinations and objects.
# shellcheck disable=SC2016 # In RLE, $ ends a row.
load analysis

# The cells of standard input, one a line and sorted.
cells() {
    lifeconv -t 106 | sed '/^#/d' | sort
}

# The runs of the boards on standard input, which leaves out their positions.
runs() {
    lifeconv -t rle | grep -v '^[#x]' | xargs
}

@test "combinations agree with comm" {
    lifegen --size 150 --seed 1 >a.lif
    lifegen --size 90x200 --seed 2 | lifeconv --shift 37,-5 >b.lif
    cells <a.lif >a && cells <b.lif >b
    lifeedit --combine or a.lif b.lif | cells | cmp - <(sort -u a b)
    lifeedit --combine and a.lif b.lif | cells | cmp - <(comm -12 a b)
    lifeedit --combine minus b.lif a.lif | cells | cmp - <(comm -13 a b)
    cat a.lif b.lif | lifeedit --combine xor | cells | cmp - <(sort a b | uniq -u)
    lifeedit --combine xor a.lif b.lif a.lif | cells | cmp - b
}

@test "rectangles agree with awk" {
    lifegen --size 200 | tee soup.lif | cells >all
    inside='$1 >= -70 && $1 < 11 && $2 >= 3 && $2 < 68'
    lifeedit --crop -70,3,81x65 soup.lif | cells | cmp - <(awk "$inside" all)
    lifeedit --erase -70,3,81x65 --erase 50,-1e18,1x3e18 soup.lif | cells | cmp - <(awk "!($inside) && \$1 != 50" all)
    same "$(lifeedit --crop 0,0,5x5 --crop 5,0,5x5 soup.lif | cells)" ""
    lifeedit --crop -9e18,-9e18,18e18x18e18 soup.lif | cells | cmp - all
}

@test "position, generation, rule and title are kept" {
    lifestep -n 8 --rule HighLife "$ROOT/patterns/glider.lif" | lifeconv --shift 1e15,-7 >far.lif
    for edit in '' '--erase 0,0,1x1' '--drop xs4_33' '--combine or'; do
        # shellcheck disable=SC2086
        lifeedit $edit far.lif | cmp - far.lif
    done
    same "$(lifeedit --crop 0,0,1x1 --split far.lif | lifeconv --merge | facts '.rule, .generation, .kind')" "B36/S23 8 empty"
    same "$(lifeedit --split far.lif | facts '.rule, .generation, .bbox')" "$(facts '.rule, .generation, .bbox' <far.lif)"
}

@test "a board of 10^12 cells is edited on its tree" {
    lifestep -n 6e12 -o vast.mc "$ROOT/patterns/gun.lif"
    lifeedit --crop 1e9,0,1e11x1e12 vast.mc -o part.mc
    lifeedit --erase 1e9,0,1e11x1e12 vast.mc -o rest.mc
    (($(facts .population <part.mc) > 6 * 10 ** 10))
    same "$(lifeedit --combine xor vast.mc part.mc rest.mc | facts .population)" 0
    run -2 lifeedit --split vast.mc
    contains "$output" "--crop it first"
}

@test "the R-pentomino leaves 25 objects, and 86 cells without its gliders" {
    pattern r-pentomino | lifestep -n 1200 >ash.lif
    lifeedit --split ash.lif >parts.lif
    same "$(lifeconv -t apg parts.lif | wc -l)" 25
    same "$(objects <parts.lif)" "$(objects <ash.lif)"
    lifeconv --merge parts.lif | cells | cmp - <(cells <ash.lif)
    same "$(lifeedit --drop xq4_153 ash.lif | facts .population)" 86
    # These are other phases of the glider and the blinker.
    same "$(lifeedit --drop xq4_163 --drop xp2_111 ash.lif | facts .population)" 74
}

@test "objects are whole in every phase, and pseudo-objects are divided" {
    for name in pulsar pentadecathlon queen-bee-shuttle copperhead loafer hwss; do
        same "$name $(pattern $name | lifestep -n 29 --every 1 | lifeedit --split | lifeconv -t apg | uniq -c | xargs)" \
            "$name 30 $(pattern $name | lifeconv -t apg)"
    done
    same "$(rle '2ob2o$2ob2o!' | lifeedit --split | runs)" '2o$2o! 2o$2o!'
    same "$(rle 'o6bo7$o6bo!' B3/S23:T8,8 | lifeedit --drop xs4_33 | facts .population)" 0
}

@test "a gun is one object, and keeps its blocks when its gliders go" {
    pattern gun | lifestep -n 300 >fired.lif
    same "$(lifeedit --split fired.lif | facts .population -n 1 | xargs)" "36 5 5 5 5 5 5 5 5 5 5"
    lifeedit --drop xq4_153 --drop xs4_33 fired.lif | cells | cmp - <(pattern gun | cells)
    same "$(rle 'bo$2bo$3o!' | with block 9 9 | lifeedit --split | lifeconv -t apg | xargs)" "xq4_153 xs4_33"
}

@test "any board is the sum of its parts, on any grid" {
    for rule in B3/S23 B36/S23:T40,40 B3/S23:K40*,40 B2/S34H B0123/S12 B3/S1234:P40,40; do
        for generations in 7 300; do
            lifegen --size 40 --rule "$rule" | lifestep -n $generations >board.lif
            lifeedit --split board.lif | lifeedit --combine xor | cells | cmp - <(cells <board.lif)
        done
    done
}

@test "states are kept" {
    rle 'ABC.B!' 23/3/4 >a.rle
    rle 'ACB2A!' 23/3/4 >b.rle
    for expected in 'or ACB2A!' 'xor CB2A!' 'and ABC.B!' 'minus !'; do
        same "$(lifeedit --combine "${expected% *}" a.rle b.rle | runs)" "${expected#* }"
    done
    same "$({ rle 2A! 23/3/4 && rle AC! 23/3/4; } | lifeedit --combine xor | runs)" 'C!'
    same "$(lifeedit --crop 1,0,9x1 --erase 2,0,1x1 a.rle | runs)" 'B2.B!'
    rle 'AC5.2D$2A.B!' LifeHistory >marked.rle
    same "$(lifeedit --split marked.rle | runs)" 'AC$2A! 4.2D$B!'
    same "$(lifeedit --drop xs4_33 marked.rle | runs)" '4.2D$B!'
    same "$(rle '2A9.2A$2B9.2B!' /2/3 | lifeedit --split | runs)" '2A$2B! 2A$2B!'
    run -2 lifeedit --drop xs4_33 a.rle
    contains "$output" "--drop cannot do Generations rules"
}

@test "bad usage and bad input are refused, and a combination is whole or absent" {
    pattern block >block.lif
    while IFS='|' read -r options message; do
        # shellcheck disable=SC2086
        run -2 lifeedit $options block.lif
        contains "$output" "$message"
    done <<'TABLE'
--crop 1,2,3|write X,Y,WxH
--erase 0,0,0x4|at least 1x1
--drop glider|is no apgcode
--drop xq4_153!|is no apgcode
--combine nand|minus
TABLE
    run -2 --separate-stderr lifeedit --combine or block.lif "$ROOT/patterns/replicator.lif"
    same "$output" ""
    contains "$stderr" "cannot combine a board of B36/S23"
}
