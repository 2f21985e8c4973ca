#!/usr/bin/env bash
# The census's rate, and lifesolve's times. The goals are a third of Logic Life Search's times, and
# the rate is set against apgluxe's 2,300; neither peer is run here.
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

heading "lifeinfo"
soups=20000
timed 3 sh -c "lifegen --count $soups | lifeinfo --census -j 1"
report "16x16 soups, by the CPU time of the whole pipe" "$(calc "$soups / $cpu")" "a second" ">= 3000"
timed 3 sh -c "lifegen --count $soups | lifeinfo --census"
report "the same on all cores, by the clock" "$(calc "$soups / $wall")" "a second"

# The other build is of release 1.0.0.
if [ -n "${BOARDTOOLS_BASELINE-}" ]; then
    for processor in '' avx2; do
        census="lifegen --count $soups | lifeinfo --census -j 1"
        BOARDTOOLS_CPU=$processor PATH=$BOARDTOOLS_BASELINE:$PATH timed 2 sh -c "$census"
        before=$cpu
        BOARDTOOLS_CPU=$processor timed 2 sh -c "$census"
        report "the same against 1.0.0${processor:+, with $processor}" "$(calc "$before / $cpu")" times ">= 2"
    done
fi
timed 3 sh -c "lifegen --count 5000 | lifeinfo --census -j 1"
life=$cpu
timed 3 sh -c "lifegen --count 5000 --rule HighLife | lifeinfo --census -j 1"
report "5,000 HighLife soups against Life's" "$(calc "$cpu / $life")" times "< 5"

# Gliders that pass by blocks, in rows of the given length: pairs COUNT ROW
pairs() {
    awk -v count="$1" -v row="$2" 'BEGIN {
        print "#Life 1.05"
        for (i = 0; i < count; i++) {
            x = i % row * 40; y = int(i / row) * 40
            printf "#P %d %d\n.*\n..*\n***\n#P %d %d\n**\n**\n", x, y, x + 20, y
        }
    }'
}
for row in 10000 100; do
    pairs 1000 $row >few.lif
    pairs 10000 $row >many.lif
    agree "the pairs" "$(lifeinfo --census many.lif | cut -f 1,2 | xargs)" "10000 xq4_153 10000 xs4_33"
    timed 5 lifeinfo -j 1 few.lif
    few=$cpu
    timed 3 lifeinfo -j 1 many.lif
    report "10,000 glider-block pairs against 1,000, rows of $row" "$(calc "$cpu / $few")" times "< 20"
done
timed 1 lifeinfo "$ROOT/patterns/replicator.lif"
report "the replicator, which never settles" "$cpu" s "< 5"

heading "lifesolve, by the CPU time of the tool and its solver"
for garden in "$ROOT"/tests/gardens/*.rle; do
    timed 3 sh -c "lifesolve '$garden' 2>&1 | grep 'whatever surrounds it'"
    report "Garden of Eden, $(basename "$garden" .rle)" "$cpu" s "<= 0.2"
done

# A solver that notes each answer, by the size of the formula, and one that only repeats them.
cat >record <<'SCRIPT'
#!/bin/sh
cat >formula
cadical -q formula | tee "answer.$(wc -c <formula)"
SCRIPT
cat >replay <<'SCRIPT'
#!/bin/sh
exec cat "answer.$(wc -c)"
SCRIPT
chmod +x record replay

# Times the first eight boards that have a parent; about one dense soup in four has none.
# parents LABEL SOUP_SIZE GENERATIONS
parents() {
    local total=0 slowest=0 own=0 found=0 seed
    for ((seed = 1; found < 8; seed++)); do
        lifegen --size "$2" --seed $seed | lifestep -n "$3" >board.lif
        lifesolve --solver ./record board.lif >/dev/null 2>&1 || {
            agree "the status for no parent" $? 1
            continue
        }
        found=$((found + 1))
        timed 2 lifesolve board.lif
        total=$(calc "$total + $cpu")
        slowest=$(calc "($cpu > $slowest ? $cpu : $slowest)")
        timed 5 lifesolve --solver ./replay board.lif
        own=$(calc "($cpu > $own ? $cpu : $own)")
    done
    report "parent of $1, mean of 8" "$(calc "$total / 8")" s "<= 0.633"
    report "  the slowest of them" "$slowest" s
    report "  the most with a solver that answers at once" "$(calc "$own * 1000")" ms "< 20"
}
parents "a 20x20 child of a soup" 18 1
parents "a 20x20 soup" 20 0

timed 1 lifesolve --box 16x6 --period 3 --shift 0,1
report "a c/3 ship in 16x6" "$cpu" s
