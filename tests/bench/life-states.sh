#!/usr/bin/env bash
# lifestep beside bgolly on rules with more states, whole commands. BOARDTOOLS_BGOLLY may name a later
# bgolly, which has its own algorithm for History.
# shellcheck source=life-common.bash
source "$(dirname "$0")/life-common.bash"

# job LABEL FILE GENERATIONS ALGORITHM GOAL
job() {
    race "$@"
    report "  memory" "$megabytes" MB "<= $their_megabytes"
}

# soup LABEL RULE GENERATIONS ALGORITHM GOAL
soup() {
    lifegen --size 512 --rule "$2" -o soup.rle
    job "$1" soup.rle "${@:3}"
    threads "  two threads against one" soup.rle "$3" "> 1"
    lifegen --size 2048 --rule "${2//512/2048}" -o soup.rle
    threads "  the same, 2048 square" soup.rle "$3" "> 1"
}

history=RuleLoader
! "$BGOLLY" -a Super -m 0 <(echo 'o!') &>/dev/null || history=Super

heading "More states against bgolly"
soup "Star Wars" 345/2/4 256 Generations 30
soup "Brian's Brain" /2/3:T512,512 256 Generations 30
soup LifeHistory LifeHistory 1024 $history 30
soup Bosco R5,C0,M1,S34..58,B34..45,NM:T512,512 2000 "Larger than Life" 4
job "WireWorld primes" "$(golly_pattern primes.mc)" $((1 << 24)) RuleLoader 2
job Evoloop "$(golly_pattern Evoloop.rle)" 16384 RuleLoader 2

lifegen --size 1000000x1 --rule 012/12/3:T1000000,1 -o wide.rle
lifegen --size 1x1000000 --rule 012/12/3:T1,1000000 -o tall.rle
time_ours wide.rle 100
wide=$wall
time_ours tall.rle 100
report "Generations on T1,1000000 against its transpose" "$(calc "$wall / $wide")" times "< 4"
