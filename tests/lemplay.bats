#!/usr/bin/env bats
# lemplay: how keys change a plan, and then the game on a real terminal.
load common
load terminal

DEMO=$ROOT/data/levels/demo.json

prepare() {
    need jq
    jq '.assignments = []' "$DEMO" >bare.json
}

# The assignments of a level, as "ID SKILL FRAME", with commas between them.
plan_of() {
    jq -r '[.assignments[] | "\(.lemming_id) \(.skill) \(.frame)"] | join(",")' "$@"
}

# The plan after these keys, in which ! is Enter: plan_after KEYS LEVEL
plan_after() {
    lemplay --keys "${1//!/$'\n'}" "$2" | plan_of
}

@test "a level that is only looked at keeps its plan, and all else" {
    same "$(lemplay --keys '>>><.,rq' "$DEMO" | jq -S .)" "$(jq -S . "$DEMO")"
}

@test "the demo can be won by hand, and lemsim replays that" {
    local first='>>>...........5!' second='>,,n4!' third='>>>>>>>>>>>,,,,,p6!' fourth='>>>>>>,,,,,,,n3!' fifth='.........p8!'
    same "$(plan_after "$first$second$third$fourth${fifth}q" bare.json)" "$(plan_of "$DEMO")"
}

@test "an assignment that cannot be taken at once changes nothing" {
    same "$(plan_after '5!q' bare.json)" ''          # It is still falling.
    same "$(plan_after '>>1!q' bare.json)" ''        # The level has no climbers.
    same "$(plan_after '>>4!n>4!q' bare.json)" '0 blocker 40' # It has one blocker.
}

@test "a lemming can be given a skill in the frame in which it comes out" {
    same "$(plan_after '>>n3!q' bare.json)" '1 bomber 40'
}

@test "rewinding keeps the later assignments, and one can be changed, removed and brought back" {
    local rest='0 basher 306,1 bomber 420,0 digger 430'
    same "$(plan_after ']]5!q' "$DEMO")" "0 builder 71,1 builder 90,$rest"
    same "$(plan_after ']]]][[xq' "$DEMO")" "0 builder 71,$rest"
    same "$(plan_after ']].Xq' "$DEMO")" '0 builder 71,1 blocker 90'
    same "$(plan_after ']]Xq' "$DEMO")" '0 builder 71'
    same "$(plan_after ']x]xXuuuq' "$DEMO")" "$(plan_of "$DEMO")"
    same "$(plan_after '>>5!q' "$DEMO")" "0 builder 40,$(plan_of "$DEMO")"
}

@test "Q leaves the old plan" {
    same "$(plan_after 'XQ' "$DEMO")" "$(plan_of "$DEMO")"
}

@test "the solver finishes from here, and leaves the past as it is" {
    lemplay --time 60 --keys ']]>>Xsq' "$DEMO" -o won.json
    lemsim --verify won.json >/dev/null
    same "$(jq -c '.assignments | map(select(.frame < 130))' won.json)" "$(jq -c '.assignments[:2]' "$DEMO")"
    jq '.target_saved = 6' bare.json | lemplay --time 60 --keys '>>>>>>>>>>sq' >late.json
    same "$(lemsim late.json | jq .success) $(jq '[.assignments[].frame] | min >= 200' late.json)" 'true true'
}

@test "a search that finds no win leaves the plan" {
    jq '.target_saved = 12' "$DEMO" >hard.json
    same "$(lemplay --time 0.2 --keys ']]]].sq' hard.json | plan_of)" "$(plan_of "$DEMO")"
}

@test "one level of a pack is played, and the pack can replace itself" {
    cat "$DEMO" "$DEMO" "$DEMO" >pack.json
    lemplay --level 2 --keys Xq pack.json -o pack.json
    same "$(jq '.assignments | length' pack.json | xargs)" '5 0 5'
    run -2 lemplay --level 4 pack.json -o other.json
    contains "$output" 'there is no level 4: the input has 3'
}

@test "without a terminal it says so" {
    need setsid
    run -2 --separate-stderr setsid -w lemplay "$DEMO"
    contains "$stderr" 'there is no terminal to play on'
}

# Sends what a terminal does for the mouse: mouse BUTTON COLUMN ROW, counted from 1.
mouse() {
    term send-keys -l "$(printf '\033[<%s;%s;%sM' "$@")"
}

# The column and row of the first match on the screen.
place_of() {
    screen | LC_ALL=C.UTF-8 bash -c 'row=0; while IFS= read -r line; do
        row=$((row + 1)); [[ $line == *"$0"* ]] && before=${line%%"$0"*} && echo $((${#before} + 1)) $row && exit
    done' "$1"
}

mouse_is_off() {
    [ "$(term display-message -p '#{mouse_any_flag}')" = 0 ]
}

@test "the screen has the counters and the skills, and time passes, hurries and stops" {
    start "lemplay $DEMO -o mine.json"
    shows '^frame 0  time left 3600  out 1  saved 0  dead 0  target 11/12  Demo'
    shows '^1:climb 0 2:float 0 \[3:bomb 1\] 4:block 1 5:build 2 6:bash 1 7:mine 0 8:dig 1'
    term send-keys . . .
    shows '^frame 3  time left 3597 '
    shows '^PAUSED  #0 fall right at 24,29; the plan saves 11'
    term send-keys Space
    shows '^frame [1-9][0-9] '
    term send-keys f
    shows '^WON'
    shows ' saved 11  dead 1 '
    shows '\[3:bomb 0\] 4:block 0 5:build 1 '
    term send-keys Home
    shows '^frame 0 '
    term send-keys q
    shows 'status 0'
    is_restored
    mouse_is_off
    lemsim --verify mine.json
}

@test "? lists the keys, and a refusal gives its reason" {
    start "lemplay bare.json"
    shows PAUSED
    term send-keys '?'
    shows 'solve from here'
    shows 'V entrance'
    term send-keys x 5 Enter
    shows '#0 cannot be a builder: it is busy'
}

@test "the mouse chooses a skill, a lemming and a moment, also with the level in a pipe" {
    start "lemplay --keys '>>>..........' <bare.json | cat >mine.json"
    shows '^frame 70 '
    # shellcheck disable=SC2046
    mouse 0 $(place_of 4:block)
    shows '\[4:block 1\]'
    # shellcheck disable=SC2046
    mouse 35 $(place_of '>       ')
    shows '#1 walk right'
    # shellcheck disable=SC2046
    mouse 0 $(place_of '>       ')
    shows '#1 is a blocker from frame 70'
    mouse 0 1 22
    shows '^frame 0 '
    term send-keys q
    shows 'status 0'
    same "$(plan_of mine.json)" '1 blocker 70'
}

@test "zoom, scrolling and a resize change what is seen" {
    start "lemplay $DEMO"
    shows '~~~~'
    term send-keys + + + +
    eventually bash -c "! grep -q '~' <<<\"\$(tmux -S socket capture-pane -p)\""
    shows '▼0'
    term send-keys 0
    shows '~~~~'
    term resize-window -x 130 -y 40
    shows '^1:climber 0 .* 8:digger 1'
    same "$(screen | grep -n PAUSED | cut -d: -f1)" 40
    term resize-window -x 9 -y 3
    term resize-window -x 60 -y 20
    shows '^1:cl 0 '
}

@test "the solver can be asked, and stopped" {
    jq '.target_saved = 12' "$DEMO" >hard.json
    start "lemplay --time 999 --keys ']]].X' $DEMO -o mine.json; lemplay --time 999 --keys ']]]].' hard.json -o /dev/null"
    shows '^PAUSED'
    term send-keys s
    shows 'solved: the plan saves 11'
    term send-keys q
    shows 'target 12/12'
    lemsim --verify mine.json
    term send-keys s
    shows 'SOLVING|no win|impossible'
    term send-keys .
    shows '^PAUSED'
}

@test "Ctrl-Z, Ctrl-C and a hang-up restore the terminal, and the assignments are not lost" {
    start "lemplay --keys '>>' bare.json -o mine.json"
    shows '^frame 40 '
    term send-keys 5 Enter
    shows '^frame 41 '
    term send-keys C-z
    shows Stopped
    is_restored
    mouse_is_off
    term send-keys fg Enter
    shows '^frame 41 '
    term send-keys C-c
    shows 'status 130'
    shows 'mine.json.partial'
    is_restored
    mouse_is_off
    same "$(plan_of mine.json.partial)" '0 builder 40'
    term send-keys "lemplay --keys '>>>' bare.json -o lost.json" Enter
    shows '^frame 60 '
    term send-keys 8 Enter
    shows '^frame 61 '
    term new-window -d \; kill-window -t :0
    eventually test -e lost.json.partial
    same "$(plan_of lost.json.partial)" '0 digger 60'
}
