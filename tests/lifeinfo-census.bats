# The census of boards that do not simply settle, and its agreement with Catagolue's.
# shellcheck disable=SC2016 # In RLE, $ ends a row.
load analysis

@test "the fast path for soups gives the cells that the engines give" {
    for cpu in generic avx2 ''; do BOARDTOOLS_CPU=$cpu unit analysis soups; done
}

@test "clusters and collisions agree with comparing all pairs" {
    unit analysis clusters
    unit analysis collisions
}

@test "a census counts all that it can, and only the rest is unknown" {
    same "$(pattern r-pentomino | with pulsar 900 0 | with loafer 0 -900 | objects -n 40)" \
        "1 unknown, 1 pulsar, 1 loafer"
    # The glider will hit the block, long after the bound.
    same "$(rle 'bo$2bo$3o!' | with block 1e9 1e9 | with toad 50 0 | objects)" "1 unknown, 1 toad"
    same "$(pattern replicator | objects | grep -o '1 replicator')" "1 replicator"
}

# The far block makes the board too large to be run as a soup, so only the proof can find the meeting.
@test "pieces that will touch are not taken for ash" {
    for ((i = -9; i <= 9; i++)); do
        printf '#Life 1.05\n#P 0 0\n.*\n..*\n***\n#P 300 %d\n**\n**\n' $((300 + i))
        printf '#Life 1.05\n#P 0 0\n*\n*\n*\n#P 3 %d\n**\n**\n#P 900 0\n**\n**\n' $i
    done >near.lif
    same "$(objects <near.lif)" "$(lifestep -n 4000 near.lif | objects)"
}

@test "periods whose common multiple is beyond the bound are counted one by one" {
    pattern pentadecathlon | with figure-eight 30 0 | with queen-bee-shuttle 0 40 | with galaxy 40 40 >mixed.lif
    for rule in B3/S23 B3/S23:T150,150; do
        same "$(lifeconv --rule $rule mixed.lif | lifestep -n 5 | lifeinfo --census -n 60 | cut -f 2 | cut -d_ -f1 | xargs)" \
            "xp15 xp30 xp8 xp8"
    done
}

@test "Golly's collection of oscillators has hundreds of kinds" {
    need_plain_build
    file=${BOARDTOOLS_GOLLY_PATTERNS:-/usr/share/golly/Patterns}/Life/Oscillators/DRH-oscillators.rle
    [ -f "$file" ] || skip "Golly's patterns are not installed"
    lifeedit --crop 0,0,1500x400 "$file" | lifeinfo --census -n 500 >census.tsv
    (($(grep -c xp census.tsv) > 300))
}

@test "each engine has Catagolue's code, and its output is not counted" {
    same "$(pattern switch-engine | lifeinfo --census -n 30000 | grep yl | cut -f 1,2)" \
        $'1\tyl144_1_16_afb5f3db909e60548f086e22ee3353ac'
    for generations in 0 20000; do
        same "$(pattern switch-engine | lifestep -n $generations | objects -n 30000)" \
            "6 blinker, 1 glider, 1 tub, 1 block, 1 linear growth"
    done
    pattern gun | with simkin-gun -300 300 | with beacon 100 -100 | lifestep -n 900 >guns.lif
    same "$(lifeinfo --census -n 30000 guns.lif | cut -f 1,2 | cut -d_ -f 1-3 | xargs)" \
        "1 xp2_318c 1 yl120_1_5 1 yl30_1_5"
}

@test "a board that will never settle is given up, unless -n asks for more" {
    same "$(pattern replicator | facts '.kind, .suspect, .generations_tried < 10000')" "unknown replicator true"
    same "$(pattern replicator | facts '.kind, .generations_tried' -n 12000)" "unknown 12000"
    same "$(lifegen --rule B34/S34 | facts '.kind, .suspect')" "unknown explosion"
    same "$(lifegen --rule 345/2/4 | facts '.kind, .suspect')" "unknown explosion"
    same "$(pattern lidka | facts .suspect)" null
}

# The digests are of apgluxe 4.2's tables for the same soups, as sorted lines of "CODE COUNT".
@test "a census of hashsoups is apgluxe's" {
    while read -r rule symmetry count digest; do
        same "$symmetry $(lifegen --rule "$rule" --hashsoup k_example --symmetry "$symmetry" --count "$count" |
            lifeinfo --census | awk '{ print $2, $1 }' | LC_ALL=C sort | cksum)" "$symmetry $digest"
    done <<'TABLE'
B3/S23 C2_1 150 2130263420 255
B3/S23 C2_2 150 429718670 213
B3/S23 C2_4 150 4227365141 236
B3/S23 C4_1 150 43997774 176
B3/S23 C4_4 150 3241064631 166
B3/S23 D2_+1 150 4270144707 275
B3/S23 D2_x 150 2858761589 232
B3/S23 D4_+1 150 1012895379 257
B3/S23 D4_+2 150 7056305 262
B3/S23 D4_x1 150 4089614515 250
B3/S23 D4_x4 150 353201133 233
B3/S23 D8_1 150 2109208932 332
B3/S23 D8_4 150 35382910 226
B3/S23 8x32 150 3725242640 220
B3/S23 4x64 150 791154537 261
B3/S23 2x128 150 2788175959 289
B3/S23 1x256 150 724587356 238
B3/S23 iC1 150 1546146926 233
B3/S23 C1 2000 2276045855 433
TABLE
}

@test "a sample is the command that makes the soup again, under its rule" {
    lifegen --hashsoup k_example --seed 7 --count 30 --symmetry D2_x --rule HighLife | lifeinfo --census --samples >census.tsv
    IFS=$'\t' read -r _ code sample < <(tail -n 1 census.tsv | cut -f 1,2,4)
    contains "$sample" "lifegen --hashsoup k_example --seed "
    same "$($sample | facts ".rule, .census.$code > 0")" "B36/S23 true"
}
