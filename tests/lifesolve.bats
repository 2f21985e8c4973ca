# lifesolve: parents, Gardens of Eden, searches of a box, and the solver as a child process.
# shellcheck disable=SC2016 # In RLE, $ ends a row.
load common

need_solver() {
    command -v kissat >/dev/null || need cadical
}

rle() {
    printf 'x = 0, y = 0, rule = %s\n%s\n' "${2-B3/S23}" "$1"
}

cells() {
    lifeconv --to 106 "$@" 2>/dev/null | grep -v '^#'
}

facts() {
    lifeinfo --json | jq -r "[$1] | map(tostring) | join(\" \")"
}

# Makes ./solver, which runs the shell commands given.
fake_solver() {
    printf '#!/bin/sh\n%s\n' "$1" >solver
    chmod +x solver
}

@test "an ancestor becomes the board, with its place, generation and comments" {
    need_solver
    lifestep -n 9 "$ROOT/patterns/acorn.lif" | lifeconv --shift 1e15,-3 >board.lif
    for n in 1 2; do
        lifesolve -n $n board.lif | lifestep -n $n | cmp - board.lif
    done
    lifegen --size 12 --count 3 | lifestep >series.lif
    lifesolve series.lif | lifestep | cmp - series.lif
    same "$(rle '!' | lifesolve | lifestep -n 0 -p)" $'0\t0'
}

@test "it follows the board's rule and grid" {
    need_solver
    for rule in B36/S23 B2-a/S12 B2/S34H B0123/S12 B0134/S0158 B3/S23:T6,6 B3/S23:K7*,6 B3/S23:S6 B3/S23:P6,6 B3/S23:T6,0; do
        lifegen --size 6 --rule "$rule" | lifestep -n 3 >board.lif
        lifesolve -n 1 board.lif | lifestep | cmp - board.lif
    done
    lifegen --size 4 --rule B0123/S12 | lifestep -n 2 | grep -v Gen= >board.lif
    same "$(lifesolve board.lif | lifestep | cells)" "$(cells board.lif)"
}

@test "the known Gardens of Eden are proved" {
    need_solver
    for garden in "$ROOT"/tests/gardens/*.rle; do
        run -1 --separate-stderr lifesolve "$garden"
        same "$output" ""
        contains "$stderr" "a Garden of Eden: it has no parent, whatever surrounds it"
    done
}

@test "a no says just how much was proved" {
    need_solver
    run -1 lifesolve --margin 0 < <(rle 'o!')
    same "$output" "lifesolve: <stdin>: board 1: no parent within a margin of 0"
    run -1 lifesolve --max-population 2 < <(rle 'o!')
    contains "$output" "no parent of at most 2 cells within a margin of 4"
    run -1 lifesolve < <(rle 'o!' B1/S012345678)
    contains "$output" "of any size, while the cells around it are dead"
    run -1 lifesolve < <(rle 'o!' B3/S23:P2,1)
    contains "$output" "it has no parent on this grid"
}

@test "answers, and their fewest cells, agree with trying every pattern" {
    need_solver
    unit life_solver
}

@test "16x6 holds a c/3 ship, and 16x5 none" {
    need_solver
    same "$(lifesolve --box 16x6 --period 3 --shift 0,1 | facts '.kind, .period, .dx, .dy')" "spaceship 3 0 1"
    run -1 lifesolve --box 16x5 --period 3 --shift 0,1
    same "$output" "lifesolve: the box holds no such spaceship"
}

@test "a box yields just the period asked for" {
    need_solver
    same "$(lifesolve --box 8x8 --period 3 | facts '.kind, .period')" "oscillator 3"
    same "$(lifesolve --box 4 --period 4 --shift -1,1 | facts '.name, .dx, .dy')" "glider -1 1"
    same "$(lifesolve --box 5 --period 2 --fewest | facts .name)" blinker
    same "$(lifesolve --box 3 --period 1 --rule B3/S23:T3,3 | facts .kind)" still_life
    run -1 lifesolve --box 4 --period 4
    run -1 lifesolve --box 5 --period 8 --shift 2,2
    run -1 lifesolve --box 5 --period 2 --max-population 2
}

@test "an answer has the symmetry asked for" {
    need_solver
    while read -r symmetry or_more; do
        for side in 7 8; do
            found=$(lifesolve --box $side --period 1 --symmetry "$symmetry" | facts .symmetry)
            contains " $symmetry $or_more D8 " " $found "
        done
    done <<<$'C2 C4 D4 D4x\nC4\nD2 D4\nD2- D4\nD2x D4x\nD4\nD4x\nD8'
    same "$(lifesolve --box 13 --period 3 --symmetry D8 | facts '.symmetry, .period')" "D8 3"
    run -2 lifesolve --box 8 --period 4 --shift 1,0 --symmetry D2
    contains "$output" "cannot move that way"
    run -2 lifesolve --box 8x9 --period 2 --symmetry C4
    contains "$output" "needs a square"
}

@test "--dimacs needs no solver, and its comments lead from a solution to the cells" {
    PATH=/nowhere "$(command -v lifesolve)" --dimacs "$ROOT/patterns/glider.lif" >formula.cnf
    need cadical
    cadical -q --strict formula.cnf >solution || same $? 10
    awk 'BEGIN { print "#Life 1.06" } $1 == "v" { for (i = 2; i <= NF; i++) holds[$i] }
        $2 == "cell" && $5 in holds { print $3, $4 }' solution formula.cnf >parent.lif
    same "$(lifestep parent.lif | cells)" "$(cells "$ROOT/patterns/glider.lif")"
}

@test "with no solver, the error says what to install" {
    run -2 env PATH=/nowhere "$(command -v lifesolve)" --box 4 --period 1
    contains "$output" "install cadical"
    run -2 lifesolve --solver ./absent --box 4 --period 1
    contains "$output" "cannot find the solver './absent'"
}

@test "the solver gets its arguments as they are, without a shell" {
    fake_solver 'echo "$@" >arguments; echo s UNSATISFIABLE'
    run -1 lifesolve --box 4 --period 1 --solver './solver -x *;$(date)'
    same "$(cat arguments)" '-x *;$(date)'
}

@test "a solver that fails or lies is not believed" {
    while IFS='|' read -r script complaint; do
        fake_solver "$script"
        run -2 --separate-stderr lifesolve --box 30 --period 2 --solver ./solver
        same "$output" ""
        contains "$stderr" "$complaint"
    done <<'TABLE'
true|printed neither
exit 7|ended with status 7
echo s UNSATISFIABLE; kill -KILL $$|ended by signal 9
echo s UNSATISFIABLE; exit 10|contradicts
echo s SATISFIABLE; echo v 1 2|no whole list
echo s SATISFIABLE; echo v 99999999 0|no literal
echo s SATISFIABLE; echo v 0|does not satisfy
TABLE
}

@test "a solver that gives up, in any of the usual ways, is a spent budget" {
    while read -r script; do
        fake_solver "$script"
        run -3 lifesolve --box 4 --period 1 --solver ./solver
        contains "$output" "gave up"
    done <<'TABLE'
echo c UNKNOWN
echo s UNKNOWN
echo s INDETERMINATE; exit 15
echo s SATISFIABLE; echo v 1; exit 124
ulimit -c 0; kill -XCPU $$
kill -ALRM $$
TABLE
    need cadical
    run -3 lifesolve --box 8 --period 5 --solver 'cadical -c 1'
    run -3 lifesolve -n 2 --solver 'cadical -q -c 1' "$ROOT/patterns/pulsar.lif"
}

is_gone() {
    for _ in $(seq 100); do
        grep -qs '^State:.[^Z]' "/proc/$1/status" || return 0
        sleep 0.1
    done
    return 1
}

@test "--time ends with status 3, and no solver outlives the tool" {
    fake_solver 'echo $$ >id; exec sleep 100'
    run -3 lifesolve --box 4 --period 1 --solver ./solver --time 0.5
    contains "$output" "gave up"
    [ ! -s id ] || is_gone "$(cat id)"
    for signal in TERM HUP; do
        rm -f id && mkfifo id
        lifesolve --box 4 --period 1 --solver ./solver 2>/dev/null 3>&- &
        read -r solver <id
        kill -$signal $!
        wait $! || true
        is_gone "$solver"
    done
}

@test "when the search for fewer cells gives up, the best so far is written" {
    need cadical
    fake_solver '[ -e once ] && echo s UNKNOWN && exit; : >once; exec cadical -q'
    run -3 lifesolve --fewest --solver ./solver -o parent.lif "$ROOT/patterns/acorn.lif"
    same "$(lifestep parent.lif.partial | cells)" "$(cells "$ROOT/patterns/acorn.lif")"
}

@test "a question that is too large is refused" {
    need_plain_build
    ulimit -v 1000000
    run -2 lifesolve --dimacs --box 65536 --period 65536
    contains "$output" "more than the limit"
    run -2 lifesolve --dimacs <<<$'#Life 1.06\n0 0\n1000000000000000 1000000000000000'
    contains "$output" "more than the limit"
    run -2 lifesolve --dimacs <<<$'#Life 1.06\n4611686018427387903 0'
    contains "$output" "limit of the coordinates"
    run -2 lifesolve --dimacs --box 256 --period 1 --max-population 30000
    contains "$output" "more literals than the limit"
}

@test "options that do not go together are refused" {
    for options in "--box 4" "--period 2" "--box 4 --period 2 -n 2" "--box 4 --period 2 file" \
        "--dimacs --fewest" "--time -1" "--box 4 --period 3 --rule B0/S --dimacs"; do
        read -ra words <<<"$options"
        run -2 lifesolve "${words[@]}" </dev/null
    done
}
