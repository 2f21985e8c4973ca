# lifesolve --width: the row search, with its checkpoints and shards.
load common

C4=(--width 13 --symmetry D2 --period 4 --shift '0,1')
ENDLESS=(--width 20 --symmetry D2 --period 7 --shift '0,1')

prepare() {
    need jq
    export XDG_STATE_HOME=$PWD/state
}

facts() {
    lifeinfo --json | jq -r "[$1] | map(tostring) | join(\" \")"
}

wait_for() {
    for _ in $(seq 300); do
        compgen -G "$1" >/dev/null && return
        sleep 0.1
    done
    return 1
}

@test "a ship is found just where a plain search finds one, under random rules" {
    unit life_rows reference
}

@test "Life's ships appear at their known widths, and not below" {
    while read -r width narrower period shift options; do
        read -ra more <<<"--period $period --shift $shift $options"
        same "$(PATH=/nowhere "$(command -v lifesolve)" --width "$width" "${more[@]}" |
            facts '.kind, .period, .dx, .dy')" "spaceship $period ${shift/,/ }"
        run -1 lifesolve --width "$narrower" "${more[@]}"
        same "$output" "lifesolve: a width of $narrower holds no such spaceship, of any length"
    done <<'TABLE'
5 4 4 0,2
5 4 4 -2,0
13 11 4 0,1 --symmetry D2
13 11 4 1,0 --symmetry D2-
15 13 5 0,-2 --gutter
21 19 2 0,1 --symmetry D2
TABLE
}

@test "other rules, oscillators and the speed of light" {
    same "$(lifesolve --width 4 --period 1 --shift 0,-1 --rule B2/S | facts '.period, .dy')" "1 -1"
    same "$(lifesolve --width 5 --period 4 --shift 2,0 --rule B3-q6i/S23-c4c | facts '.period, .dx')" "4 2"
    same "$(lifesolve --width 3 --period 2 | facts .name)" blinker
    same "$(lifesolve --width 8 --symmetry D2 --period 5 | facts '.kind, .period')" "oscillator 5"
    run -1 lifesolve --width 2 --period 2
}

@test "the result is the same for any number of threads and any processor" {
    unit life_rows course
    lifesolve "${C4[@]}" -j 1 >one
    BOARDTOOLS_CPU=generic lifesolve "${C4[@]}" -j 5 | cmp - one
    for j in 1 4; do
        run -1 lifesolve --width 11 --symmetry D2 --period 6 --shift 0,1 --partial -j $j
        echo "$output" >partial.$j
    done
    cmp partial.1 partial.4
}

@test "the shards together cover the search, each node once" {
    unit life_rows shards
    found=0
    for shard in 1 2 3 4; do
        run lifesolve "${C4[@]}" --shard $shard/4
        [ "$status" = 0 ] || same "$status $output" "1 lifesolve: shard $shard of 4 holds no such spaceship"
        found=$((found + !status))
    done
    [ $found -ge 1 ] && [ $found -le 3 ]
    need parallel
    same "$(HOME=$PWD parallel --halt now,success=1 lifesolve -j 1 "${C4[@]}" --shard {}/4 ::: 1 2 3 4 2>/dev/null |
        facts .period)" 4
}

@test "time and memory end it with 3, and --partial gives the longest partial result" {
    run -3 --separate-stderr lifesolve "${ENDLESS[@]}" --time 0.3
    same "$output|$stderr" "|lifesolve: gave up without an answer"
    run -3 --separate-stderr lifesolve "${ENDLESS[@]}" --time 0.5 --partial
    contains "$output" "A partial result of lifesolve"
    run -3 lifesolve "${ENDLESS[@]}" --memory 100K
    contains "$output" "--memory"
    [ ! -e state ]
    # Its front, which is at the bottom, does move.
    lifesolve --width 11 --symmetry D2 --period 4 --shift 0,1 --partial >partial.lif || same $? 1
    front() { lifeconv --to 106 | awk '!/^#/ && $2 > -3'; }
    [ -n "$(front <partial.lif)" ]
    same "$(lifestep -n 4 partial.lif | lifeconv --shift 0,-1 | front)" "$(front <partial.lif)"
}

@test "a search in little memory stays within it" {
    need_plain_build
    (ulimit -d 12000 && lifesolve "${C4[@]}" -j 1 --memory 2M >ship.lif)
    same "$(facts .period <ship.lif)" 4
}

@test "a search that is saved and resumed after every round has the same verdict" {
    unit life_rows resumed
    unit life_rows pauses
}

@test "a checkpoint keeps a search's progress, and then its result" {
    work() { awk '$1 == "progress" { print $4 }' saved; }
    run -3 lifesolve "${ENDLESS[@]}" --time 1 --checkpoint saved
    contains "$output" "the search is saved in saved"
    before=$(work)
    run -3 lifesolve "${ENDLESS[@]}" --time 0.5 --checkpoint saved
    [ "$before" -gt 0 ] && [ "$(work)" -ge "$before" ]
    : >empty
    lifesolve "${C4[@]}" --checkpoint empty >ship.lif
    lifesolve "${C4[@]}" --checkpoint empty --time 0 | cmp - ship.lif
}

@test "unasked, a long search saves itself at intervals and on a signal, and resumes" {
    lifesolve "${ENDLESS[@]}" --save-every 0.1 2>errors 3>&- &
    wait_for 'state/boardtools/lifesolve-????????????????' || kill -KILL $!
    kill -TERM $!
    wait $! || same $? 143
    contains "$(cat errors)" "the search is saved in $PWD/state/boardtools/lifesolve-"
    run -3 lifesolve "${ENDLESS[@]}" --time 0
    contains "$output" "resuming from"
    rm -r state
    lifesolve "${C4[@]}" --save-every 0 >/dev/null
    same "$(ls -A state/boardtools)" ""
}

@test "a checkpoint that is damaged, or of another search, is refused and left alone" {
    run -3 lifesolve "${ENDLESS[@]}" --time 0.3 --checkpoint good
    while IFS='|' read -r edit complaint; do
        sed "$edit" good | tee copy >bad
        run -2 lifesolve "${ENDLESS[@]}" --time 0 --checkpoint bad
        contains "$output" "$complaint"
        cmp bad copy
    done <<'TABLE'
1s/1/9/|bad:1:1: this is not a checkpoint
2s/0,1/0,2/|bad:2:1: the checkpoint is of another search
$d|cut short
6d|its checksum is wrong
6s/[0-9]*$/1024/|expected a number from
6s/$/ 0/|the line should end here
TABLE
    run -2 lifesolve "${ENDLESS[@]}" --checkpoint nowhere/saved
    run -2 lifesolve "${C4[@]}" --checkpoint same -o same
}

@test "rules with more states or a longer range are refused by name, by every search" {
    echo o >template.txt
    while read -r rule family; do
        for search in --width=5 --box=5 "--box=5 --dimacs" --template=template.txt; do
            read -ra words <<<"$search"
            run -2 lifesolve "${words[@]}" --period 1 --shift 0,2 --rule "$rule"
            contains "$output" "cannot do $family"
        done
        run -2 lifesolve --dimacs <<<"x = 1, y = 1, rule = $rule"$'\no!'
        contains "$output" "cannot do $family"
    done <<<$'345/2/4 Generations\nR5,C0,M1,S34..58,B34..45,NM Larger than Life\nLifeSuper Super'
}

@test "a History rule is searched as the rule under it, unless the board has walls" {
    same "$(lifesolve --width 5 --period 4 --shift 0,2 --rule LifeHistory | facts .rule)" B3/S23
    same "$(lifesolve --all -m 1 --max-population 4 <<<$'x = 3, y = 2, rule = LifeHistory\nACB$2A!' | lifestep | facts .name | uniq)" block
    run -2 lifesolve --all <<<$'x = 3, y = 2, rule = LifeHistory\n2AF$2A!'
    contains "$output" "cannot do History"
}

@test "an impossible request is answered at once" {
    while IFS='|' read -r code options complaint; do
        read -ra words <<<"$options"
        run "-$code" timeout 20 lifesolve "${words[@]}"
        contains "$output" "$complaint"
    done <<'TABLE'
1|--width 14 --period 13 --shift 0,7|no ship is that fast
1|--box 40 --period 13 --shift 4,-3|no ship is that fast
1|--width 9 --period 2 --shift 0,3 --rule B2/S|more than one cell a generation
2|--width 15 --period 4 --shift 0,1|the limit: 14
2|--width 29 --symmetry D2 --period 4 --shift 0,1|the limit: 14
2|--width 1e18 --period 4 --shift 0,1|the limit: 14
2|--width 5 --period 65 --shift 0,1|limit, 64
2|--width 5 --period 4 --shift 1,1|use --box
2|--width 6 --gutter --period 4 --shift 0,1|odd width
2|--width 6 --symmetry C2 --period 4 --shift 0,1|only the symmetries C1 and D2
2|--width 6 --symmetry D2 --period 4 --shift 0,1 --rule B2/S34H|does not have the symmetry
2|--width 6 --period 4 --shift 0,1 --rule B03/S23|B0
2|--width 6 --period 4 --shift 0,1 --rule B3/S23:T9,9|unbounded plane
2|--width 6 --period 4 --shard 3/2|expected I/N
2|--width 6 --period 4 --all|uses no SAT solver
2|--box 6 --period 4 --gutter|need --width
2|--width 6|needs --period
TABLE
}
