#!/usr/bin/env bash
# lifestep beside that of release 1.0.0, whose tools are in BOARDTOOLS_BASELINE. Both keep to AVX2,
# unless BOARDTOOLS_CPU is set.
# shellcheck source=life-common.bash
source "$(dirname "$0")/life-common.bash"

export BOARDTOOLS_CPU=${BOARDTOOLS_CPU-avx2}

# gain LABEL FILE GENERATIONS GOAL
gain() {
    local theirs=1e9 ours=1e9
    agree "$1" "$(lifestep -p -n "$3" "$2")" "$("$BOARDTOOLS_BASELINE/lifestep" -p -n "$3" "$2")"
    for _ in 1 2; do
        PATH=$BOARDTOOLS_BASELINE:$PATH time_ours "$2" "$3"
        theirs=$(calc "$wall < $theirs ? $wall : $theirs")
        time_ours "$2" "$3"
        ours=$(calc "$wall < $ours ? $wall : $ours")
    done
    report "$(printf '%s: %.3g s, before %.3g s' "$1" "$ours" "$theirs")" "$(calc "$theirs / $ours")" times ">= $4"
}

# soup RULE GENERATIONS GOAL
soup() {
    lifegen --size 1024 --rule "$1" -o soup.rle
    gain "$1" soup.rle "$2" "$3"
}

# hash_job NAME GENERATIONS
hash_job() {
    local file
    file=$(golly_pattern "$1")
    [ -z "${BOARDTOOLS_BASELINE-}" ] || gain "${1:0:12}" "$file" "$2" 1.25
    threads "${1:0:12}, two threads against one" "$file" "$2" ">= 1.5"
}

if [ -n "${BOARDTOOLS_BASELINE-}" ]; then
    heading "Tiles against 1.0.0"
    gain lidka "$(golly_pattern lidka-predecessor.rle)" 32768 2
    soup B3/S23 4096 1.3
    soup B2-a/S12 1024 2.5
    soup B2-a3/S12-c3 256 2.5
    soup B3-cnqy/S23-k4r 1024 2.5
    soup B3/S2-i34q 1024 2.5
fi

heading "HashLife against 1.0.0, and on two threads"
hash_job twinprimes.rle 2^20
hash_job gotts-dots.mc 2^36
hash_job metacatacryst.mc 2^32
hash_job Turing-Machine-3-state.rle 2^20
hash_job metapixel-galaxy.mc.gz 2^20
