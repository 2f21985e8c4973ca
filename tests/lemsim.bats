#!/usr/bin/env bats
load common

LEVELS=$ROOT/data/levels
EXAMPLE='{ "map_level": 0, "lemmings": 30, "target_saved": 10,
  "time_limit_frames": 10800, "spawn_interval_frames": 30,
  "skills": { "builder": 5, "floater": 6, "digger": 2, "bomber": 3 },
  "assignments": [ { "lemming_id": 1, "skill": "floater", "frame": 120 },
                   { "lemming_id": 2, "skill": "builder", "frame": 180 } ] }'

# A level of one lemming on a 20 x 8 map, with more keys for the map: small KEYS
small() {
    echo '{"lemmings":1,"target_saved":1,"time_limit_frames":99,"spawn_interval_frames":1,"map":{
"width":20,"height":8,"entrances":[{"x":2,"y":0}],"exits":[{"x":9,"y":0,"w":1,"h":8}]'"$1}}"
}

# refused LEVEL MESSAGE
refused() {
    run -2 --separate-stderr lemsim <<<"$1"
    same "$stderr" "lemsim:<stdin>:$2"
    same "$output" ""
}

@test "each rule holds on both sides of its thresholds" {
    unit lem_rules
}

@test "random runs mirror, keep their steel, lose nobody, and survive skipping and restoring" {
    unit lem_random
}

@test "sand moves as the plain rule says, and stays within the range that proofs allow it" {
    unit lem_sand
}

@test "frames show the sand falling, and parting where it lands" {
    sand() { small ',"rows":["14.:","14.:","","","","20*"]' | lemsim --every 1 | grep Lem.sand; }
    same "$(sand | uniq)" "$(printf '#D Lem.sand %s\n' 14,1,1x2 14,2,1x2 '13,4,1x1 15,4,1x1')"
}

@test "a lemming that paces is not given up while sand is on its way" {
    lemsim --verify <<<'{"lemmings":1,"target_saved":1,"time_limit_frames":2000,"spawn_interval_frames":1,
        "map":{"width":60,"height":500,"entrances":[{"x":2,"y":480}],"exits":[{"x":50,"y":480,"w":1,"h":1}],
        "steel":[{"x":0,"y":490,"w":60,"h":1},{"x":40,"y":480,"w":20,"h":10}],"sand":[{"x":39,"y":0,"w":1,"h":40}]}}'
}

@test "the hourglass is won with its sand, and proved impossible if that is earth or air" {
    need jq
    lemsim --verify "$LEVELS/hourglass.json"
    same "$(jq 'del(.assignments)' "$LEVELS/hourglass.json" | lemsolve --nodes 2000 | lemsim | jq .success)" true
    lemcheck "$LEVELS/hourglass.json"
    run -1 lemcheck <(jq '.map.earth += .map.sand | del(.map.sand)' "$LEVELS/hourglass.json")
    run -1 lemcheck <(jq 'del(.map.sand)' "$LEVELS/hourglass.json")
}

@test "sand at rest does not prevent a proof if no skill can disturb it" {
    need jq
    run -1 lemcheck <(jq '.skills = {floater: 1}' "$LEVELS/hourglass.json")
    contains "$(jq '.map.earth = []' "$LEVELS/hourglass.json" | lemcheck)" "some sand moves before"
}

@test "the example level saves all 30" {
    same "$(lemsim <<<"$EXAMPLE")" \
        '{"saved":30,"dead":0,"frame":1087,"success":true,"success_frame":487,"deaths":[],"rejected":[]}'
    contains "$(lemsim --stop-at-target <<<"$EXAMPLE")" '"saved":10,"dead":0,"frame":487,'
}

@test "every level is solved by its assignments, and fails without them" {
    need jq
    same "$(lemsim --verify "$LEVELS" | jq -s 'length >= 12 and all(.rejected == [])')" true
    same "$(jq 'del(.assignments)' "$LEVELS"/*.json | lemsim | jq -s 'any(.success)')" false
    same "$(jq -s '[.[].assignments[].skill] | unique | length' "$LEVELS"/*.json)" 8
}

@test "--verify names each level that fails" {
    mkdir pack
    cp "$LEVELS/demo.json" pack/good.json
    sed 's/"builder": 2/"builder": 0/' pack/good.json >pack/broken.json
    lemsim pack
    run -1 --separate-stderr lemsim --verify pack
    same "$stderr" "lemsim: pack/broken.json:1: Demo fails: it saves 0 of 12, and needs 11"
    same "${#lines[@]}" 2
}

@test "deaths and rejections say who, when and why" {
    need jq
    jq '.lemmings = 2 | .target_saved = 1 | .assignments = ([[0, "bomber", 10], [0, "digger", 11],
        [1, "miner", 50], [1, "floater", 0], [1, "floater", 0]]
        | map({lemming_id: .[0], skill: .[1], frame: .[2]}))' <<<"$EXAMPLE" | lemsim >result
    same "$(jq -c .deaths result)" '[{"lemming_id":0,"frame":26,"x":243,"y":300,"cause":"bomb"},{"lemming_id":1,"frame":49,"x":240,"y":320,"cause":"edge"}]'
    same "$(jq -c '[.rejected[].reason]' result)" '["gone","gone","already"]'
}

@test "--trace writes a row a lemming" {
    same "$(lemsim --trace 30 <<<"$EXAMPLE" | sed -n 1,3p)" \
        $'0 0 240 283 right fall\n30 0 264 300 right walk\n30 1 240 283 right fall'
}

@test "--every writes frames that Life tools read, and the last" {
    small ',"rows":["","","","","","12*2#"]' | lemsim --every 10 >frames
    same "$(grep -c '^#End' frames)" 3
    same "$(grep -o 'Gen=.*' frames)" $'Gen=10\nGen=16'
    contains "$(cat frames)" $'#D Lem.steel 12,5,2x1\n'
    contains "$(cat frames)" $'#D Lem.lemming 0 9,5 right exit 2\n'
    same "$(lifestep -n 0 -p frames)" $'0\t14\n10\t14\n16\t14'
}

@test "frames carry every event once, however many are skipped" {
    events() { lemsim --every "$1" "$LEVELS/demo.json" | grep -E 'Lem.(assign|saved|death) '; }
    same "$(events 500)" "$(events 1)"
    same "$(events 500 | cut -d' ' -f2 | sort | uniq -c | xargs)" "5 Lem.assign 1 Lem.death 11 Lem.saved"
    same "$(events 500 | grep death)" "#D Lem.death 436 1 65,44 bomb"
}

@test "a frame's marks may be spaced with no-break spaces" {
    lemsim --every 400 "$LEVELS/demo.json" >frames
    sed $'/Lem\\./s/ /\302\240/g' frames | boardshow | cmp - <(boardshow frames)
}

@test "--at writes the frame that --every would, with all events so far" {
    lemsim --at 500 "$LEVELS/demo.json" >frame
    lemsim --every 500 "$LEVELS/demo.json" | awk '/^#Life/ { n++ } n == 2' | cmp - frame
    same "$(lemsim --at 0 "$LEVELS/demo.json" | grep -c '^#Life\|lemming 0 24,23')" 2
    run -0 --separate-stderr lemsim --at 1e9 "$LEVELS/demo.json"
    same "$stderr" "lemsim: the run ends in frame 858, so that is the frame written"
    same "$(lemsim --at 858 "$LEVELS/demo.json" 2>&1)" "$output"
}

@test "--events tells of each assignment, exit and death, in order" {
    need jq
    jq '.lemmings = 3 | .target_saved = 1 | .assignments = ([[0, "bomber", 10], [0, "digger", 11],
        [1, "miner", 50], [1, "floater", 0], [1, "floater", 0], [2, "digger", 9999]]
        | map({lemming_id: .[0], skill: .[1], frame: .[2]}))' <<<"$EXAMPLE" >level.json
    same "$(lemsim --events level.json | jq -r 'del(.file, .line) | join(" ")')" "10 taken 0 243 300 bomber
26 death 0 243 300 bomb
26 rejected 0 digger 11 gone
30 taken 1 240 280 floater
30 rejected 1 floater 0 already
49 death 1 240 320 edge
50 rejected 1 miner 50 gone
73 death 2 240 320 edge
73 rejected 2 digger 9999 gone"
    { jq -c . level.json && small; } >pack.json
    same "$(lemsim --events pack.json level.json | jq -r '"\(.file):\(.line)"' | uniq -c | xargs)" \
        "9 pack.json:1 1 pack.json:2 9 level.json:1"
}

@test "--plans keeps the order, whatever the threads and the skipping" {
    need jq
    jq -nc 'range(1500) | {assignments: [{lemming_id: (. % 7), frame: (. / 3 | floor),
        skill: (["builder", "digger", "bomber", "blocker"][. % 4])}]}' >plans
    lemsim -j 1 --no-skip --plans plans "$LEVELS/demo.json" >plain
    lemsim -j 4 --plans - "$LEVELS/demo.json" <plans | cmp - plain
    same "$(jq -s 'map(.plan) == [range(1; 1501)]' plain)" true
    same "$(jq -c --slurpfile plan <(sed -n 213p plans) '. + $plan[0]' "$LEVELS/demo.json" | lemsim)" \
        "$(jq -c 'select(.plan == 213) | del(.plan)' plain)"
}

@test "a bad plan or level is reported, and the rest still run" {
    printf '{"assignments":[]}\n{"asignments":[]}\n{"assignments":[]}\n' >plans
    run -2 --separate-stderr lemsim --plans plans <<<"$EXAMPLE"
    same "$stderr" 'lemsim:plans:2:2: unknown key "asignments"; did you mean "assignments"?'
    same "${#lines[@]}" 2
    run -2 --separate-stderr lemsim missing.json - <<<"{} $EXAMPLE"
    contains "$output" '"saved":30'
}

@test "an empty file of plans does not pass --verify" {
    run -2 lemsim --verify --plans /dev/null <<<"$EXAMPLE"
    same "$output" "lemsim:/dev/null: there is no plan in it"
}

@test "a billion frames in which nothing changes are skipped" {
    sed 's/3600/1e9/' "$LEVELS/about-turn.json" >level.json
    contains "$(timeout 5 lemsim level.json)" '"saved":10,"dead":0,"frame":999999999,'
}

@test "a trap that is busy to the end is no reason to play on, but one that is ready in time is" {
    trapped() {
        small ',"rows":["","","","","","20*"],"traps":[{"x":5,"y":5,"w":1,"h":1,"busy_frames":'"$2}]" |
            sed "s/s\":1,/s\":50,/; s/:99,/:$1,/; s/\"exits\":[^]]*/\"exits\":[/" | timeout 5 lemsim "${@:3}"
    }
    contains "$(trapped 1e9 1e9)" '"saved":0,"dead":1,"frame":999999999,'
    contains "$(trapped 1000 900)" '"saved":0,"dead":2,'
    for busy in {993..997}; do
        same "$(trapped 1000 "$busy")" "$(trapped 1000 "$busy" --no-skip)"
    done
}

@test "--terrain reads boards and every kind of Netpbm picture" {
    small ',"rows":["","3*"]' | lemsim --every 99 >expected
    # shellcheck disable=SC2016
    for picture in 'x = 3, y = 2\n$3o!' 'P1 3 2 000 111' 'P2 3 2 9 9 5 9 0 4 0' 'P4 3 2\n\0\340' \
        'P3 #c\n3 2 1 1 1 1 1 1 0 1 1 1 0 0 0 1 0 0 0 0 0' 'P5 3 2 255\n\377\200\377\0\177\0' \
        'P6 3 2 255\n\377\377\377\377\377\377\377\377\377\0\0\0\1\1\1\2\2\2'; do
        # shellcheck disable=SC2059
        printf "$picture" >picture
        small ',"rows":["20*"]' | lemsim --every 99 --terrain picture | cmp - expected
    done
}

@test "--terrain keeps a bit for each pixel, also of an interlaced picture" {
    need pnmtopng pgmnoise
    need_plain_build
    pgmnoise -randomseed 1 -maxval 1 131 9 | pgmtopbm -threshold >noise.pbm
    small | sed 's/"width":20,"height":8/"width":131,"height":9/' >level.json
    pnmtoplainpnm noise.pbm | tail -n +3 | tr -d '\n' | tr 01 '.*' | fold -w 131 >noise.cells
    pnmtopng -interlace noise.pbm | lemsim --at 0 --terrain - level.json |
        cmp - <(lemsim --at 0 --terrain noise.cells level.json)
    small | sed 's/"width":20,"height":8/"width":4096,"height":4096/' >large.json
    pbmmake -white 4096 4096 | (ulimit -v 50000 && lemsim -j 1 --terrain - large.json)
}

@test "bad terrain is refused" {
    small >level.json
    run -2 lemsim --terrain - level.json <<<'P1 3 2 0001'
    same "$output" "lemsim:<stdin>: the picture is cut short"
    run -2 lemsim --terrain - level.json <<<'P4 1000000000 1000000000'
    contains "$output" "width must be from 1 to 16384"
    run -2 lemsim --terrain - level.json <<<$'x = 21, y = 1\n21o!'
    contains "$output" "the terrain needs 21 x 1 pixels, and the map has 20 x 8"
}

@test "a mistake in a level gets its line, column and key" {
    refused "${EXAMPLE/lemmings/lemings}" '1:19: unknown key "lemings"; did you mean "lemmings"?'
    refused "${EXAMPLE/digger/diger}" '3:43: unknown skill "diger"; did you mean "digger"?'
    refused "${EXAMPLE/10800/\"long\"}" '2:24: "time_limit_frames" must be a number, not a string'
    refused "${EXAMPLE/: 5/: -5}" '3:26: "builder" must be at least 0, not -5'
    refused "${EXAMPLE/digger/builder}" '3:43: duplicate key "builder" (first on line 3)'
    refused "${EXAMPLE/: 10,/: 31,}" \
        '1:51: "target_saved" must be at most 30, not 31: there are no more "lemmings"'
    refused "${EXAMPLE/_id\": 1/_id\": 30}" \
        '4:36: "lemming_id" must be at most 29, not 30: ids count from 0'
    refused "${EXAMPLE/\"map_level\": 0,/}" '1:1: a level needs the key "map" or "map_level"'
    refused "$(small | sed 's/"x":2/"x":20/')" \
        '2:36: "entrances" has one at (20, 0), off the 20 x 8 map'
    refused "$(small ',"rows":["3o"]')" \
        "2:95: row 0 of \"rows\" has 'o' where '.', '*', '#' or ':' belongs"
}

@test "the largest level runs within 1 GB, and a larger one is refused" {
    need_plain_build
    ulimit -v 1000000
    small ',"earth":[{"x":0,"y":5,"w":16384,"h":1}]' |
        sed 's/:20,/:16384,/; s/t":8/t":16384/; s/s":1,/s":100000,/; s/s":1,/s":0,/' >level.json
    contains "$(lemsim level.json)" '"saved":100000,'
    refused "$(sed 's/100000/100001/' level.json)" '1:13: "lemmings" must be at most 100000, not 100001'
    refused "$(small | sed 's/:20,/:1e9,/')" '2:9: "width" must be at most 16384, not 1e9'
    refused "$(small ',"rows":["1000000000000000000*"]')" \
        "2:95: row 0 of \"rows\" is wider than the map's 20 pixels"
    ulimit -v 100000
    run -2 lemsim level.json
    contains "$output" "out of memory"
}

@test "overlapping rectangles are painted right, and once" {
    unit lem_box_sweep
    need_plain_build
    printf -v boxes '{"x":0,"y":5,"w":16384,"h":16384},%.0s' {1..10000}
    small ",\"earth\":[${boxes%,}]" | sed 's/:20,/:16384,/; s/t":8/t":16384/' >level.json
    timeout 20 lemsim --verify level.json
}

@test "every level in the folder BOARDTOOLS_LEVELS loads and runs" {
    [ -n "${BOARDTOOLS_LEVELS-}" ] || skip "BOARDTOOLS_LEVELS is not set"
    files=("$BOARDTOOLS_LEVELS"/*.json)
    same "$(lemsim "$BOARDTOOLS_LEVELS" | grep -c saved)" "${#files[@]}"
}
