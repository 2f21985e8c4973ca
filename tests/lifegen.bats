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
