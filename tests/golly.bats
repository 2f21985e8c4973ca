# lifestep against Golly's bgolly, on seeded random input.
load common

prepare() {
    need bgolly
}

# Some of the words given, each by the toss of a coin, run together.
some_of() {
    local word
    for word; do ((RANDOM % 2)) || some+=$word; done
}

# Sets `rule` to a random one of a family.
draw_rule() {
    local half some count base64=ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/
    rule=
    for half in B /S; do
        some=
        case $1 in
        counts) some_of 0 1 2 3 4 5 6 7 8 ;;
        V) some_of 0 1 2 3 4 ;;
        H) some_of 0 1 2 3 4 5 6 ;;
        hensel) some_of 1e 2ak 3-jr 4cqtz 5ny 6-ei 7c 8 ;;
        esac
        rule+=$half$some
    done
    case $1 in
    V | H) rule+=$1 ;;
    map)
        rule=MAP
        for ((count = 0; count < 85; count++)); do rule+=${base64:RANDOM % 64:1}; done
        rule+=A
        ;;
    esac
}

# Compares the cells, up to position: agree RULE SIZE GENERATIONS
agree() {
    lifegen --rule "$1" --size "$2" --seed $RANDOM -o start.rle
    bgolly -q -q -m "$3" -o theirs.rle start.rle >/dev/null 2>&1
    same "$1 $(lifestep -n "$3" --to rle start.rle | shape)" "$1 $(lifeconv --to rle theirs.rle | shape)"
}

shape() {
    grep -v '^[#x]'
}

@test "random rules of every family step as in Golly" {
    RANDOM=1
    for family in counts V H hensel map; do
        for _ in {1..8}; do
            draw_rule $family
            agree "$rule" $((RANDOM % 70 + 1))x$((RANDOM % 70 + 1)) $((RANDOM % 40 + 1))
        done
    done
}

@test "every kind of grid steps as in Golly" {
    RANDOM=2
    for grid in T14,9 P14,9 T14,0 P0,9 T14+3,9 T14-5,9 T14,9+2 T14,9-1 'K14*,9' 'K14,9*' \
        'K14*+1,10' 'K14,10*+1' C14,9 S14; do
        size=14x9
        [[ $grid != *10* ]] || size=14x10
        [[ $grid != S* ]] || size=14
        agree "B3/S23:$grid" $size 25
        for family in counts hensel map; do
            draw_rule $family
            agree "$rule:$grid" $size $((RANDOM % 20 + 1))
        done
    done
}

@test "soups agree with Golly over thousands of generations" {
    RANDOM=3
    for rule in B3/S23 B36/S23 B3678/S34678 B3/S23:T200,131; do
        agree $rule 130 $((RANDOM % 2000 + 1000))
    done
}

@test "HashLife agrees with Golly's on its HashLife folder" {
    folder=${BOARDTOOLS_GOLLY_PATTERNS:-/usr/share/golly/Patterns}/HashLife
    [ -d "$folder" ] || skip "no $folder"
    generations=${BOARDTOOLS_GOLLY_GENERATIONS:-64}
    for file in "$folder"/*; do
        theirs=$(bgolly -a HashLife -m "$generations" -i "$generations" -M 4000 "$file" 2>&1 | tail -n 1)
        same "$file $(lifestep --engine hash -p -n "$generations" "$file" | cut -f2)" \
            "$file $(tr -d , <<<"${theirs#*: }")"
    done
}
