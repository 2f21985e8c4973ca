load common

@test "a seed gives the board that NumPy gives" {
    same "$(lifegen --size 50 --seed 18 | lifestep -n 0 -p)" $'0\t1250'
    same "$(lifegen --size 50 --seed 18 | grep -A1 '^#P')" \
        $'#P -25 -25\n***.****..***...**.**.**.*.*.*...**.****.**...*'
}

@test "the defaults are 16x16, seed 420 and density one half" {
    same "$(lifegen)" "$(lifegen --size 16x16 --seed 420 --density 0.5)"
}

@test "densities 0 and 1 give no cells and all of them" {
    same "$(lifegen --density 0 | lifestep -n 0 -p)" $'0\t0'
    same "$(lifegen --size 70x3 --density 1 | lifestep -n 0 -p)" $'0\t210'
}

@test "a series takes one seed after another, and marks each board's end" {
    same "$(lifegen --count 2 --seed 7)" "$(lifegen --seed 7; lifegen --seed 8)"
    same "$(lifegen --count 0)" ""
}

@test "a board's comment is the command that makes it again" {
    lifegen --size 9 --seed 5 --density 0.3 --symmetry C4 >first
    read -ra command < <(sed -n 's/^#D //p' first)
    "${command[@]}" | cmp first
}

@test "each symmetry holds" {
    keeps() { same "$(lifegen --size 15 --symmetry "$1" | lifeconv "${@:2}")" "$(lifegen --size 15 --symmetry "$1")"; }
    keeps C2 --rotate 180
    keeps C4 --rotate 90
    keeps D2 --flip x
    keeps D2- --flip y
    keeps D4 --flip x
    keeps D4 --flip y
    keeps D4x --rotate 180
    keeps D8 --rotate 90
    keeps D8 --flip x
    run ! keeps C1 --rotate 180
    run ! keeps C4 --flip x
    lifegen --size 15 --symmetry D2x --to 106 | grep -v '^#' | sort >cells
    awk '{ print $2, $1 }' cells | sort | cmp cells
}

@test "--torus and --rule set the rule" {
    contains "$(lifegen --size 30x20 --torus --rule HighLife)" '#R 23/36:T30,20'
}

@test "what cannot be made is refused" {
    run -2 lifegen --size 4x5 --symmetry C4
    contains "$output" "needs a square"
    run -2 lifegen --size 1e6
    contains "$output" "at most 2^32"
    run -2 lifegen --seed 4294967295 --count 2
    run -2 lifegen --density 1.5
    run -2 lifegen --size 20 --rule B3/S23:T10,10
    contains "$output" "larger than the grid"
}

@test "a hashsoup is the SHA-256 of its root and seed" {
    need sha256sum
    for root in k_example "$(printf 'l_%052d' 1)" "$(printf 'l_%053d' 1)" "$(printf '%0100d' 1)"; do
        digest=$(printf %s "${root}7" | sha256sum)
        for ((i = 0; i < 256; i++)); do
            ((0x${digest:i / 4:1} >> (3 - i % 4) & 1)) && echo "$((7 - i % 16)) $((i / 16 - 8))"
        done | sort >expected || true
        lifegen --hashsoup "$root" --seed 7 --to 106 | grep -v '^#' | sort | cmp - expected
    done
    same "$(lifegen --hashsoup k_ --seed 2^63 --count 2 | sed -n 's/^#D //p' | tail -n 1)" \
        "lifegen --hashsoup k_ --seed 9223372036854775809"
}

@test "Catagolue's symmetries have their shapes" {
    while read -r name expected; do
        same "$(lifegen --hashsoup k_example --symmetry "$name" | lifeinfo --json -n 1 |
            jq -r '"\(.symmetry) \(.bbox[2])x\(.bbox[3])"')" "$expected"
    done <<<$'C2_2 C2 32x31\nC2_2t C2 32x31\nC4_1 C4 31x31\nD2_+2 D2- 16x32\nD4_x4 D4x 32x32\nD8_1 D8 31x31\niiD2_x D2x 64x64'
    for options in '--hashsoup k_ --symmetry D8' '--symmetry D8_1' '--hashsoup k_ --size 8' '--hashsoup a;b'; do
        # shellcheck disable=SC2086
        run -2 lifegen $options
    done
}

@test "live cells share out the states, and are the same cells" {
    letters() { lifegen --size 30 "$@" | sed '/^[#x]/d' | grep -o '[A-X]' | sort -u | xargs; }
    same "$(letters --rule 345/2/4) / $(letters --rule 345/2/6 --states 6) / $(letters --rule WireWorld)" "A / A B C D E / A B C"
    lifegen --rule 345/2/6 >ones.rle
    same "$(lifegen --rule 345/2/6 --states 6 | tee all.rle | lifeedit --combine and ones.rle -)" "$(<ones.rle)"
    read -ra command < <(sed -n 's/^#C //p' all.rle)
    "${command[@]}" | cmp - all.rle
    lifegen --rule 345/2/6 --states 6 --size 15 --symmetry C4 >turned.rle
    lifeconv --rotate 90 turned.rle | cmp - turned.rle
    run -2 lifegen --states 3
}
