# Reading and converting Life files, beside bgolly where it is installed.
# shellcheck shell=bash source=common.bash
. "$(dirname "$0")/common.bash"

has_golly() {
    command -v bgolly >/dev/null
}

# Reports how the cost grows with ten times the input: growth LABEL SMALL LARGE OPTION...
growth() {
    timed 5 lifeconv "${@:4}" "$2"
    local small_cpu=$cpu small_megabytes=$megabytes
    timed 3 lifeconv "${@:4}" "$3"
    report "$1: time" "$(calc "$cpu / $small_cpu")" times '<= 15'
    report "$1: memory" "$(calc "$megabytes / $small_megabytes")" times '<= 15'
}

heading "The large soup, 4096 x 4096"
lifegen --size 4096 -o soup.rle
lifeconv soup.rle -o soup.lif
timed 7 lifeconv soup.lif
report "Life 1.05 to Life 1.05" "$(calc "$wall * 1000")" ms
timed 7 lifeconv soup.rle
report "RLE to Life 1.05" "$(calc "$wall * 1000")" ms
if has_golly; then
    ours=$wall
    agree "large soup" "$(lifestep -n 0 -p soup.rle | cut -f 2)" \
        "$(bgolly -m 0 soup.rle | sed -n '$s/.*: //p' | tr -d ,)"
    timed 3 bgolly -m 0 soup.rle
    report "the same, against bgolly only reading" "$(calc "$wall / $ours")" times '>= 5'
fi
timed 3 lifeconv soup.lif --to rle
report "Life 1.05 to RLE" "$(calc "$wall * 1000")" ms

heading "Small boards, 16 x 16"
lifegen --count 100000 -o many.lif
timed 3 lifeconv many.lif
report "100,000 in one stream, Life 1.05 to Life 1.05" "$(calc "$wall * 1000")" ms
mkdir small
lifegen --count 1000 --to rle | awk '{ file = "small/" n + 0 ".rle" }
    { print >file } /^#End/ { close(file); n++ }'
timed 5 lifeconv --to rle small/*.rle -o all.rle
report "1,000 files in one call" "$(calc "$wall * 1000")" ms
if has_golly; then
    ours=$wall
    # shellcheck disable=SC2016 # The inner shell expands it.
    timed 1 sh -c 'for file in small/*.rle; do bgolly -m 0 -o one.rle "$file" 2>&1; done'
    report "the same, against a bgolly loop" "$(calc "$wall / $ours")" times '>= 50'
fi

heading "Macrocell to macrocell, 2^74 blocks"
awk 'BEGIN { print "[M2]\n**$**$"; for (n = 1; n <= 37; n++) print n + 3, n, n, n, n }' >blocks.mc
timed 5 lifeconv --to mc blocks.mc
report "time" "$(calc "$wall * 1000")" ms
report "memory" "$megabytes" MB '<= 10'

heading "Four states, 2048 x 2048"
lifegen --size 2048 --rule 345/2/4 | lifestep -n 4 -o states.rle
timed 3 lifeconv states.rle
report "RLE to RLE" "$(calc "$wall * 1000")" ms
timed 3 lifeconv states.rle --to mc
report "RLE to macrocell" "$(calc "$wall * 1000")" ms

heading "Refusing an endless stream of runs, under a cap of 1 GB"
for runs in 'o$' 64bo "$(printf 'o$%.0s' {1..35})" "$(printf '64bo%.0s' {1..17})"; do
    # shellcheck disable=SC2016 # The inner shell expands it.
    timed 1 sh -c 'ulimit -v 1000000; ! yes "$0" | lifeconv 2>/dev/null' "$runs"
    report "lines of ${runs:0:8}, ${#runs} long" "$wall" s '<= 1'
done

heading "Ten times the size"
for format in 105 106 xlife rle mcl cells mc; do
    lifegen --size 1024 --to $format -o once
    lifegen --size 3238 --to $format -o tenfold
    growth "$format to $format" once tenfold --to $format
done
lifegen --count 10000 -o fewer.lif
growth "a stream of boards" fewer.lif many.lif
