#!/usr/bin/env bats
load common

# Ten walk right along a floor at y = 100 to an exit at x = 180, and all are needed.
# The filter changes that: level JQ_FILTER
level() {
    need jq
    jq -nc '
        def box($x; $y; $w; $h): {x: $x, y: $y, w: $w, h: $h};
        def wall($x): .map.earth += [box($x; 0; 16; 100)];
        def gap($w): .map.earth = [box(0; 100; 60; 20), box(60 + $w; 100; 200; 20)];
        def cage($t): .map.steel = [box(160; 60; 40; $t), box(160; 100; 40; $t), box(160; 60; $t; 40)];
        def every_skill($n): .skills = {climber: $n, floater: $n, bomber: $n, blocker: $n,
            builder: $n, basher: $n, miner: $n, digger: $n};
        def give($id; $skill; $frame): .assignments += [{lemming_id: $id, skill: $skill, frame: $frame}];
        {lemmings: 10, target_saved: 10, time_limit_frames: 3000, spawn_interval_frames: 20,
         map: {width: 200, height: 120, earth: [box(0; 100; 200; 20)],
               entrances: [{x: 20, y: 90}], exits: [box(180; 95; 6; 6)]}} | '"$1" >level.json
}

# impossible JQ_FILTER CODE TEXT
impossible() {
    level "$1"
    run -1 lemcheck level.json
    contains "${output%%$'\n'*}" "level.json: error: impossible: $3"
    run -1 lemcheck --json level.json
    same "$(jq -r '"\(.impossible) \(.findings[0].code)"' <<<"$output")" "true $2"
}

possible() {
    level "$1"
    run -0 lemcheck level.json
}

@test "no random level that random play wins is called impossible" {
    levels=2000
    [ -z "${BOARDTOOLS_VARIANT-}" ] || levels=1000
    unit lem_soundness $levels
}

@test "every region of a random level can be walked from end to end" {
    unit lem_regions
}

@test "the levels that ship have no error and no warning" {
    run -0 lemcheck -q "$ROOT/data/levels"
    same "$output" ""
}

@test "a wall needs a skill that gets past it" {
    impossible 'wall(90)' unreachable "no exit can be reached with these skills"
    impossible 'wall(90) | .skills = {floater: 10, blocker: 5, climber: 10, builder: 9}' unreachable "no exit"
    possible 'wall(90) | .skills.basher = 1'
    same "$output" "level.json: note: a solution must change the terrain with at least 1 skill"
    impossible '.map.exits = []' unreachable "the map has no exit"
}

@test "a step of 6 pixels is no obstacle, and one of 7 is" {
    possible '.map.earth += [box(90; 94; 9; 6)]'
    impossible '.map.earth += [box(90; 93; 9; 7)]' unreachable "no exit"
}

@test "the number of skills counts" {
    impossible 'wall(60) | wall(120) | .skills.basher = 1' unreachable "no exit"
    possible 'wall(60) | wall(120) | .skills.basher = 2'
    impossible 'gap(90) | .skills.builder = 3' unreachable "no exit"
    possible 'gap(90) | .skills.builder = 4'
    impossible 'gap(110) | .skills = {builder: 2, digger: 20}' unreachable \
        "no exit can be reached with these skills: 2 builders are too few"
}

@test "a bomber is of no use if none may die" {
    impossible '.map.earth += [box(90; 0; 3; 100)] | .skills.bomber = 5' unreachable "no exit"
    possible '.map.earth += [box(90; 0; 3; 100)] | .skills.bomber = 5 | .target_saved = 9'
}

@test "a faller passes an exit by, but a bomber may sink into it" {
    hanging='.map.earth = [box(0; 100; 200; 1)] | .map.exits = [box(25; 107; 10; 2)] |
        .target_saved = 1 | .spawn_interval_frames = 0'
    impossible "$hanging | .skills.digger = 2" unreachable "no exit"
    possible "$hanging"' | .skills.bomber = 2 | give(0; "bomber"; 14) | give(1; "bomber"; 18)'
    lemsim --verify level.json
}

@test "water and fire bar the way, and a trap only if it is never busy" {
    impossible '.map.water = [box(90; 98; 1; 3)]' unreachable "no exit"
    impossible '.map.fire = [box(90; 98; 1; 3)]' unreachable "no exit"
    impossible '.map.traps = [box(90; 98; 1; 3)]' unreachable "no exit"
    possible '.map.traps = [box(90; 98; 1; 3) | .busy_frames = 90] | .target_saved = 5'
}

@test "a faller that lands in an exit is saved, also if that is in fire" {
    possible '.map.entrances[0].x = 182 | .map.fire = [box(170; 100; 30; 1)]'
    lemsim --verify level.json
}

@test "an exit sealed in steel" {
    impossible 'cage(10) | every_skill(99) | .target_saved = 1' sealed "steel seals every exit off"
    impossible 'cage(1) | .skills = {builder: 99, climber: 10}' sealed "steel seals every exit off"
}

@test "a seal that can be stepped through is no proof" {
    possible 'cage(2) | .map.entrances[0].y = 104 | .map.earth = [box(0; 104; 200; 9), box(170; 102; 9; 2)]'
    contains "$output" "warning: steel seals every exit off, unless"
    lemsim --verify level.json
}

@test "fatal drops need enough floaters" {
    possible '.map.entrances[0].y = 41'
    impossible '.map.entrances[0].y = 40' fatal_drops \
        "every entrance drop is fatal, and floaters are too few: 0 for the 10 needed"
    contains "$output" "the drop from the entrance at (20, 40) is fatal: it is too long (60 pixels)"
    impossible '.map.entrances[0].y = 0 | .skills = {floater: 9, digger: 9, builder: 2}' fatal_drops "every"
    contains "$output" "it is too long (100 pixels)"
    possible '.map.entrances[0].y = 0 | .skills.floater = 10'
}

@test "one floater may build a landing for the rest" {
    possible '.map.entrances[0] = {x: 20, y: 40} | .spawn_interval_frames = 200 |
        .skills = {floater: 1, builder: 1} | give(0; "floater"; 0) | give(0; "builder"; 0)'
    lemsim --verify level.json
}

@test "climbers are counted, and so are entrances that lead nowhere" {
    impossible '.map.earth += [box(90; 60; 9; 40)] | .skills.climber = 9' abilities \
        "there are too few climbers, so at most 9 can be saved of the 10 needed"
    possible '.map.earth += [box(90; 60; 9; 40)] | .skills.climber = 10'
    impossible 'wall(40) | .map.entrances += [{x: 80, y: 90}]' stranded \
        "some entrances lead to no exit, so at most 5 can be saved of the 10 needed"
    possible 'wall(40) | .map.entrances += [{x: 80, y: 90}] | .target_saved = 5'
}

@test "the time to release enough lemmings" {
    impossible '.time_limit_frames = 180' time \
        "the time is too short: it releases only 9 of the 10 lemmings needed"
}

@test "the time to walk is known to the frame" {
    level .
    needed=$(lemsim level.json | jq '.success_frame + 1')
    possible ".time_limit_frames = $needed"
    impossible ".time_limit_frames = $needed - 1" time \
        "the time is too short: the way out from (20, 90) takes at least $((needed - 180)) frames, so at most 9"
}

@test "a target of 0 is always met" {
    possible 'wall(90) | .target_saved = 0'
}

@test "buried entrances and exits, and other fatal drops, are warned of" {
    possible '.map.entrances += [{x: 50, y: 100}, {x: 50, y: 101}, {x: 70, y: 80}] | .target_saved = 1 |
        .map.fire = [box(70; 85; 1; 1)] | .map.exits += [box(5; 100; 2; 9), box(9; 101; 2; 9)]'
    same "$output" "level.json: warning: the entrance at (50, 101) is buried
level.json: warning: the drop from the entrance at (70, 80) is fatal: it ends in fire (5 pixels)
level.json: warning: the exit at (9, 101) is buried
level.json: warning: it wins with no skill at all: 8 saved, 1 needed"
}

@test "an exit that just misses the floor is warned of" {
    impossible '.map.exits[0].h = 5' unreachable "no exit"
    contains "$output" "hanging_exit\",\"text\":\"the exit at (180, 95) ends 1 pixel short of the floor's top row"
    possible '.map.exits += [box(5; 90; 2; 5), box(9; 90; 2; 4), box(13; 90; 2; 11)]'
    same "$(grep -o 'exit at.*pixels' <<<"$output")" "exit at (5, 90) ends 6 pixels"
}

@test "assignments that are rejected or not needed, and skills left over" {
    possible 'wall(90) | .skills = {basher: 1, floater: 3} | give(0; "basher"; 70) |
        give(1; "floater"; 30) | give(2; "digger"; 60) | give(3; "floater"; 2900)'
    contains "$output" "note: its assignments win: 10 saved, 10 needed"
    contains "$output" "warning: the floater for lemming 1 at frame 30 is not needed"
    contains "$output" "warning: the digger for lemming 2 at frame 60 is rejected: none is left"
    contains "$output" "warning: the floater for lemming 3 at frame 2900 is rejected: the lemming is gone"
    contains "$output" "note: skills left over: 2 floaters"
    run -0 lemcheck -q level.json
    same "$(grep -c warning <<<"$output") $(wc -l <<<"$output")" "3 3"
}

@test "assignments that fail are a warning, not a proof" {
    possible 'wall(90) | .skills.basher = 1 | give(0; "basher"; 10)'
    contains "$output" "warning: its assignments fail: 0 saved, 10 needed"
}

@test "an assignment wins as early and as late as is said, and no further" {
    need jq
    demo=$ROOT/data/levels/demo.json
    lemcheck --json --slack 60 "$demo" | jq -c --slurpfile level "$demo" '
        .assignments | to_entries[] | .key as $i | .value |
        (range(-.early; .late + 1) | [., true]),
        (select(.early_open | not) | [-.early - 1, false]), (select(.late_open | not) | [.late + 1, false]) |
        . as [$shift, $wins] | [$wins, {assignments: ($level[0].assignments | .[$i].frame += $shift)}]' >trials
    [ "$(grep -c '^.false' trials)" -ge 6 ]
    same "$(jq -c '.[1]' trials | lemsim --plans - "$demo" | jq .success)" "$(jq '.[0]' trials)"
}

@test "--slack 0 says nothing of timing" {
    same "$(lemcheck --slack 0 "$ROOT/data/levels/demo.json" | grep -c 'may come')" 0
}

@test "threads change nothing" {
    same "$(lemcheck -j 3 --slack 9 "$ROOT/data/levels/demo.json")" \
        "$(lemcheck -j 1 --slack 9 "$ROOT/data/levels/demo.json")"
}

@test "later levels in a file are named by line, and a bad one does not stop the rest" {
    level 'wall(90)'
    { cat level.json && echo '{"lemings": 1}' && cat level.json; } >pack.json
    run -2 --separate-stderr lemcheck pack.json
    same "$(cut -d' ' -f1,2 <<<"$output")" $'pack.json: error:\npack.json:3: error:'
    contains "$stderr" "lemcheck:pack.json:2:2:"
    run -2 --separate-stderr lemcheck < <(sed 1d pack.json)
    contains "$output" "<stdin>:2: error:"
}

@test "a file's name stays text" {
    level 'wall(90) | .title = "a \"b\""'
    mv level.json $'a\e[2J".json'
    run -1 lemcheck a*.json
    contains "$output" 'a?[2J".json: error:'
    run -1 lemcheck --json a*.json
    same "$(jq -r '.file + .title' <<<"$output")" $'a\e[2J".jsona "b"'
}

@test "--regions marks the floors by what it takes to reach them" {
    level 'wall(60) | wall(120) | .skills.basher = 1'
    run -1 --separate-stderr lemcheck --regions level.json
    contains "$stderr" "level.json:1: impossible: no exit"
    contains "$output" "Lem.reached 0,97,60x3"
    contains "$output" "Lem.opened 76,97,44x3"
    contains "$output" "Lem.unreached 136,97,44x3"
    contains "$(boardshow --scale 1 <<<"$output")" '===****************+++'
    run -2 lemcheck --regions --json level.json
}

@test "--graph links the regions by falls and skills" {
    level 'gap(40) | .map.earth += [box(0; 70; 30; 2)] | .map.entrances[0].y = 60 | .skills.builder = 3'
    same "$(lemcheck --graph --json level.json | jq -r '.links[] | "\(.from) \(.to) \(.by) \(.skills)"' | sort)" \
        "0 1 fall 0
1 2 builder 2
2 1 builder 2
2 exit walk 0
entrance 0 fall 0"
    contains "$(lemcheck --graph level.json)" '"(0, 70) to (29, 70)" -> "(0, 100) to (59, 100)" [label=fall]'
}

@test "the largest map fits in 1 GB, and what is too large is said to be" {
    need_plain_build
    ulimit -v 1000000
    huge='.map.width = 16384 | .map.height = 16384'
    impossible "$huge | wall(90)" unreachable "no exit"
    possible "$huge | .map.earth = [box(0; 100; 16384; 16284)] | .map.exits = [box(16000; 9; 1; 1)] | .skills.digger = 9"
    contains "$output" "note: the map is too large to look for a proof"
    possible '.lemmings = 100000 | .spawn_interval_frames = 10000 | .time_limit_frames = 1e9'
    contains "$output" "note: the level is too long to play here"
    possible '.map.traps = [box(90; 100; 1; 1) | .busy_frames = 1e8] | .time_limit_frames = 1e9'
    contains "$output" "note: the level is too long to play here"
    level '.map.width = 16384 | .map.height = 300 | .map.rows = [range(100) | "", "16384*"]'
    run -2 lemcheck --regions level.json
    contains "$output" "more than 1048576 pixels of floor"
}
