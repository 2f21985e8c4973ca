#!/usr/bin/env bats
load common

LEVELS=$ROOT/data/levels

prepare() {
    need jq pnmtopng pngtopam
}

# A plain PPM, with a letter for each pixel: paint ROW...
paint() {
    printf '%s\n' "$@" | awk -v height=$# 'BEGIN {
        n = split(". 255 255 255,k 0 0 0,* 90 60 20,g 0 254 0,E 255 255 0,L 255 170 51,X 0 255 0," \
            "# 128 128 128,: 238 204 136,W 0 0 255,F 255 0 0,T 255 0 255,p 255 0 255", list, ",")
        for (i = 1; i <= n; i++) colour[substr(list[i], 1, 1)] = substr(list[i], 3)
    }
    NR == 1 { print "P3", length($0), height, 255 }
    { for (x = 1; x <= length($0); x++) print colour[substr($0, x, 1)] }'
}

cave() {
    paint .EEE........ .EEE.....XX. .........XX. '************'
}

# Prints those of these lists that the map has, in short: lists KEY... <LEVEL
lists() {
    jq -r '[.map[$ARGS.positional[]] // [] | map(if type == "string" then . else map(tostring) | join(",") end) |
        join(" ")] | join(" | ")' --args "$@"
}

@test "each colour has its meaning, and zones include the floor that they stand on" {
    paint .E..L....... ..........X. '#:*gk..F.T.X' '*****WW*****' | lemconv >level.json
    same "$(lists rows <level.json)" '12. 12. 1#1:3*7. 5*2.5*'
    same "$(lists entrances exits water fire traps <level.json)" \
        '1,0,right 4,0,left | 10,1,1,1 11,2,1,2 | 5,3,2,1 | 7,2,1,2 | 9,2,1,2'
}

@test "a floor goes on behind an exit that is painted over it" {
    map() { paint "$@" | lemconv | tee level.json | lists rows exits; }
    same "$(map .E..XX.. ....XX.. '####XX**' '****XX**' ....XX..)" '8. 8. 6#2* 8* 8. | 4,0,2,5'
    lemsim --verify level.json
    same "$(map .E...XXX .....XXX '******X.' ........)" '8. 8. 7*1. 8. | 5,0,2,3 7,0,1,2'
    lemsim --verify level.json
    # A wall is no floor, and --exit hides nothing.
    same "$(map 'E..*' '.XX*' '.XX*' ....)" '3.1* 3.1* 3.1* 4. | 1,1,2,2'
    same "$(paint E....... ........ '**......' | lemconv --exit 5,2 | lists rows)" '8. 8. 2*6.'
}

@test "a second level for one picture ends the run" {
    cave | lemconv | jq -c '., ., .' >pack.json
    run -2 lemconv pack.json pack.json -o pack.png
    same "$(grep second <<<"$output")" "lemconv:pack.json:2: a picture holds one level, and this is a second"
    lemconv pack.png.partial | cmp - <(cave | lemconv)
}

@test "a level that needs no skill is won with the defaults, in every kind of file" {
    cave | lemconv >expected
    same "$(lists entrances exits <expected)" '2,1,right | 9,1,2,3'
    same "$(lemsim expected | jq -c '[.saved, .success]')" '[20,true]'
    for save in 'pamdepth 255' 'pamdepth 65535' pamtopam pnmtopng 'pnmtopng -force -interlace' gzip \
        'pnmtopng -transparent white' 'pamdepth 65535 | pnmtopng -force -transparent white'; do
        cave | sh -c "$save" | lemconv | cmp - expected
    done
}

@test "the default time is enough for a long way" {
    { echo P1 12000 2 && printf '0%.0s' {1..12000} && printf '1%.0s' {1..12000}; } |
        lemconv --entrance 0,0 --exit 11990,0 | lemsim --verify
}

@test "with no transparency the background is air, and with some every other colour is earth" {
    same "$(paint '******' '*EE***' '*kkkk*' '*kkkX*' '*kkkX*' '**..**' | lemconv | lists rows)" '6* 1*2.3* 1*4.1* 1*4.1* 1*4.1* 6*'
    same "$(paint .Ek. '****' | pnmtopng -transparent black | lemconv 2>/dev/null | lists rows)" '1*2.1* 4*'
    same "$(paint WEWX '*..*' | lemconv --air 0000ff | lists rows water exits)" '4. 4* | 3,0,1,2'
}

@test "PNG of every type, depth, filter and interlacing reads as pngtopam reads it" {
    kinds=()
    for size in '1 2' '19 11'; do
        for maxval in 1 3 15 255 65535; do
            # shellcheck disable=SC2086
            for i in 1 2 3 4; do pgmnoise -randomseed $i -maxval $maxval $size >$i.pgm; done
            rgb3toppm 1.pgm 2.pgm 3.pgm >colour.ppm
            filter=(-nofilter -sub -up -avg -paeth)
            for save in '-force 1.pgm' '-force -alpha 4.pgm 1.pgm' 'colour.ppm' '-force colour.ppm' \
                '-alpha 4.pgm colour.ppm' '-force -alpha 4.pgm colour.ppm'; do
                # shellcheck disable=SC2046,SC2086
                pnmtopng ${filter[${#kinds[@]} % 5]} $([ $((${#kinds[@]} % 7)) -lt 3 ] && echo -interlace) $save >a.png 2>/dev/null
                kinds+=("$(od -An -tu1 -j 24 -N 2 a.png)")
                pngtopam -alphapam a.png 2>/dev/null | pamdepth 255 2>/dev/null >a.pam
                [ "$(sed -n '4{p;q}' a.pam)" = "DEPTH 4" ] && channels=(0 1 2 3) || channels=(0 0 0 1)
                pamchannel -infile a.pam "${channels[@]}" | tail -c $((4 * ${size/ /*})) | cmp - <(unit image_dump <a.png)
            done
        done
    done
    [ "$(printf '%s\n' "${kinds[@]}" | sort -u | wc -l)" -ge 14 ]
}

@test "a damaged picture is refused, with the place" {
    cave | pnmtopng >good.png
    refused() {
        run -2 --separate-stderr lemconv
        same "$output$stderr" "lemconv:<stdin>: $1"
    }
    head -c 40 good.png | refused "the picture is cut short, at byte 40"
    { head -c 18 good.png && printf '\1' && tail -c +20 good.png; } |
        refused "the PNG's IHDR chunk at byte 8 is damaged: its checksum is wrong"
    { head -c 33 good.png && tail -c 12 good.png; } | refused "the PNG's IEND chunk at byte 33 comes before the last row"
    tr -d '\r' <good.png | refused "the PNG's signature is damaged, as by a change of line ends"
    cat good.png good.png | refused "a second picture follows the first"
    pbmmake 16385 1 | pnmtopng | refused "the picture is 16385 x 1, and each side must be from 1 to 16384"
    printf 'P7\nWIDTH 1\nENDHDR\n' | refused "the picture's header needs WIDTH, HEIGHT, DEPTH and MAXVAL"
    refused "the picture has more than 16 MiB of comments and padding" < <(echo P1 1 1 && yes '# and so on')
    paint ..X '***' | refused "the picture has no entrance: paint one in pure yellow (255,255,0), or give --entrance"
    contains "$(paint ..E '***' | lemconv 2>&1)" "the picture has no exit"
}

@test "options set the counts, and a level that they would spoil is refused" {
    cave >cave.ppm
    same "$(lemconv cave.ppm --lemmings 7 --skills "all=1, builder=3,miner=0" --interval 0 --fuse 79 --title 'a "b"' \
        --time-limit 50 --edges void | jq -c '.map |= .edges')" \
        '{"title":"a \"b\"","lemmings":7,"target_saved":4,"time_limit_frames":50,"spawn_interval_frames":0,"bomber_fuse_frames":79,"skills":{"climber":1,"floater":1,"bomber":1,"blocker":1,"builder":3,"basher":1,"digger":1},"map":"void"}'
    same "$(lemconv cave.ppm --skills none --target 30 | jq -c '[.lemmings, .skills]')" '[30,{}]'
    same "$(lemconv --trap-busy 5 "$LEVELS/the-valley.json" | lists traps)" 190,286,4,5,5
    for bad in '--lemmings 3 --target 4' '--skills builder' '--skills jumper=1' '--skills miner=1,' '--air red' \
        '--entrance 12,0' '-o out.gif' '--to json -o out.png' '-o cave.ppm' '--to png cave.ppm'; do
        # shellcheck disable=SC2086
        run -2 lemconv $bad cave.ppm
    done
    run -2 lemconv --lemmings 1 --target 1 "$LEVELS/demo.json"
    contains "$output" "an assignment for lemming 1"
}

@test "every level plays the same as rows, and comes back from a picture as it was" {
    for level in "$LEVELS"/*.json; do
        lemconv "$level" >rows.json
        lemsim --every 400 rows.json | cmp - <(lemsim --every 400 "$level")
        lemconv "$level" -o level.png
        lemconv level.png | cmp - rows.json
        pngtopam -alphapam level.png | lemconv --template "$level" | cmp - rows.json
    done
    unit lem_picture
}

@test "an edited picture keeps the counts and the zones that were left alone" {
    lemconv "$LEVELS/the-valley.json" -o valley.png
    pngtopam -mix -background white valley.png >flat.ppm
    paint XX XX | pnmpaste - 300 288 flat.ppm | pnmpaste <(paint T) 10 199 >edited.ppm
    echo "lemlevel $(lemconv "$LEVELS/the-valley.json" | jq -c 'del(.map.rows)')" >text
    for kind in -text -ztxt; do
        pnmtopng $kind text edited.ppm | lemconv >level.json
        same "$(lists exits traps fire <level.json)" '237,285,6,6 300,288,2,3 | 10,199,1,2,90 190,286,4,5,90 | 284,288,8,3'
        same "$(jq -c 'del(.map.exits, .map.traps)' level.json)" \
            "$(lemconv "$LEVELS/the-valley.json" | jq -c 'del(.map.exits, .map.traps)')"
    done
}

@test "only a level in JSON may be replaced by its own result" {
    cp "$LEVELS/demo.json" level.json
    lemconv level.json -o level.json
    lemconv level.json -o level.png
    cp level.png painting
    for job in 'level.png -o level.png' 'painting -o painting' '<painting -o painting' \
        '--to png level.json -o level.json'; do
        run -2 sh -c "lemconv $job"
        contains "$output" "this input is also the output"
    done
    cmp level.png painting
}

# Lix's tiles, at twice our scale. Pink is transparent.
make_tiles() {
    mkdir -p images/set
    tile() { paint "${@:2}" | pamenlarge 2 | pnmtopng >"images/set/$1.png"; }
    tile ell '*p' '*p' '**'
    tile plate.S '***'
    ppmmake red 8 30 | pnmtopng | tee images/set/{door.H,home.G,pond.W,flame.F,fan.T}.png >/dev/null
    printf '#TRIGGER_AREA_POSITION_ABSOLUTE_Y 0\r\n' >images/set/door.H.txt
    echo '#FLING_SPEED_Y -9' >images/set/fan.T.txt
    paint kkkkkkkkkkkkkkkk 'k****k****k****k' 'k****k****k****k' kkkkkkkkkkkkkkkk | pnmtopng >images/set/jaws.T.png
}

# Converts a level of WIDTH x HEIGHT of our pixels, with these lines: lix WIDTH HEIGHT LINE...
lix() {
    printf '%s\n' "#SIZE_X $((2 * $1))" "#SIZE_Y $((2 * $2))" ':set/door.H: 0 -2' "${@:3}" >level.txt
    lemconv -I nowhere -I images ${drop:+"$drop"} level.txt
}

@test "Lix's tiles are turned, flipped, erased and grouped" {
    make_tiles
    shape() { lix 3 3 "$@" | lists rows; }
    same "$(shape ':set/ell: 0 0')" '1*2. 1*2. 2*1.'
    same "$(shape ':set/ell: 0 0 r')" '3* 1*2. 3.'
    same "$(shape ':set/ell: 0 0 rr')" '2*1. 1.1*1. 1.1*1.'
    same "$(shape ':set/ell: 0 0 rrr')" '2.1* 3* 3.'
    same "$(shape ':set/ell: 0 0 f')" '2*1. 1*2. 1*2.'
    same "$(shape ':set/ell: 0 0 fr')" '3* 2.1* 3.'
    same "$(shape ':set/plate.S: 0 1' ':set/ell: 0 0')" '1*2# 1*2# 2*1.'
    same "$(shape ':set/plate.S: 0 0' ':set/ell: 0 0 n')" '3# 1*2. 2*1.'
    same "$(shape ':set/plate.S: 0 4' ':set/ell: 0 0 d')" '3. 3. 2.1#'
    # A group is cut down to what is visible, and its erasers act only inside it.
    # shellcheck disable=SC2016
    same "$(shape '$BEGIN_TILE_GROUP g' ':set/ell: 50 50' ':set/plate.S: 50 50 d' '$END_TILE_GROUP' \
        ':set/plate.S: 0 0' ':Group-g: 2 0')" '1#1*1# 1.2* 3.'
}

# shellcheck disable=SC2016
@test "Lix's counts, names, hatches, goals and hazards are kept" {
    make_tiles
    lix 60 40 '$AUTHOR  Zoë ' '$ENGLISH The "way"' '$GERMAN Weg' '#INITIAL 9' '#REQUIRED 12' '#RATE 51' \
        '#EXPLODER 4' '#EXPLODER2 2' '#DIGGER -1' '#JUMPER 0' '#NOTHING 0' ':set/door.H: 20 10 r' \
        ':set/home.G: 41 20' ':set/pond.W: 68 20' ':set/pond.W: 60 20' ':set/flame.F: 80 0' ':set/jaws.T: 100 10' >level.json
    same "$(jq -c '.map |= .edges' level.json)" \
        '{"title":"The \"way\"","author":"Zoë","lemmings":9,"target_saved":9,"time_limit_frames":10800,"spawn_interval_frames":28,"skills":{"bomber":2,"digger":999},"map":"void"}'
    same "$(lists entrances exits water fire traps <level.json)" \
        '2,0,right 11,6,left | 20,22,6,6 | 30,21,8,5 | 40,1,4,21 | 50,5,2,3,3'
    sed 's/$/\r/' level.txt | iconv -f UTF-8 -t LATIN1 | lemconv -I images | cmp - level.json
}

@test "a hatch in a floor is lifted, by 3 pixels at most" {
    make_tiles
    same "$(lix 9 9 ':set/ell: 8 4' ':set/door.H: 4 4' ':set/ell: 12 0' ':set/ell: 12 6' ':set/door.H: 8 8' |
        lists entrances)" '2,0,right 4,2,right 6,2,right'
}

@test "what we cannot play is refused by name, or dropped with a warning" {
    make_tiles
    lines_of=('#JUMPER 3' '#CUBER -1' '#TORUS_X 1' '#INTENDED_NUMBER_OF_PLAYERS 2' ':set/fan.T: 0 0' ':set/plate.S: 6 2')
    names='other skills: jumper, cuber; a map that wraps horizontally (TORUS_X); several players; flingers'
    run -2 lix 4 2 "${lines_of[@]}"
    same "$output" "lemconv:level.txt:4: cannot play $names (--drop leaves that out)"
    drop=--drop run -0 --separate-stderr lix 4 2 "${lines_of[@]}"
    same "$stderr" "lemconv:level.txt:4: warning: dropped $names"
    same "$(lists rows traps <<<"$output")" '4. 2#1.1#'
}

# shellcheck disable=SC2016
@test "a mistake in a Lix level gets its line, and tiles come only from the folders" {
    make_tiles
    cp images/set/ell.png outside.png
    ln -s ../outside.png images/link.png
    refused() {
        run -2 lix 9 9 "$1"
        contains "$output" "lemconv:level.txt:$2"
    }
    refused ':../outside: 0 0' "4: the tile '../outside' leads out of the folders of -I"
    refused ":$PWD/outside: 0 0" "4: the tile '$PWD/outside' leads out"
    refused ':link: 0 0' "4: the tile 'link.png' is in no folder of -I"
    refused ':set/ell: 0 x' '4:13: expected a whole number'
    refused ':set/ell: 0 0 q' "4:15: a tile's flags are f, r, d and n, not 'q'"
    refused ':set/ell 0 0' "4:1: a tile's name must end with ':'"
    refused ':Group-1: 0 0' "4: the group 'Group-1' is not defined"
    refused '$BEGIN_TILE_GROUP 1' '4: this group never ends'
    refused '#SIZE_X 8193' '4:9: #SIZE_X must be from 2 to 8192'
    refused ':set/door.H: 99 0' '4: this hatch is off the map'
    pbmmake 1024 1024 | pnmtopng >images/slab.png
    refused "$(printf ':slab: 0 0\n%.0s' {0..1024})" ' drawing the tiles takes more than 1073741824 pixels'
}

@test "the levels in BOARDTOOLS_LEVELS are what their sources in BOARDTOOLS_LIX convert to" {
    [ -n "${BOARDTOOLS_LEVELS-}" ] && [ -n "${BOARDTOOLS_LIX-}" ] || skip "one of them is not set"
    for level in "$BOARDTOOLS_LEVELS"/*.json; do
        lemconv -I "$BOARDTOOLS_LIX/images" "$BOARDTOOLS_LIX/$(jq -r '.source | sub(".*, "; "")' "$level")" |
            jq -S . | cmp - <(jq -S 'del(.license, .source)' "$level")
    done
}
