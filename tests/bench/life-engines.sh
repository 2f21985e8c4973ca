#!/usr/bin/env bash
# lifestep beside bgolly, whole commands.
# shellcheck source=life-common.bash
source "$(dirname "$0")/life-common.bash"

# A job on the plane, whose goal is the higher of ours and lifelib's ratio.
plane_job() {
    race "$@"
    product=$(calc "$product * $ratio")
    [ "$4" = QuickLife ] || report "  memory" "$megabytes" MB "<= $their_megabytes"
}

# choice LABEL FILE GENERATIONS ENGINE...: those that could be the better one
choice() {
    local engine best=1e9
    for engine in "${@:4}"; do
        time_ours "$2" "$3" --engine "$engine"
        best=$(calc "$wall < $best ? $wall : $best")
    done
    time_ours "$2" "$3"
    report "$1" "$(calc "$wall / $best")" times "<= 1.3"
}

lifegen --size 1024 --torus -o torus.rle
lifegen --size 1024 -o small.rle
lifegen --size 4096 -o large.rle
lifegen --size 1024 --rule B2-a3/S12-c3 -o isotropic.rle
lifegen --size 1024 --rule B3-cnqy/S23-k4r -o calm.rle
lifegen --size 1024 --rule B2-a/S12 -o sparse.rle
lidka=$(golly_pattern lidka-predecessor.rle)
turing=$(golly_pattern Turing-Machine-3-state.rle)
galaxy=$(golly_pattern metapixel-galaxy.mc.gz)
primes=$(golly_pattern twinprimes.rle)
catacryst=$(golly_pattern metacatacryst.mc)
breeder=$(golly_pattern breeder.lif)

heading "lifestep against bgolly"
race torus torus.rle 1000 QuickLife 40
product=1
plane_job "small soup" small.rle 4096 QuickLife 5
plane_job "large soup" large.rle 1024 QuickLife 5
plane_job lidka "$lidka" 32768 QuickLife 2.5
plane_job "Turing machine" "$turing" $((1 << 20)) HashLife 3.93
plane_job "metapixel galaxy" "$galaxy" $((1 << 20)) HashLife 2.5
plane_job "twin primes" "$primes" $((1 << 20)) HashLife 2.5
plane_job metacatacryst "$catacryst" $((1 << 32)) HashLife 2.5
report "geometric mean on the plane" "$(calc "$product ^ (1 / 7)")" times ">= 4"
race "busy Hensel rule" isotropic.rle 256 QuickLife 1
race "calm Hensel rule" calm.rle 1024 QuickLife 1
race "Just Friends" sparse.rle 1024 QuickLife 1

heading "The automatic choice against the better engine"
choice "small soup" small.rle 4096 tile hash
choice "large soup" large.rle 1024 tile
choice lidka "$lidka" 32768 tile hash
choice "Turing machine" "$turing" 2^20 hash
choice "metapixel galaxy" "$galaxy" 2^20 hash
choice "twin primes" "$primes" 2^20 hash
choice metacatacryst "$catacryst" 2^32 hash
choice "breeder at 8,192" "$breeder" 8192 tile hash
choice "breeder at 2^30" "$breeder" 2^30 hash
choice "small soup at 10^9" small.rle 1e9 hash

heading "Tiles and bitmaps"
# This soup is still active then, so no generation is skipped.
time_ours torus.rle 8000
report "torus, 8,000 generations" "$(calc "8000 * 1024 ^ 2 / $wall / 1e9")" "Gcells/s" ">= 55"
conway=$wall
time_ours torus.rle 8000 --rule B357/S1358:T1024,1024
report "another B/S rule on it, against Conway's" "$(calc "$wall / $conway")" times "<= 3"
# thin GRID WIDTH LENGTH GENERATIONS: the rule stays busy on a line, so no generation is skipped.
thin() {
    lifegen --size "$3x$2" --rule "B1357/S0135:$1$3,$2" -o wide.rle
    lifegen --size "$2x$3" --rule "B1357/S0135:$1$2,$3" -o tall.rle
    time_ours wide.rle "$4"
    local wide=$wall
    time_ours tall.rle "$4"
    report "$1$2,$3 against its transpose" "$(calc "$wall / $wide")" times "< 4"
}
thin T 1 100000 1000
thin T 1 1000000 1000
thin P 20 100000 1000
thin C 3 100000 100
threads "large soup, two threads against one" large.rle 1024 ">= 1.6"
report "  memory" "$megabytes" MB "< 40"
# shellcheck disable=SC2016 # for the inner shell
timed 50 sh -c 'lifeconv <"$1" | lifestep -n 100 | boardshow' sh "$ROOT/patterns/gun.lif"
report "lifeconv | lifestep -n 100 | boardshow" "$(calc "$wall * 1000")" ms "< 5"
