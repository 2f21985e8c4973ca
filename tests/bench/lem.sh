#!/usr/bin/env bash
# The speed of lemsim, in CPU time on one core.
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

# Walkers between the walls of a flat floor. Every tenth is a blocker, with a place of its own, if
# BLOCKERS is 1: floor LEMMINGS FRAMES BLOCKERS
floor() {
    awk -v count="$1" -v frames="$2" -v blockers="$3" 'BEGIN {
        printf "{\"lemmings\":%d,\"target_saved\":1,\"time_limit_frames\":%d,", count, frames
        printf "\"spawn_interval_frames\":0,\"skills\":{\"blocker\":%d},\"assignments\":[", count
        for (i = 0; blockers && i < count; i += 10)
            printf "%s{\"lemming_id\":%d,\"skill\":\"blocker\",\"frame\":1}", i ? "," : "", i
        floors = int((count + 99) / 100)
        printf "],\"map\":{\"width\":1000,\"height\":%d,\"exits\":[],\"earth\":[", 16 * floors + 1
        for (i = 1; i <= floors; i++)
            printf "%s{\"x\":0,\"y\":%d,\"w\":1000,\"h\":1}", (i > 1 ? "," : ""), 16 * i
        printf "],\"entrances\":["
        for (i = 0; i < count; i++)
            printf "%s{\"x\":%d,\"y\":%d}", i ? "," : "", 10 * (i % 100), 16 * int(i / 100) + 16
        print "]}}"
    }' >floor.json
    timed 3 lemsim --no-skip floor.json
    rate=$(calc "$1 * $2 / $cpu / 1e6")
}

heading "lemsim"
floor 100 1000000 0
report "100 walkers on a flat floor, without skipping" "$rate" "M updates/s" '>= 200'

floor 1000 50000 1
few=$rate
report "1,000 lemmings, a tenth of them blockers" "$few" "M updates/s"
floor 10000 5000 1
report "10,000 lemmings, a tenth of them blockers" "$rate" "M updates/s"
report "cost of an update, 10,000 against 1,000" "$(calc "$few / $rate")" times '<= 1.5'

cat >example.json <<'END'
{ "map_level": 0, "lemmings": 30, "target_saved": 10,
  "time_limit_frames": 10800, "spawn_interval_frames": 30,
  "skills": { "builder": 5, "floater": 6, "digger": 2, "bomber": 3 } }
END
awk 'function below(n) { seed = seed * 16807 % 2147483647; return seed % n }
BEGIN {
    seed = 4
    split("builder floater digger bomber", skills)
    for (plan = 0; plan < 10000; plan++) {
        printf "{\"assignments\":["
        for (i = 0; i < 4; i++) {
            id = below(30)
            skill = skills[1 + below(4)]
            printf "%s{\"lemming_id\":%d,\"skill\":\"%s\",\"frame\":%d}", i ? "," : "", id, skill,
                30 * id + below(200)
        }
        print "]}"
    }
}' >plans.jsonl
agree "different plans" "$(sort -u plans.jsonl | wc -l)" 10000
timed 3 lemsim -j 1 --plans plans.jsonl example.json
report "10,000 random plans of 4 skills on map 0" "$cpu" s '< 1'

# COUNT assignments for one lemming, which is a blocker or a builder that bumps its head. They come
# STEP frames apart, and each waits its turn: waiting COUNT FIRST_SKILL STEP
waiting() {
    awk -v count="$1" -v first="$2" -v step="$3" 'BEGIN {
        printf "{\"lemmings\":1,\"target_saved\":1,\"time_limit_frames\":%d,", 20 * count
        printf "\"spawn_interval_frames\":1,\"skills\":{\"blocker\":1,\"builder\":%d},", count
        printf "\"map\":{\"width\":40,\"height\":40,\"exits\":[],"
        printf "\"entrances\":[{\"x\":20,\"y\":30}],\"steel\":[{\"x\":0,\"y\":30,\"w\":40,\"h\":9},"
        printf "{\"x\":0,\"y\":20,\"w\":40,\"h\":9}]},\"assignments\":["
        for (i = 0; i < count; i++)
            printf "%s{\"lemming_id\":0,\"skill\":\"%s\",\"frame\":%d}\n", i ? "," : "",
                i ? "builder" : first, i * step
        print "]}"
    }' >waiting.json
    timed 5 lemsim waiting.json
}
for job in "blocker 1" "builder 0"; do
    read -r first step <<<"$job"
    waiting 3000 "$first" "$step"
    few=$cpu
    waiting 30000 "$first" "$step"
    report "30,000 assignments wait on a $first, against 3,000" "$(calc "$cpu / $few")" times '< 20'
done

demo=$ROOT/data/levels/demo.json
report "--step on the demo, each reply awaited" "$(lem_step 100000 "$demo")" "requests/s" '>= 50000'
awk 'BEGIN { for (i = 0; i < 200000; i++) print i % 600 ? "{\"frames\":1}" : "{\"reset\":true}" }' >requests
timed 3 sh -c "cat requests | lemsim --step '$demo' | cat"
report "--step on the demo, requests sent ahead" "$(calc "200000 / $wall")" "requests/s" '>= 50000'
