#!/usr/bin/env bash
# lemsolve's threads and memory, on a level that it can neither win nor prove impossible.
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

jq 'del(.assignments) | .target_saved = 12 | .skills = {builder: 1, basher: 1, digger: 1}' \
    "$ROOT/data/levels/demo.json" >level.json

# Times a search that is meant to run out of budget: search THREADS NODES
search() {
    timed 1 sh -c "lemsolve -j $1 --nodes $2 level.json >/dev/null 2>&1; [ \$? = 3 ]"
}

heading "lemsolve"
search 1 20000
short=$megabytes
search 1 200000
one=$wall
report "plans tried on one thread" "$(calc "200000 / $wall")" "a second"
report "memory for 200,000 plans" "$megabytes" MB "<= $(calc "$short + 200")"
search 2 200000
report "plans tried on two threads" "$(calc "$one / $wall")" "x one" ">= 1.7"
