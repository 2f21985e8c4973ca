#!/usr/bin/env bats
load common

LEVELS=$ROOT/data/levels

# One of our levels, changed by a jq filter and without its plan: edited NAME FILTER
edited() {
    need jq
    jq ".assignments = [] | $2" "$LEVELS/$1.json" >level.json
}

# Ten lemmings behind a wall, changed by a jq filter: pen FILTER
pen() {
    need jq
    jq "$1" >level.json <<'END'
{"lemmings": 10, "target_saved": 10, "time_limit_frames": 5000, "spawn_interval_frames": 20,
 "map": {"width": 240, "height": 110, "steel": [{"x": 0, "y": 100, "w": 240, "h": 10}],
         "earth": [{"x": 80, "y": 70, "w": 20, "h": 30}],
         "entrances": [{"x": 20, "y": 80}], "exits": [{"x": 220, "y": 95, "w": 6, "h": 6}]}}
END
}

skills_in() {
    jq -r '[.assignments[].skill] | join(" ")'
}

# The first lemming can win this, but those behind it drown while it builds, and no proof says so.
too_hard() {
    edited demo '.target_saved = 12 | .skills = {builder: 1, basher: 1, digger: 1}'
}

@test "solutions to random levels are true, minimal, within their limits, and the same on threads" {
    unit lem_solver
}

@test "relaxed plans keep to the skills, see work done ahead, and walk as the simulator does" {
    unit lem_relaxed_plan
}

@test "a relaxed plan traces jobs by columns as it would by pixels" {
    unit lem_relaxed_probe
}

@test "it solves every level that we ship" {
    need_plain_build
    need jq
    jq 'del(.assignments)' "$LEVELS"/*.json | lemsolve --nodes 1e6 >solutions.json
    same "$(lemsim --verify solutions.json | wc -l)" "$(lemsim "$LEVELS" | wc -l)"
}

@test "the level comes back the same but for its assignments" {
    edited two-banks '.author = "A \"B\" é" | .assignments = [{lemming_id: 0, skill: "bomber", frame: 9}]'
    lemsolve --nodes 1e5 <level.json >solution.json
    lemsim --verify solution.json
    same "$(jq 'del(.assignments)' solution.json)" "$(jq 'del(.assignments)' level.json)"
    edited two-banks .
    lemsolve --nodes 1e5 level.json | jq .assignments | cmp - <(jq .assignments solution.json)
}

@test "the seed decides the result, and the threads do not" {
    edited four-storeys .
    lemsolve --nodes 1e5 --seed 5 -j 1 level.json >one
    lemsolve --nodes 1e5 --seed 5 -j 4 level.json | cmp - one
    lemsolve --nodes 1e5 --seed 6 -j 1 level.json >other
    run -1 cmp one other
}

@test "--forbid and --max-skills find another way, or prove that there is none" {
    edited through-the-wall '.skills.climber = 20 | .target_saved = 3'
    same "$(lemsolve --nodes 1e5 --forbid basher level.json | skills_in)" "climber climber climber"
    same "$(lemsolve --nodes 1e5 --max-skills 1 level.json | skills_in)" basher
    for options in '--forbid basher --forbid climb' '--forbid basher,climber' '--max-skills 0'; do
        # shellcheck disable=SC2086
        run -1 --separate-stderr lemsolve $options level.json
        contains "$stderr" "lemsolve: level.json:1: impossible: "
        same "$(skills_in <<<"$output")" ""
    done
    run -2 lemsolve --forbid jumper level.json
    contains "$output" "'jumper' is not one of climber, floater"
}

@test "--best saves the most, then uses the fewest skills" {
    edited through-the-wall '.skills.climber = 20 | .target_saved = 1'
    lemsolve --best --nodes 3e4 level.json >solution.json
    contains "$(lemsim solution.json)" '"saved":20,'
    same "$(skills_in <solution.json)" basher
}

@test "--best stops once one skill saves everybody" {
    edited under-the-hill '.skills.digger = 1'
    run -0 --separate-stderr timeout 20 lemsolve -v --best --time 600 level.json
    contains "$stderr" "the plan saves 20 of 20, and needs 20; it has 1 assignment"
}

@test "--keep completes the level's own assignments" {
    need jq
    jq '.assignments |= .[:3]' "$LEVELS/demo.json" >level.json
    lemsolve --keep --nodes 1e5 level.json >solution.json
    lemsim --verify solution.json
    same "$(jq '.assignments[:3]' solution.json)" "$(jq .assignments level.json)"
    run -2 lemsolve --keep --forbid builder level.json
    same "$output" "lemsolve:level.json:1:1: an assignment to keep is of the forbidden builder"
    run -2 lemsolve --keep --max-skills 2 level.json
    contains "$output" "there are 3 assignments to keep, and only 2 are allowed"
}

@test "out of nodes or time, it writes its best plan and says what that saves" {
    too_hard
    run -3 --separate-stderr lemsolve --nodes 2000 level.json
    saved=$(lemsim <<<"$output" | jq .saved)
    [ "$saved" -gt 0 ]
    contains "$stderr" "lemsolve: level.json:1: unsolved after 2000 nodes: the plan saves $saved of 12, and needs 12; it has "
    contains "$stderr" "lemsolve: level.json:1: of the rest, $((12 - saved)) drown"
    run -3 timeout 20 lemsolve --time 0.1 level.json
}

@test "a losing plan keeps its progress, so that --keep can go on from it" {
    pen '.skills = {basher: 2} | .map.earth = [60, 120, 180 | {x: ., y: 0, w: 30, h: 100}]'
    run -1 lemsolve --nodes 300 level.json -o near.json
    same "$(skills_in <near.json)" "basher basher"
    jq '.skills.basher = 3' near.json >level.json
    run -3 --separate-stderr lemsolve --keep --nodes 1 level.json
    contains "$stderr" "of the rest, 10 are left, one at ("
    contains "$stderr" "a way on might be: basher at (1"
    same "$(lemsolve --keep --nodes 300 level.json | skills_in)" "basher basher basher"
}

@test "a scout goes ahead, turns round and mines back to the crowd" {
    pen '.skills = {climber: 1, miner: 1, digger: 1, builder: 1} | .map.earth[0] += {y: 60, w: 160, h: 40}
        | .map.exits[0].y = 55'
    lemsolve --nodes 500 level.json >solution.json
    contains "$(skills_in <solution.json)" miner
    lemsim --verify solution.json
}

@test "--routes writes each different solution once, the cheapest first, and says how it differs" {
    pen '.skills = {climber: 10, basher: 3} | .target_saved = 3'
    run -0 --separate-stderr lemsolve --routes -v --nodes 5000 level.json
    same "$(skills_in <<<"$output")" $'basher\nclimber climber climber'
    lemsim --verify <<<"$output"
    contains "$stderr" "route 1 saves 10 of 10 with 1 assignment: with basher"
    contains "$stderr" "route 2 saves 3 of 10 with 3 assignments: unlike route 1, with climber; without basher; over the floor (80,70)-(99,70)"
    same "$(lemsolve --routes --nodes 5000 -j 3 level.json)" "$output"
    same "$(lemsolve --routes --nodes 5000 --forbid basher level.json | skills_in)" "climber climber climber"
    run -2 lemsolve --routes --best level.json
}

@test "--routes tells regions apart, and not timing" {
    pen '.skills = {digger: 2} | .map.entrances[0].y = 10 | .map.earth = [{x: 0, y: 20, w: 240, h: 6}]
        | .map.steel += [{x: 0, y: 55, w: 60, h: 4}, {x: 150, y: 55, w: 60, h: 4}]'
    run -0 --separate-stderr lemsolve --routes -v --nodes 5000 level.json
    same "$(skills_in <<<"$output" | head -n 2)" $'digger\ndigger'
    same "$(skills_in <<<"$output" | grep -cx digger)" 2
    contains "$stderr" "(0,55)-(59,55)"
    contains "$stderr" "(150,55)-(209,55)"
}

@test "--routes takes no notice of floors that a lemming visits and comes back from" {
    pen '.lemmings = 1 | .target_saved = 1 | .skills = {climber: 1, basher: 1}
        | .map.entrances[0] += {x: 65, facing: "left"} | .map.earth[0] += {y: 0, h: 100}
        | .map.steel += [{x: 30, y: 80, w: 20, h: 20}, {x: 0, y: 70, w: 4, h: 2}]
        | .assignments = [{lemming_id: 0, skill: "climber", frame: 0}]'
    lemsolve --keep --nodes 1000 level.json -o level.json
    run -0 --separate-stderr lemsolve --routes -v --nodes 1000 level.json
    same "${stderr##*assignments: }" "unlike route 1, with climber"
}

@test "--routes keeps the level's own solution, and writes a near miss if there is no route" {
    run -0 --separate-stderr lemsolve --routes -v --nodes 1 "$LEVELS/demo.json"
    contains "$stderr" "route 1, the level's own, saves"
    too_hard
    run -3 --separate-stderr lemsolve --routes --nodes 200 level.json
    same "$(jq -s length <<<"$output")" 1
}

@test "an interrupt keeps the best plan so far" {
    too_hard
    run -130 timeout --preserve-status -s INT 1 lemsolve -j 1 --time 600 level.json -o best.json
    saved=$(lemsim best.json.partial | jq .saved)
    contains "$output" "the plan saves $saved of 12, and needs 12"
}

@test "a level's own plan gives way only to a better one" {
    need jq
    cp "$LEVELS/demo.json" level.json
    for options in --best '' '--seed 1'; do
        # shellcheck disable=SC2086
        lemsolve $options --nodes 30 level.json -o level.json
        same "$(jq .assignments level.json)" "$(jq .assignments "$LEVELS/demo.json")"
    done
    run -1 lemsolve --max-skills 0 level.json -o level.json
    lemsim --verify level.json

    # Unfinished work saves nobody, and stays all the same.
    jq '.assignments |= .[:1]' "$LEVELS/demo.json" >level.json
    run -3 lemsolve --nodes 1 level.json -o level.json
    contains "$output" "the level keeps its plan"
    same "$(jq .assignments level.json)" "$(jq '.assignments[:1]' "$LEVELS/demo.json")"

    jq '.skills.floater = 1 | .assignments += [{lemming_id: 3, skill: "floater", frame: 0}]' \
        "$LEVELS/through-the-wall.json" >level.json
    same "$(lemsolve --best --nodes 1 level.json | skills_in)" basher
}

@test "an interrupt leaves every level of a pack that is solved in place, and the work done" {
    edited through-the-wall .
    mv level.json pack.json
    too_hard
    cat level.json "$LEVELS"/*.json >>pack.json
    cp pack.json before.json
    run -130 timeout --preserve-status -s INT 2 lemsolve -j 1 --best --time 600 pack.json -o pack.json
    cmp before.json pack.json
    same "$(jq -s '.[2:]' pack.json.partial)" "$(jq -s '.[2:]' before.json)"
    same "$(jq -s '.[0]' pack.json.partial | skills_in)" basher
}

@test "a level that wins by itself needs no assignment" {
    edited through-the-wall '.map_level = 0'
    run -0 --separate-stderr lemsolve -v level.json
    contains "$output" '"assignments": []'
    contains "$stderr" "solved after 0 nodes: the plan saves 20 of 20"
}

@test "100,000 lemmings are solved within 1 GB" {
    need_plain_build
    edited through-the-wall '.lemmings = 100000 | .target_saved = 100000 | .spawn_interval_frames = 0'
    ulimit -v 1000000
    same "$(lemsolve -j 1 --nodes 1000 level.json | skills_in)" basher
}
