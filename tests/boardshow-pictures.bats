#!/usr/bin/env bats
# boardshow's PNG, GIF and PPM, as Netpbm decodes them.
load common
load show

# Plays a GIF as a browser does, laying each patch over the picture so far. Netpbm decodes the
# patches, and the walk through the file's blocks finds where they go.
play_gif() {
    local index=0 left top
    while read -r left top; do
        index=$((index + 1))
        giftopnm -image=$index -alphaout=alpha.pbm "$1" | ppmtoppm >patch.ppm
        [ $index -gt 1 ] || cp patch.ppm before.ppm
        pamcomp -xoff="$left" -yoff="$top" -alpha=alpha.pbm patch.ppm before.ppm | pamtopnm | tee after.ppm
        mv after.ppm before.ppm
    done < <(gif_blocks "$1" | sed -n 's/^image //p')
}

gif_blocks() {
    od -An -v -tu1 "$1" | tr -s ' ' '\n' | awk '
        function word(i) { return byte[i] + 256 * byte[i + 1] }
        NF { byte[size++] = $1 }
        END {
            for (at = 13 + 3 * 2 ^ (byte[10] % 8 + 1); at < size && byte[at] != 59; at++) {
                if (byte[at] == 44) print "image", word(at + 1), word(at + 3)
                else if (byte[at + 1] == 249) print "delay", word(at + 4)
                for (at += byte[at] == 44 ? 11 : 2; byte[at]; at += byte[at] + 1) continue
            }
        }'
}

@test "PNG, GIF and PPM hold exactly the cells" {
    need pngtopam giftopnm
    lifegen --size 301x203 --seed 5 --torus >soup
    grep -v '^#' <(lifeconv --to cells soup 2>/dev/null) | grep -v '^!' | tr O '*' | sed 's/\.*$//' >expected
    local bare=(boardshow --no-caption --scale 1 soup --to)
    "${bare[@]}" ppm | stars | sed 's/\.*$//' | cmp - expected
    "${bare[@]}" png | pngtopam | stars | sed 's/\.*$//' | cmp - expected
    "${bare[@]}" gif | giftopnm | stars | sed 's/\.*$//' | cmp - expected
}

@test "the three formats agree on every world and theme, captions included" {
    need pngtopam giftopnm
    lemsim --every 300 "$DEMO" | awk '/^#Life/ { n++ } n == 2' >level
    echo '0x165A9 move=1' >game
    for job in "dark $GUN" 'light level' 'autumn game'; do
        local draw=(boardshow --no-legend --scale 7 --view '-20,-9,99x77' --theme "${job%% *}" "${job#* }" --to)
        "${draw[@]}" ppm >expected
        "${draw[@]}" png | pngtopam | cmp - expected
        "${draw[@]}" gif | giftopnm | cmp - expected
    done
}

@test "each picture of a GIF equals that of the PPM stream" {
    need giftopnm
    lifestep -n 5 --every 1 "$GUN" >life
    lemsim --every 200 "$DEMO" >level
    printf '0x0\n0x200\n0x200\n0x201\n' >game
    for stream in life level game; do
        boardshow --no-legend --ids --trails --scale 6 --view -20,-9,99x77 $stream -o film.gif
        boardshow --no-legend --ids --trails --scale 6 --view -20,-9,99x77 $stream -o film.ppm
        play_gif film.gif | cmp - film.ppm
    done
}

@test "runs are coded as a plain LZW coder would code them" {
    unit show lzw
}

@test "a GIF's one view covers the whole flight of a glider" {
    need giftopnm
    lifestep -n 400 --every 100 "$GLIDER" | boardshow --scale 1 -o flight.gif
    same "$(play_gif flight.gif | stars | tr -cd '*' | wc -c)" 25
}

@test "a GIF keeps the time of --fps, up to 50" {
    lifestep -n 2 --every 1 "$GLIDER" >run
    for job in '4 25 25 25' '30 3 4 3' '200 2 2 2'; do
        boardshow --fps "${job%% *}" -o run.gif run
        same "$(gif_blocks run.gif | sed -n 's/^delay //p' | xargs)" "${job#* }"
    done
}

@test "a PPM stream keeps one even size through a run, and does not crop an unrelated board" {
    need pamfile
    lifestep -n 300 --every 100 "$GUN" | boardshow --to ppm | pamfile -allimages >sizes
    same "$(cut -f 3 sizes | uniq -c | grep -c '4 PPM raw, [0-9]*[02468] by [0-9]*[02468] ')" 1
    lifeconv --shift 500,0 "$GUN" | boardshow --to ppm --scale 1 "$GLIDER" - >two.ppm
    same "$(stars <two.ppm | tr -cd '*' | wc -c)" 41
    echo 'x = 1, y = 1' $'\no!' | boardshow --to ppm --view 5,5,9x9 "$GLIDER" - | pamfile -allimages >sizes
    same "$(cut -f 3 sizes | uniq | wc -l)" 1
}

@test "a PPM stream keeps a pattern in sight that travels or grows" {
    need ppmhist pamsplit
    lifestep -n 4000 --every 1000 "$GLIDER" | boardshow --to ppm --scale 1 >flight.ppm
    same "$(stars <flight.ppm | tr -cd '*' | wc -c)" 25
    lifestep -n 900 --every 900 "$GUN" | boardshow --to ppm --no-caption --no-grid | pamsplit - gun%d
    same "$(pixels '111 232 196' <gun1)" "$(lifestep -n 900 -p "$GUN" | cut -f 2)"
}

@test "a PNG of several boards is a contact sheet of them all" {
    need pngtopam
    lifestep -n 6 --every 1 "$GLIDER" | boardshow --scale 2 -o sheet.png
    same "$(pngtopam sheet.png | pixels '111 232 196')" $((7 * 5 * 2 * 2))
}

@test "only live cells have the live colour, and autumn's is yellow on red" {
    need ppmhist
    for job in 'dark 111 232 196' 'light 27 75 122' 'autumn 255 228 51'; do
        boardshow --theme "${job%% *}" --scale 5 --to ppm "$GUN" >gun.ppm
        same "$(pixels "${job#* }" <gun.ppm)" $((36 * 5 * 5))
    done
    [ "$(pixels '184 35 26' <gun.ppm)" -gt 10000 ]
}

@test "large cells have grid lines, unless they are turned off" {
    need ppmhist
    same "$(boardshow --scale 6 --to ppm "$GLIDER" | pixels '111 232 196')" $((5 * 5 * 5))
    same "$(boardshow --scale 6 --no-grid --to ppm "$GLIDER" | pixels '111 232 196')" $((5 * 6 * 6))
}

@test "jobs, directions and zones all look different" {
    local marks=() state zone mark
    for state in walk fall float climb build bash mine dig; do
        marks+=("lemming 0 9,11 "{left,right}" $state 0")
    done
    for zone in steel sand exit water fire trap busy_trap reached opened unreached; do
        marks+=("$zone 20,8,15x4")
    done
    for mark in "${marks[@]}" "lemming 0 9,11 left "{block,bomb,splat,exit}" 0"; do
        frame "$mark" | boardshow --to ppm --no-caption --scale 1 | cksum
    done >sums
    same "$(sort -u sums | wc -l)" 30
}

@test "a game shows its winning line and its last move" {
    need ppmhist
    local line='255 226 122' tile='35 46 64'
    [ "$(boardshow --to ppm <<<'xxx/oo./...' | pixels "$line")" -gt 1000 ]
    [ "$(boardshow --to ppm <<<'xx./oo./..x' | pixels "$line")" -eq 0 ]
    [ "$(boardshow --to ppm <<<'x../.../... move=1' | pixels "$tile")" -gt 1000 ]
    [ "$(boardshow --to ppm <<<'x../.../...' | pixels "$tile")" -eq 0 ]
}

@test "a picture of nothing, or of two worlds, is refused" {
    echo 0x0 >game
    run -2 boardshow -o none.png </dev/null
    run -2 boardshow -o both.gif "$GLIDER" game
    contains "$output" 'cannot hold both Life boards and tic-tac-toe boards'
    same "$(ls)" $'both.gif.partial\ngame'
}

@test "the spool goes to TMPDIR, and nothing is left there" {
    mkdir spool
    TMPDIR=spool boardshow -o glider.gif "$GLIDER"
    same "$(ls -A spool)" ''
    TMPDIR=missing run -2 boardshow -o glider.gif "$GLIDER"
    contains "$output" 'missing: cannot make a temporary file'
}

@test "a frame of regions has a legend, with each kind of floor in its own colour and dashes" {
    need ppmhist
    frame 'reached 0,10,5x1' | boardshow --scale 20 -o regions.ppm
    same "$(pixels '255 213 74' <regions.ppm) $(pixels '240 80 106' <regions.ppm)" '88 56'
}
