# The patterns do what their descriptions say.
load formats

@test "each pattern is as we would write it, with a name and a credit" {
    local file
    for file in "$ROOT"/patterns/*.lif; do
        lifeconv "$file" | sed '/^#Whole$/d; /^#End$/d' | cmp - "$file"
        grep -q '^#D Name: ' "$file"
        grep -q '^#D Author: \|discoverer is not known' "$file"
    done
}

@test "still lifes, oscillators and spaceships have their well-known codes" {
    cd "$ROOT/patterns"
    run -0 lifeconv -t apg {block,beehive,eater,blinker,toad,beacon,pulsar,figure-eight,galaxy}.lif \
        {pentadecathlon,queen-bee-shuttle,glider,lwss,mwss,hwss,loafer,copperhead}.lif
    same "${output//$'\n'/ }" "xs4_33 xs6_696 xs7_178c xp2_7 xp2_7e xp2_318c \
xp3_co9nas0san9oczgoldlo0oldlogz1047210127401 xp8_gk2gb3z11 xp8_4b23021eaz57840c4d2 xp15_4r4z4r4 \
xp30_w33z8kqrqk8zzzw33 xq4_153 xq4_6frc xq4_27dee6 xq4_27deee6 xq7_3nw17862z6952 xq10_o5995ozes88sezw33"
}

@test "the others reach their well-known populations" {
    local name generation expected
    while read -r name generation expected; do
        same "$name $(population "$generation" "$ROOT/patterns/$name.lif")" "$name $expected"
    done <<END
r-pentomino 1103 116
acorn 5206 633
rabbits 17331 1744
lidka 29055 1625
diehard 129 2
diehard 130 0
gun 100 63
simkin-gun 2400 136
switch-engine 2400 321
puffer 2400 8464
replicator 12 24
END
}
