# shellcheck disable=SC2016 # In RLE, $ ends a row.
load common

GUN=$ROOT/patterns/gun.lif
GLIDER=$ROOT/patterns/glider.lif

# The cells of the boards on standard input, on one line.
cells() {
    lifeconv --to 106 | grep -v '^#' | paste -sd,
}

need_peaks() {
    need_plain_build
    [ -r /proc/self/status ] || skip "there is no /proc"
    mkfifo pause
}

# The most memory that a run has used, read while it waits for a further file.
peak_kib() {
    lifestep -j 1 -p "$@" pause >/dev/null 2>&1 &
    { awk '/^VmHWM/ { print $2 }' /proc/$!/status; } 4>pause
    wait $!
}

@test "the README's pipeline draws the gun at generation 100" {
    lifeconv <"$GUN" | lifestep -n 100 | boardshow >picture
    contains "$(head -n 1 picture)" "generation=100 population=63"
    same "$(tail -n +2 picture | tr -cd '*' | wc -c)" 63
}

@test "two runs in a pipe equal one, whatever the rule" {
    for rule in B3/S23 B36/S23:T50,40 B0124/S1 B2-a/S12; do
        same "$(lifestep --rule $rule -n 61 "$GUN" | lifestep -n 39)" \
            "$(lifestep --rule $rule -n 100 "$GUN")"
    done
}

@test "the default is one generation" {
    same "$(lifestep <<<$'x = 2, y = 1, rule = B2/S\n2o!' | cells)" "0 -1,1 -1,0 1,1 1"
}

@test "--every writes the start, every Kth generation and the last" {
    same "$(lifestep -n 10 --every 4 -p "$GLIDER" | cut -f1 | paste -sd,)" 0,4,8,10
    same "$(lifestep -n 8 --every 4 "$GLIDER" | grep -c '^#End')" 3
    same "$(lifestep -n 0 --every 4 -p "$GLIDER")" $'0\t5'
}

@test "an endless run shows its boards live, and ends quietly with its reader" {
    run --separate-stderr sh -c "lifestep -n inf --every 1 -p '$GLIDER' | head -n 2"
    same "$output" $'0\t5\n1\t5'
    same "$stderr" ""
}

@test "an empty board and a board that dies both work, on every engine" {
    for engine in auto tile hash; do
        same "$(lifestep --engine $engine -n 1e18 -p <<<'#Life 1.05')" $'1000000000000000000\t0'
        same "$(lifestep --engine $engine -n 130 -p <<<'6bo$2o$bo3b3o!')" $'130\t0'
    done
}

@test "100,000 small boards run in one stream" {
    lifegen --size 4 --count 100000 | lifestep -n 3 -p >populations
    same "$(wc -l <populations)" 100000
    same "$(tail -n 1 populations)" "$(lifegen --size 4 --seed 100419 | lifestep -n 3 -p)"
}

@test "boards in one stream keep their own rules" {
    same "$({ lifegen; lifegen --rule B2/S; lifegen --torus; lifegen; } | lifestep -n 9)" \
        "$(for option in "" --rule=B2/S --torus ""; do lifegen $option | lifestep -n 9; done)"
}

@test "a stray character is reported with its place, and nothing is printed" {
    run -2 --separate-stderr lifestep <<<$'x = 3, y = 1\n2o?!'
    contains "$stderr" "lifestep:<stdin>:2:3: unexpected '?'"
    same "$output" ""
}

@test "an option cut too short is not called unknown" {
    run -2 lifestep --e 5 "$GUN"
    contains "$output" "'--e' could be --every or another option"
}

@test "--torus wraps a pattern in, and refuses one that is too large" {
    same "$(lifestep --torus 8x8 -n 0 <<<$'#Life 1.06\n3 100\n4 100' | cells)" "-4 -4,3 -4"
    same "$(lifestep --torus 1x1 -p <<<'o!')" $'1\t0'
    run -2 lifestep --torus 20x20 "$GUN"
    contains "$output" "36x9"
}

@test "a grid that has entered a cycle jumps to the answer" {
    for grid in 10x10 3000x3000; do # The glider is back after 40 generations, or 12,000.
        same "$(lifestep --torus $grid -n 1200000000000000007 "$GLIDER" | cells)" \
            "$(lifestep --torus $grid -n 7 "$GLIDER" | cells)"
    done
}

@test "a large plane with ash against its edge runs to the end" {
    # Gliders take 80,000 generations to cross it.
    lifegen --size 200 --rule B3/S23:P20000,20000 | lifeconv --shift 0,9900 >soup.lif
    same "$(lifestep -n 1e15 -p soup.lif)" $'1000000000000000\t1964'
}

@test "HashLife reaches far generations" {
    for engine in auto hash; do
        same "$(lifestep --engine $engine -n 1e12 -p "$GUN")" $'1000000000000\t166666666713'
    done
    same "$(lifestep -n 2^62 "$GLIDER" | lifeconv --shift -2^60,-2^60 | cells)" "$(cells <"$GLIDER")"
}

@test "the automatic engine finds HashLife between the boards of --every" {
    # Tiles would take days.
    same "$(timeout 60 lifestep -n 2^26 --every 2^14 -p "$GUN" | tail -n 1)" \
        "$(lifestep -n 2^26 -p "$GUN")"
}

@test "populations are exact beyond 2^64" {
    # This rule makes 8 copies of a pattern in 2^k generations, if it is small enough: 8^22 here.
    generation=0
    for ((term = 0; term < 22; term++)); do generation=$((generation * 4 + 1)); done
    same "$(lifestep --rule B1357/S1357 -n $generation -p <<<'o!' | cut -f2)" 73786976294838206464
}

@test "a pattern that leaves the coordinate range is an error" {
    for engine in auto tile hash; do
        lifeconv --shift 4611686018427387890,0 "$GLIDER" >far.lif
        lifestep --engine $engine -n 8 far.lif >/dev/null
        for form in --population --to=105; do
            run -2 lifestep --engine $engine -n 100 $form far.lif
            contains "$output" "outside the coordinate range"
        done
    done
    run -2 lifestep -n 18446744073709551615 -p "$GLIDER"
    contains "$output" "outside the coordinate range"
}

@test "the generation count does not wrap" {
    lifestep -n 2^63 <<<'2o$2o!' >old.lif
    run -2 lifestep -n 2^63 old.lif
    contains "$output" "would pass 2^64 - 1"
}

@test "cells 10^15 apart are ordinary input" {
    printf '#Life 1.06\n0 0\n1 0\n2 0\n' >far.lif
    printf '%s -1000000000000000\n' 1000000000000000 1000000000000001 1000000000000002 >>far.lif
    for engine in auto tile hash; do
        same "$(lifestep --engine $engine -n 1000 far.lif | cells)" "$(cells <far.lif)"
    done
}

@test "--memory is a cap: the run goes on under it, or stops with the reason" {
    lifegen --size 128 >soup.lif
    same "$(lifestep --engine hash --memory 300K -n 5000 soup.lif)" "$(lifestep -n 5000 soup.lif)"
    for engine in auto tile hash; do
        run -2 lifestep --engine $engine --memory 200K --rule B2/S -n 5000 -p soup.lif
        contains "$output" "needs more than the memory allowed, 200 KiB"
    done
}

@test "a board that grows at the speed of light leaves the tiles in time" {
    for memory in 200K 300K 500K 1M 2M; do
        same "$(lifestep --memory $memory --rule B12345678/S012345678 -n 5000 -p <<<'o!')" \
            $'5000\t100020001'
    done
}

@test "the process stays near --memory when the engines change over" {
    need_peaks
    lifegen --size 4096 -o soup.mc
    # The board takes 2.5 MiB, and there are two while it is read.
    (($(peak_kib -n 40 --memory 9M soup.mc) - $(peak_kib "$GLIDER") < (9 + 5 + 1) * 1024))
}

@test "a board too large for tiles runs on HashLife" {
    lifestep -n 1e12 "$GUN" -o long.mc
    same "$(lifestep -n 30 -p long.mc)" $'1000000000030\t166666666718'
    run -2 lifestep --engine tile long.mc
}

@test "a sparse board of shared parts is never spread out on tiles" {
    need_peaks
    # 2,048 blocks, 256 cells apart. As tiles, they would take 20 MB.
    {
        printf '[M2]\n$$..**$..**$\n'
        for n in 1 2 3 4 5; do echo $((n + 3)) 0 0 0 $n; done
        for n in 6 7 8 9 10; do echo $((n + 3)) $n $n $n $n; done
        echo 14 11 11 0 0
    } >blocks.mc
    (($(peak_kib blocks.mc) - $(peak_kib --engine hash blocks.mc) < 8192))
}

@test "an interrupt writes the generation reached, and the run ends as interrupted" {
    lifegen --rule B34/S34 --size 64 >start.lif
    for engine in tile hash; do
        set -m # Without job control, a background command ignores SIGINT.
        lifestep --engine $engine -n inf --every 1e18 start.lif >states.lif 2>errors &
        set +m
        until grep -q '#End' states.lif; do sleep 0.01; done
        sleep 0.05
        kill -INT $!
        wait $! || status=$?
        same "$status" 130
        reached=$(sed -n 's/^lifestep: interrupted at generation //p' errors)
        [ "$reached" -gt 0 ]
        lifestep -n "$reached" --every "$reached" start.lif | cmp states.lif
        rm states.lif
    done
}

@test "an interrupt loses no board of a file that is rewritten in place" {
    lifegen --rule B34/S34 --size 64 --count 3 >start.lif
    cp start.lif boards.lif
    run -124 timeout 0.3 lifestep -n inf boards.lif -o boards.lif
    cmp start.lif boards.lif
    same "$(grep -c '^#Life' boards.lif.partial)" 3
    same "$(sed '1,/^#End/d' boards.lif.partial)" "$(sed '1,/^#End/d' start.lif)"
}

@test "a signal that comes twice, as from timeout, still leaves the board whole" {
    lifegen --size 1024 -o soup.mc
    mkfifo pipe
    lifestep -n inf --every 1e18 --engine tile soup.mc >pipe 2>errors &
    {
        read -r _ # The first board is larger than a pipe, so the tool is still writing it.
        kill -TERM $!
        sleep 0.02
        kill -TERM $!
        same "$(tail -n 1)" '#End'
    } <pipe
    wait $! || same $? 143
    contains "$(<errors)" "interrupted at generation 0"
}

@test "a long run shows progress on a terminal, and only there" {
    need script
    lifegen --rule B34/S34 --size 64 >start.lif
    run script -qc 'timeout 1.5 lifestep -n 1e6 -p start.lif' /dev/null
    contains "$output" $'\r'
    [[ $output =~ generation\ [0-9]+.*interrupted ]]
    run --separate-stderr timeout 1.5 lifestep -n 1e6 -p start.lif
    [[ $stderr =~ ^lifestep:\ interrupted\ at\ generation\ [0-9]+$ ]]
}

@test "progress stays off the screen while boards flow down a pipe" {
    need script
    TERM=xterm run script -qc \
        "timeout --foreground 1 lifestep -n inf --every 1 '$GLIDER' | wc -l" /dev/null
    contains "$output" interrupted
    [[ $output != *$'\e[K'* ]]
}

@test "marks survive stepping, and every state but 0 is counted" {
    board=$'x = 3, y = 1, rule = LifeHistory\nACE!'
    same "$(lifestep --to rle <<<"$board" | tail -n 1)" '.A$BCD$.A!'
    same "$(lifestep -p <<<"$board")" $'1\t5'
    same "$(lifestep -p --rule Life <<<"$board")" $'1\t3'
}

@test "two runs with states in a pipe equal one" {
    lifegen --rule 345/2/4 --size 40 -o soup.rle
    same "$(lifestep -n 13 soup.rle | lifestep -n 17)" "$(lifestep -n 30 soup.rle)"
}

@test "a ship with states goes far at once, on the plane and round a torus" {
    ship=$'x = 2, y = 2, rule = /2/3\n2A$2B!'
    contains "$(lifestep -n 1e15 <<<"$ship")" "Pos=0,-1000000000000000 "
    same "$(lifestep -n 1e15 --torus 10x10 <<<"$ship" | grep -v '^#')" \
        "$(lifestep -n 0 --torus 10x10 <<<"$ship" | grep -v '^#')"
}

@test "a torus shorter than the rule's range is refused" {
    run -2 lifestep --rule R5,C0,M1,S34..58,B34..45,NM --torus 3x20 <<<'o!'
    contains "$output" range
}

@test "a board with states that outgrows the memory is an error" {
    run -2 lifestep --memory 300K -n 1e4 -p --rule R2,C3,S1-24,B1-24 <<<'o!'
    contains "$output" "needs more than the memory allowed"
}
