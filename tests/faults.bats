# Every tool ends cleanly when the machine lets it down.
load common

# A small job for each tool, one a line.
small_jobs() {
    cat <<JOBS
lifegen --size 70 --count 2
lifeconv --to mc --rotate 90 patterns/gun.lif
lifeconv --to rle --merge --shift 3,4 patterns/gun.lif patterns/glider.lif
lifeconv --to cells parts.life
lifeconv --to mcl mixed.txt
lifeconv --to apg patterns/glider.lif
lifeconv --to mc --merge --flip x states.rle
lifeconv --rule R2,C0,S1,B2,N@891891 marks.mc
lifestep -n 1e6 --to mc patterns/glider.lif
lifestep -n 9 --torus 5000x5000 --engine hash patterns/gun.lif
lifestep -n 30 --torus 50x50 patterns/gun.lif
lifeedit --combine xor --erase 0,0,1x1 --drop xs4_33 --split patterns/glider.lif patterns/toad.lif
lifegen --hashsoup k_ --symmetry D8_1
lifeinfo --json patterns/glider.lif
lifeinfo --census --samples --rule B3/S23:T20,20 patterns/blinker.lif
lifeinfo -j 1 -n 50 patterns/diehard.lif
lifesolve --dimacs --max-population 9 patterns/glider.lif
lifesolve --dimacs --box 4 --period 2
lifesolve --all --box 2 --period 1
lifesolve --width 4 --period 1 --shift 0,1 --rule B2/S
lifeinfo --census patterns/glider.lif
boardshow patterns/gun.lif
boardshow --to png patterns/gun.lif patterns/glider.lif
boardshow --to ppm --scale 1/2 patterns/gun.lif
boardshow --to gif patterns/gun.lif
boardshow --to html patterns/gun.lif patterns/glider.lif
boardshow --to gif empty.hex
boardshow --to html data/levels/demo.json
boardshow --plot --to png patterns/gun.lif patterns/glider.lif
boardshow --ids --trails --to gif demo.frames
boardshow --track glider.run
lemcheck --slack 1 data/levels/through-the-wall.json
lemcheck --regions data/levels/over-the-wall.json
lemcheck --graph data/levels/over-the-wall.json
tttgen 4x3k3
tttgen --stats 3x3k3-gravity
tttgen --verify small.ttt
tttplay --self --moves empty.hex
tttplay --analyse --game 4x4k4-gravity empty.hex
tttgen --book --plies 1 4x4k4-gravity
tttgen --list 2x2k2
lemconv --to png data/levels/hourglass.json
lemconv --entrance 0,0 --exit 1,0 earth.pbm
lemplay --keys ]]x.Xuq data/levels/demo.json
lemsim data/levels/demo.json
lemsim --events data/levels/hourglass.json
lemsim --every 5000 data/levels/demo.json
lemsolve --nodes 200 data/levels/through-the-wall.json
lemsim --plans plans.jsonl --terrain earth.pbm data/levels/demo.json
JOBS
}

prepare() {
    ln -s "$ROOT/patterns" "$ROOT/data" .
    echo 0x0 >empty.hex
    tttgen 3x3k3 -o small.ttt
    lemsim --every 500 data/levels/demo.json >demo.frames
    lifestep -n 8 --every 4 --torus 9x9 patterns/glider.lif >glider.run
    echo '{"assignments":[{"lemming_id":0,"skill":"bomber","frame":9}]}' >plans.jsonl
    echo P1 2 1 01 >earth.pbm
    printf '#I :a 0 0 1 1 2\n#I dot\n#B a\n#A\n0 0\n#P\n***\n#A\n1 1\n' >parts.life
    printf '#Life 1.06\n5 5\n' >dot.life
    printf '%s\n' '#MCell 4' '#L A' '! "a" (cells 2)' 2O '[M2]' '*' '4 1 0 0 0' '5 2 0 0 0' '6 3 0 0 0' \
        '7 4 0 0 0' xs4_33 >mixed.txt
    printf '%s\n' 'x = 2, y = 1, rule = T' 'AB!' '@RULE T' @TABLE n_states:3 neighborhood:vonNeumann \
        symmetries:rotate4 'var a={1,2}' 0,a,0,0,0,a 'x = 1, y = 1, rule = T' 'B!' >states.rle
    printf '%s\n' '[M2]' '#R LifeHistory' '1 3 2 0 0' '2 1 0 0 0' '3 2 0 0 0' '4 3 0 0 0' '5 4 0 0 0' \
        '6 5 0 0 0' '7 6 0 0 0' >marks.mc
    mkdir out
    echo precious >out/file
}

is_untouched() {
    same "$(ls -A out) $(cat out/file)" "file precious"
}

@test "there is a job here for every tool" {
    same "$(small_jobs | cut -d' ' -f1 | sort -u)" "$(tools | sort)"
}

@test "output that cannot be written fails the run" {
    [ -w /dev/full ] || skip "no /dev/full"
    while read -r job; do
        run -2 sh -c "$job >/dev/full"
        contains "$output" "No space left"
    done < <(small_jobs)
}

@test "a closed pipe ends a tool quietly, even if SIGPIPE is ignored" {
    for start in : "trap '' PIPE"; do
        run --separate-stderr sh -c "$start; lifegen --count 1e9 | lifeconv | head -n 1"
        same "$output$stderr" "#Life 1.05"
    done
}

@test "whichever allocation fails, a tool gives the right answer or a clean error" {
    need_plain_build
    getconf GNU_LIBC_VERSION || skip "needs glibc"
    while read -ra job; do
        "${job[@]}" -j 1 -o expected
        for ((n = 1; ; n += n / 64 + 1)); do
            status=0
            FAIL_ALLOCATION=$n FAILED_ALLOCATION_FILE=failed.$n LD_PRELOAD=$BUILD/tests/scarce_memory.so \
                "${job[@]}" -j 1 -o out/file 2>errors </dev/null || status=$?
            if [ $status = 0 ]; then
                cmp expected out/file
                echo precious >out/file
            else
                [[ $status = 2 && $(<errors) == *memory* && $(<out/file) == precious ]] ||
                    same "${job[*]}, allocation $n: $status $(<errors)" "a clean error"
            fi
            rm -f out/file.partial
            [ -e failed.$n ] || break
        done
        [ $n -gt 1 ]
        rm failed.*
        is_untouched
    done < <(small_jobs)
}

@test "an endless line and a gzip bomb are refused under a memory cap" {
    need_plain_build
    yes '' | head -c 20000000 | gzip >bomb.gz || true
    for tool in $(tools | grep -v -e lifegen -e tttgen); do
        run -2 sh -c "ulimit -v 1000000; tr '\\0' ' ' </dev/zero | $tool"
        contains "$output" "$tool:<stdin>:1"
        run -2 sh -c "ulimit -v 1000000; $tool bomb.gz"
        contains "$output" "gzip"
    done
}
