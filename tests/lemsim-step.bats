#!/usr/bin/env bats
# lemsim --step
load common

LEVELS=$ROOT/data/levels

prepare() {
    need jq
}

# Sends each argument as a line: ask LEVEL REQUEST...
ask() {
    printf '%s\n' "${@:2}" | lemsim --step "$LEVELS/$1.json"
}

@test "a level's plan, given frame by frame, plays as it does in one run" {
    for level in demo hourglass the-valley; do
        lemsim --events "$LEVELS/$level.json" | jq -c 'del(.file, .line)' >events
        jq -sc 'map(select(.event == "taken")) as $taken | range(last.frame + 1) as $frame |
            {assign: [$taken[] | select(.frame == $frame) | {lemming_id, skill}], frames: 1}' events |
            lemsim --step "$LEVELS/$level.json" >replies
        jq -c '.events[]' replies | cmp - events
        jq -r '.frame as $frame | .lemmings[] | [$frame, .lemming_id, .x, .y, .facing, .state] | join(" ")' \
            replies >rows
        lemsim --trace 1 "$LEVELS/$level.json" | sed -n "1,$(wc -l <rows)p" | cmp - rows
        same "$(tail -n 1 replies | jq .saved)" "$(lemsim "$LEVELS/$level.json" | jq .saved)"
    done
}

@test "a reply has the whole state, and the level's own plan is not used" {
    same "$(ask demo '{"assign":[{"lemming_id":0,"skill":"bomber"}],"frames":0}' | jq -c '[.frame, .out, .skills.bomber]')" '[-1,1,0]'
    same "$(ask demo '{}')" '{"frame":0,"saved":0,"dead":0,"out":1,"released":1,"success":false,"over":false,"skills":{"climber":0,"floater":0,"bomber":1,"blocker":1,"builder":2,"basher":1,"miner":0,"digger":1},"lemmings":[{"lemming_id":0,"x":24,"y":23,"facing":"right","state":"fall","t":1,"climber":false,"floater":false,"fuse":0}],"rejected":[],"events":[]}'
    same "$(ask demo '{"frames":1e9}' | jq -c '[.saved, .dead, .over, .success]')" '[0,12,true,false]'
}

@test "each reply comes before the next request is sent" {
    mkfifo requests replies
    lemsim --step "$LEVELS/demo.json" <requests >replies 3>&- &
    exec 7>requests 8<replies
    for frame in 4 9 14; do
        echo '{"frames":5}' >&7
        read -r -t 20 -u 8 reply
        contains "$reply" "{\"frame\":$frame,"
    done
    exec 7>&-
    wait $!
}

@test "an assignment that cannot be taken now is rejected with its reason, and does not wait" {
    give() { echo '{"lemming_id":'"$1"',"skill":"'"$2"'"}'; }
    same "$(ask demo "{\"assign\":[$(give 0 digger),$(give 5 bomber),$(give 0 floater)],\"frames\":40}" \
        '{"frames":1e9}' "{\"assign\":[$(give 0 digger)]}" | jq -c '[.rejected[].reason, .skills.digger]')" \
        $'["busy","unreleased","budget",1]\n[1]\n["late",1]'
}

@test "after the end, every request gets the final state" {
    ask demo '{"frames":1e9}' '{}' '{"frames":7}' | jq -c 'del(.events)' >replies
    same "$(wc -l <replies) $(uniq replies | wc -l)" "3 1"
}

@test "slots are restored in any order, with their terrain, sand and plan" {
    dig='"assign":[{"lemming_id":0,"skill":"digger"}]' all='"terrain":true,"plan":true'
    ask hourglass "{\"frames\":30,\"save\":0,$all}" "{$dig,\"frames\":300,\"save\":7,$all}" \
        "{\"frames\":900,$all}" "{\"restore\":0,$all}" "{\"frames\":9,\"save\":1}" "{$dig,\"frames\":400}" \
        '{"reset":true}' "{\"restore\":7,$all}" "{\"frames\":900,$all}" | jq -c 'del(.events)' >replies
    mapfile -t reply <replies
    same "${reply[3]}" "${reply[0]}"
    same "${reply[7]}" "${reply[1]}"
    same "${reply[8]}" "${reply[2]}"
    same "${reply[6]}" "$(ask hourglass '{"frames":0}' | jq -c 'del(.events)')"
    same "$(jq -c '[.saved, .assignments]' <<<"${reply[8]}")" '[12,[{"lemming_id":0,"skill":"digger","frame":30}]]'
    same "$(jq -c .terrain <<<"${reply[0]}")" "$(lemconv "$LEVELS/hourglass.json" | jq -c .map)"
    contains "$(jq -r '.terrain.rows[109]' <<<"${reply[8]}")" ':90#'
}

@test "a bad line gets an error line, and changes nothing" {
    ask demo '{"frames":20}' '{"frames":' '' '{"frames":1} 2' '[]' '{"frame":1}' '{"frames":-1}' \
        '{"assign":[{"lemming_id":0,"skill":"digger"},{"lemming_id":12,"skill":"digger"}]}' \
        '{"restore":3,"frames":5}' '{"reset":true,"save":1e6}' '{"frames":0}' >replies
    same "$(sed -n '2,10p' replies | jq -r '"\(.line):\(.column) \(.error)"')" \
        "2:1 the line ends before this '{' is closed
3:1 the line is empty
4:14 expected the end of the line, not '2'
5:1 a request must be an object, not a list
6:2 unknown key \"frame\"; did you mean \"frames\"?
7:11 \"frames\" must be at least 0, not -1
8:60 \"lemming_id\" must be at most 11, not 12: ids count from 0
9:12 nothing is saved in slot 3
10:22 \"save\" must be at most 999999, not 1e6"
    same "$(tail -n 1 replies)" "$(head -n 1 replies)"
}

@test "it takes one level, and not from standard input" {
    run -2 lemsim --step <"$LEVELS/demo.json"
    contains "$output" "--step takes one level"
    cat "$LEVELS/demo.json" "$LEVELS/demo.json" >two.json
    run -2 lemsim --step two.json </dev/null
    contains "$output" "this is a second"
    run -1 lemsim --verify --step "$LEVELS/demo.json" <<<'{}'
}

@test "the manual's client finds a winning frame" {
    need python3
    ln -s "$ROOT/data" .
    sed -n '/^import json/,/^print/p' "$ROOT/man/lemsim.1" >client.py
    same "$(python3 client.py)" "[{'lemming_id': 0, 'skill': 'basher', 'frame': 140}]"
}
