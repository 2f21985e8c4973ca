# lifeinfo: what a board is, what becomes of it, and the census of many.
# shellcheck disable=SC2016 # In RLE, $ ends a row.
load analysis

@test "methuselahs settle when they are known to" {
    while read -r name expected; do
        same "$(pattern "$name" | facts '.kind, .lifespan, .final_population')" "settles $expected"
    done <<<$'r-pentomino 1103 116\nacorn 5206 633\ndiehard 130 0\nrabbits 17331 1744\nlidka 29055 1625'
    same "$(rle '3o$obo$obo!' | facts '.lifespan, .final_population, .census')" \
        '173 55 {"xs4_33":6,"xp2_7":5,"xs8_6996":2}'
    same "$(pattern acorn | objects)" \
        "41 blinker, 34 block, 30 beehive, 13 glider, 8 boat, 5 loaf, 3 ship, 2 barge, 2 pond, 1 mango"
}

@test "a wait for a meeting beyond the bound is not sat through" {
    rle 'bo$2bo$3o1000000000000$1000000000000b2o$1000000000000b2o!' >far.rle
    same "$(facts '.kind, .generations_tried' -n 1e12 <far.rle)" 'unknown 1000000000000'
}

@test "a lifespan counts from the board's own generation" {
    same "$(pattern diehard | lifestep -n 100 | facts '.generation, .lifespan')" "100 30"
    same "$({ echo '#CXRLE Gen=18446744073709551615' && rle '2o$o!'; } | facts .lifespan)" 1
}

@test "oscillators have their known figures, in any phase and orientation" {
    while read -r name expected; do
        same "$(pattern "$name" | lifestep -n 7 | lifeconv --rotate 90 --shift 1e15,-77 |
            facts '.kind, .period, .apgcode, (.heat * 100 | round), .rotor, .stator')" "oscillator $expected"
    done <<'TABLE'
blinker 2 xp2_7 400 4 1
beacon 2 xp2_318c 200 2 6
pulsar 3 xp3_co9nas0san9oczgoldlo0oldlogz1047210127401 4267 64 24
figure-eight 8 xp8_gk2gb3z11 1650 42 0
pentadecathlon 15 xp15_4r4z4r4 2240 80 0
TABLE
    same "$(pattern blinker | facts '.volatility, .name, .dx, .dy')" "0.8 blinker 0 0"
}

@test "spaceships have their known figures" {
    while read -r code expected; do
        same "$(facts '.kind, .apgcode, .speed, .direction, (.heat * 100 | round)' <<<"$code")" "spaceship $code $expected"
    done <<'TABLE'
xq4_153 c/4 diagonal 400
xq4_27deee6 c/2 orthogonal 1900
xq7_3nw17862z6952 c/7 orthogonal 1457
xq10_o5995ozes88sezw33 c/10 orthogonal 2680
TABLE
    same "$(rle 'bo$2bo$3o!' | lifeconv --flip x | facts '.dx, .dy')" "-1 1"
}

# The background blinks. While it is dead, a cell moves east; while it is alive, southeast.
@test "an oblique ship is known as one" {
    table=$(awk 'BEGIN { for (n = 0; n < 512; n++) { live = 0; for (b = 1; b < 512; b *= 2) live += int(n / b) % 2
        printf "%d", 1 - int(n / (live < 5 ? 32 : 256)) % 2 } }')
    rule=MAP$(fold -w 8 <<<"$table" | while read -r bits; do printf %b "\\0$(printf %o $((2#$bits)))"; done | base64 | tr -d '\n=')
    same "$(rle 'o!' "$rule" | facts '.kind, .speed, .direction')" "spaceship (2,1)c/2 oblique"
}

@test "still lifes, the empty board, and symmetry" {
    same "$(rle '!' | facts '.kind, .population, .bbox')" "empty 0 [0,0,0,0]"
    same "$(pattern block | facts '.kind, .period, .apgcode, .heat, .volatility')" "still_life 1 xs4_33 0 0"
    for symmetry in C1 C2 C4 D2 D2- D2x D4 D4x D8; do
        same "$(lifegen --symmetry $symmetry | facts .symmetry -n 1)" $symmetry
    done
    same "$(lifegen --symmetry D2x | lifeconv --flip x | facts .symmetry -n 1)" D2x
}

@test "guns and puffers have the period of their engines" {
    while read -r name expected; do
        same "$(pattern "$name" | facts '.kind, .period, .cells_per_period' -n 30000)" "linear_growth $expected"
    done <<<$'gun 30 5\nsimkin-gun 120 5\nswitch-engine 288 32\npuffer 140 440'
}

# with_block X Y: adds a block to the board on standard input.
with_block() {
    rle '2o$2o!' | lifeconv --shift "$1,$2" >block.lif
    lifeconv --merge - block.lif
}

@test "a steady population is not taken for the end: a distant collision still counts" {
    rle 'bo$2bo$3o!' | with_block 5000 5000 >crash.lif
    same "$(facts '.kind, .generations_tried' -n 10000 <crash.lif)" "unknown 10000"
    read -r kind lifespan < <(facts '.kind, .lifespan' <crash.lif)
    [[ $kind == settles && $lifespan -gt 19980 ]]
    same "$(rle 'bo$2bo$3o!' | with_block 5000 4900 | facts '.kind, .lifespan, .final_population')" "settles 0 9"
}

@test "a gun is not said to grow evenly when its stream is yet to hit something" {
    pattern gun | lifestep -n 3000 | lifeconv --to 106 | tail -n 1 >front
    read -r x y <front
    pattern gun | with_block "$x" "$y" >aimed.lif
    same "$(facts .kind -n 3300 <aimed.lif)" unknown
    same "$(pattern gun | with_block "$x" -40 | facts .kind -n 3300)" linear_growth
    same "$(pattern gun | with_block 1e9 1e9 | facts .kind -n 3000)" unknown
}

@test "-n is the bound" {
    same "$(pattern r-pentomino | facts '.kind, .generations_tried' -n 1000)" "unknown 1000"
    same "$(pattern r-pentomino | facts .lifespan -n 1111)" 1103
    same "$(pattern pentadecathlon | facts .kind -n 14) $(pattern pentadecathlon | facts .kind -n 15)" "unknown oscillator"
    same "$(pattern block | facts .kind -n 1)" still_life
}

@test "objects are separated when they would run the same alone" {
    same "$(rle '2ob2o$2ob2o!' | objects)" "2 block"
    same "$(rle '2b3o2$o5bo$o5bo$o5bo2$2b3o!' | objects)" "4 blinker"
    same "$(rle '2o$o2bo$2b2o!' | objects)" "1 aircraft carrier"
    same "$(cat "$ROOT"/patterns/{pulsar,beacon,lwss,queen-bee-shuttle}.lif | lifestep -n 30 --every 1 | objects)" \
        "31 beacon, 31 cis-queen bee shuttle, 31 pulsar, 31 lightweight spaceship"
    # It falls into three stable parts or more, but never into two.
    rle '6b2o$2bobo2bo$bob2obo$bo4b2o$2ob2o$3b2ob2o$2o4bo$bob2obo$o2bobo$2o!' >triple.rle
    same "$(facts .kind <triple.rle)" still_life
    same "$(lifeinfo --census triple.rle | awk '{ sum += $1 } END { print sum }')" 5
}

@test "the parts of random ash run the same alone, on any grid" {
    unit analysis separation
}

@test "lifespans agree with keeping every generation, on any grid" {
    unit analysis lifespans
}

@test "on the plane, the census adds up to the population far later" {
    lifegen --count 150 >soups.lif
    lifeinfo --json soups.lif | jq '.census | to_entries | map(.value * (.key |
        (capture("^xs(?<n>[0-9]+)").n | tonumber) // {xp2_7: 3, xp2_7e: 6, xq4_153: 5}[.] // 1e6)) | add // 0' >counted
    lifestep -n 40000 -p soups.lif | paste counted - | awk '$1 < 1e6 { n++; wrong += $1 != $3 } END { exit wrong || n < 140 }'
}

@test "every named code is canonical, and one object" {
    unit analysis names
}

@test "a board is judged under its own rule and grid" {
    same "$(rle '2o$2o!' B3/S2 | facts '.kind, .lifespan')" "settles 1"
    same "$(rle '2o$2o!' | facts '.kind, .name' --rule B36/S23)" "still_life null"
    same "$(rle 'o6bo7$o6bo!' B3/S23:T8,8 | facts .name)" block
    same "$(pattern glider | lifestep --torus 8 -n 15 | facts '.name, .period')" "glider 4"
    same "$(pattern glider | with_block 10 0 | lifestep --torus 20 -n 40 | objects)" "1 glider, 1 block"
    lifegen --rule B0123/S12 --count 10 >blinking.lif
    same "$(lifestep blinking.lif | objects)" "$(objects <blinking.lif)"
}

@test "the frequencies in soups are the known ones" {
    lifegen --count 2000 | lifeinfo --census >census.tsv
    awk -F'\t' '{ total += $1; count[$3] = $1 }
        function near(name, share) { d = count[name] / total - share; return d * d < 25 * share / total }
        END { exit !(total / 2000 > 20 && total / 2000 < 23.6 && near("block", 0.309) && near("blinker", 0.287) &&
            near("beehive", 0.164) && near("glider", 0.088) && near("loaf", 0.049) && near("boat", 0.044) &&
            near("ship", 0.031) && near("pond", 0.010) && near("tub", 0.010)) }' census.tsv
}

@test "a census survives a soup that grows for ever, and names it" {
    lifegen --seed 1000929 --count 4 | lifeinfo --census --samples -n 30000 >census.tsv
    IFS=$'\t' read -r count _ name sample < <(grep yl384_1_59_7aeb1999980c43b4945fb7fcdb023326 census.tsv)
    same "$count $name" "1 linear growth"
    same "$($sample | facts .period -n 30000)" 384
    same "$({ pattern block && rle 'o!' B1/S; } | objects -n 100)" "1 unknown, 1 block"
    same "$({ pattern block && pattern glider; } | lifeinfo --census --samples --json | jq -r .sample)" \
        $'board 2 of <stdin>\nboard 1 of <stdin>'
}

@test "shards sum to the whole" {
    for seed in 0 100 200; do
        lifegen --seed $seed --count 100 | lifeinfo --census --samples >shard$seed.tsv
    done
    lifegen --seed 0 --count 300 | lifeinfo --census --samples >whole.tsv
    lifeinfo --sum shard*.tsv | cmp - whole.tsv
    sed 's/$/\r/' shard*.tsv | lifeinfo --sum | cmp - whole.tsv
    need parallel
    seq 0 100 200 | HOME=$PWD parallel -k 'lifegen --seed {} --count 100 | lifeinfo --census --samples -j 1' |
        lifeinfo --sum | cmp - whole.tsv
}

@test "--sum refuses what is no census" {
    run -2 lifeinfo --sum <<<$'1\txs4_33\n2x\txp2_7'
    contains "$output" "lifeinfo:<stdin>:2:2: expected a count"
    run -2 lifeinfo --sum <<<$'18446744073709551615\txp2_7\n1\txp2_7'
    contains "$output" "<stdin>:2: the count would pass"
    run -2 lifeinfo --sum <<<$'#N/A\txp2_7'
}

@test "the output is the same for any number of threads and any processor" {
    lifegen --count 60 >soups.lif
    for mode in --json --census; do
        lifeinfo -j 1 $mode soups.lif >one
        BOARDTOOLS_CPU=generic lifeinfo -j 5 $mode soups.lif | cmp - one
    done
}

@test "a report does not wait for the next board, and an interrupted census is kept" {
    mkfifo boards reports
    lifeinfo --json <boards >reports 3>&- &
    exec 7>boards 8<reports
    lifegen --count 1 >&7
    read -r -t 20 report <&8
    contains "$report" '"kind":"settles"'
    exec 7>&- 8<&-
    wait $!

    lifegen --count 5 >first.lif
    lifeinfo --census -o census.tsv first.lif - <boards 2>notes 3>&- &
    exec 7>boards
    lifegen --seed 425 --count 600 >&7 # more than a pipe holds, so it has begun
    kill -TERM $!
    wait $! || same $? 143
    count=$(grep -o '[0-9]* boards' notes)
    lifegen --count "${count% *}" | lifeinfo --census | cmp - census.tsv.partial
}

@test "far cells are ordinary, and a vast board is unknown at once" {
    same "$(pattern block | with_block 1e15 1e15 | facts '.kind, .apgcode')" "still_life null"
    same "$(pattern r-pentomino | with_block -1e15 3 | facts '.lifespan, .final_population')" "1103 120"
    need_plain_build
    lifestep -n 1e12 -o vast.mc "$ROOT/patterns/gun.lif"
    same "$(ulimit -v 1000000 && facts '.kind, .generations_tried' <vast.mc)" "unknown 0"
}

@test "a bad file is reported, and the others still count" {
    echo 'x = 1, y = 1 ?' >bad.rle
    run -2 --separate-stderr lifeinfo --census bad.rle "$ROOT/patterns/block.lif"
    same "$output" $'1\txs4_33\tblock'
    contains "$stderr" "lifeinfo:bad.rle:1"
}

@test "a title stays text" {
    { printf '#N a"\\\033[2Jb\n' && rle 'o!'; } >odd.rle
    [[ $(lifeinfo odd.rle) != *$'\033'* ]]
    contains "$(lifeinfo --json odd.rle | jq -r .title)" "a\"\\"
}

@test "a hexagonal rule has the hexagon's codes, symmetries and neighbours" {
    for body in '2o!' 'o$o!' 'o$bo!'; do
        same "$(rle "$body" B2/S34H | lifeconv -t apg)" xp2_3
        same "$(rle "$body" B2/S34H | facts '.apgcode, .symmetry')" "xp2_3 D4x"
    done
    for symmetry in C1 C2 C3 C6 D2x D2o D4x D6 D6o D12; do
        same "$(lifegen --rule B2/S34H --symmetry $symmetry | lifestep -n 3 | facts .symmetry -n 1)" $symmetry
    done
    same "$(rle 'bo$o!' B/S0H | objects)" "2 xs1_1"
    run -2 lifegen --rule B2/S34H --symmetry C4
    contains "$output" "has no symmetry C4"
}

@test "among many ships, the one that will hit something is found" {
    fleet() {
        echo '#Life 1.05'
        for ((x = 0; x < 8000; x += 40)); do printf '#P %d 0\n.*\n..*\n***\n#P %d 0\n**\n**\n' $x $((x + 20)); done
    }
    same "$(fleet | facts '.kind, .lifespan, .census')" 'settles 0 {"xq4_153":200,"xs4_33":200}'
    same "$(fleet | with_block 1004000 1000000 | facts .kind)" unknown
    same "$(fleet | with_block 1004020 1000000 | facts .kind)" settles
    same "$(fleet | with_block -996000 -1000000 | facts .kind)" settles
}

@test "a large ship is one on a torus too, whatever the edges cut" {
    awk 'BEGIN { print "#Life 1.05"; for (i = 0; i < 900; i++) printf "#P %d %d\n.*\n..*\n***\n", i % 30 * 8 - 120, int(i / 30) * 8 - 120 }' |
        lifeedit --erase 0,0,8x8 | lifestep --torus 240 -n 22 >fleet.lif
    same "$(facts '.population, .kind, .period, .dx, .dy' <fleet.lif)" "4495 spaceship 4 1 1"
}
