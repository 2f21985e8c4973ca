load common

# Prints what a jq filter makes of a game's counts: counts GAME FILTER
counts() {
    tttgen --json "$1" | jq -c "$2"
}

# Changes one byte of a file: poke FILE OFFSET
poke() {
    printf '\245' | dd of="$1" bs=1 seek="$2" conv=notrunc 2>/dev/null
}

@test "every board of 3x3k3 and 4x3k3 agrees with negamax, in all four variants" {
    for game in {3x3k3,4x3k3}{,-misere}{,-gravity}; do
        tttgen "$game" -o table
        boards=$(unit ttt_values table every)
        [ "$game" != 3x3k3 ] || same "$boards" $((2 * 5478))
        [ "$game" != 4x3k3 ] || same "$boards" $((2 * 111973))
    done
}

@test "so does every board of games with odd shapes" {
    for game in 1x1k1 2x2k2 3x2k1-misere 8x1k3 1x7k2 1x7k2-gravity 1x1k1-gravity 2x5k3-gravity 5x2k4 3x3k2-misere; do
        tttgen "$game" -o table
        [ "$(unit ttt_values table every)" -ge 4 ]
    done
}

@test "a single column under gravity has a table, however tall" {
    tttgen 1x32k2-gravity -o table
    tttgen --verify table --samples all
    same "$(tttplay --self -t table <<<0x0 | grep -c value=draw)" 33
    contains "$(tttgen --json 1x32k4-misere-gravity)" '"positions":33,'
}

@test "samples of 4x4 agree with negamax" {
    for game in 4x4k4 4x4k3-misere 4x4k4-gravity; do
        tttgen "$game" -o table
        same "$(unit ttt_values table negamax 1000 6)" 1000
    done
}

@test "samples of larger games agree with alpha-beta" {
    for game in 5x4k4 6x4k4-gravity 3x7k3-misere-gravity; do
        tttgen "$game" -o table
        same "$(unit ttt_values table alpha-beta 200 11)" 200
    done
}

@test "the counts for 3x3k3 are the published ones" {
    need jq
    same "$(counts 3x3k3 '[.value, .positions, .distinct.positions, .finished, .x_won]')" \
        '["draw",5478,765,958,626]'
    same "$(counts 3x3k3 '[.games, .games_x_won, .games_o_won, .games_drawn]')" \
        '[255168,131184,77904,46080]'
    same "$(counts 3x3k3 '[.plies[].distinct.positions]')" '[1,3,12,38,108,174,204,153,57,15]'
}

@test "the counts for larger games are the published ones" {
    need jq
    same "$(counts 4x4k4 '[.value, .positions, .distinct.positions, .games]')" \
        '["draw",9722011,1217977,15038733958272]'
    same "$(counts 5x4k4-gravity '[.value, .positions]')" '["draw",3945711]'
    same "$(counts 6x4k4-gravity '[.value, .positions, .games]')" '["loss",94910577,null]'
}

@test "--stats shows the same counts for people" {
    run -0 tttgen --stats
    contains "$(tr -s ' ' <<<"$output")" $'games 255168\n'
    contains "$(tr -s ' ' <<<"$output")" $'positions 5478 765\nwins 2836 390\ndraws 1068 151\n'
    same "$(tr -s ' ' <<<"${lines[-1]}")" '9 78 15 0 16 62 78'
}

@test "a table is the same bytes for any threads and processor, in a file or a pipe" {
    for game in 4x4k4 6x3k4-misere 5x4k4-gravity; do
        tttgen -j 1 "$game" -o table
        tttgen -j 5 "$game" | cmp table
        BOARDTOOLS_CPU=generic tttgen -j 2 "$game" | cmp table
        same "$(BOARDTOOLS_CPU=generic tttgen --verify table --samples 1000)" \
            "$(tttgen --verify table --samples 1000)"
    done
    same "$(BOARDTOOLS_CPU=generic tttgen -j 1 -s 4x5k4-gravity)" "$(tttgen -j 3 -s 4x5k4-gravity)"
}

@test "tables are small" {
    [ "$(tttgen 4x4k4 | wc -c)" -lt 64000 ]
    [ "$(tttgen 5x4k4-gravity | wc -c)" -lt 500000 ]
}

@test "tables of format version 1 keep opening" {
    for table in "$ROOT"/tests/fuzz/cases/ttt_table/*.ttt; do
        tttgen --verify "$table" --samples all "$(basename "$table" .ttt)"
        same "$(unit ttt_values "$table" negamax 500 0)" 500
    done
}

@test "--verify tries the values asked for" {
    tttgen 4x4k4 -o table
    run -0 tttgen --verify table --samples all
    [[ $output =~ ^ok\ game=4x4k4\ blocks=[0-9]+\ values=([0-9]+)\ checked=([0-9]+)$ ]]
    same "${BASH_REMATCH[2]}" "${BASH_REMATCH[1]}"
    run -0 tttgen --verify table --samples 0
    contains "$output" ' checked=0'
}

@test "no damage gives a wrong value, and wrong values do not pass" {
    same "$(unit ttt_damage)" \
        'the table is damaged: it calls 0x0 a win, but the best move from there a draw'
}

@test "--verify answers no for a damaged table, and trouble for anything else" {
    tttgen -o good
    head -c 1000 good >short
    cp good block && poke block 30
    cp good header && poke header 12
    tr -d '\r' <good >text
    run -1 tttgen --verify short
    same "$output" 'tttgen:short: the table is cut short, or its end is damaged'
    run -1 tttgen --verify block
    same "$output" 'tttgen:block: the table is damaged: block 0 fails its checksum'
    run -1 tttgen --verify header
    contains "$output" 'its header fails its checksum'
    run -1 tttgen --verify text
    contains "$output" 'copied as text'
    run -1 tttgen --verify good 4x4k4
    same "$output" 'tttgen:good: the table is for 3x3k3, not 4x4k4'
    run -2 tttgen --verify missing
    contains "$output" 'tttgen:missing: cannot open'
    run -2 tttgen --verify - <<<0x0
    same "$output" 'tttgen:<stdin>: this is not a table from tttgen'
}

@test "a table of a later format version says so" {
    printf '\211TTT\r\n\032\n\2\0\0\0\3\3\3\0\0\0\0\0' >table
    gzip <table | tail -c 8 | head -c 4 >checksum
    cat checksum >>table
    run -2 tttgen --verify table
    contains "$output" 'format version 2, and this release reads version 1'
}

@test "a table may be piped or gzipped, up to a limit" {
    tttgen 4x4k4 -o table.gz
    tttgen 4x4k4 | tttgen --verify - --samples 100
    tttgen --verify table.gz --samples 100
    need_plain_build
    run -2 bash -c 'ulimit -v 1000000; { tttgen; cat /dev/zero; } | tttgen --verify -'
    contains "$output" 'a table of more than 256 MiB must be a plain file'
}

@test "a game that cannot fit is refused, with the amount that it needs" {
    run -2 tttgen 8x4k4 -o table
    [[ $output =~ ^tttgen:\ 8x4k4\ needs\ [0-9.]+\ TiB\ of\ memory ]]
    run -2 tttgen --stats 5x4k4 --memory 1M
    [[ $output =~ needs\ [0-9.]+\ MiB\ of\ memory,\ and\ the\ limit\ is\ 1(.0)?\ MiB ]]
    need_plain_build
    run -2 bash -c 'ulimit -v 1000000; tttgen 5x5k4 -o table'
    contains "$output" '5x5k4 needs 1.'
    same "$(ls -A)" ''
}

@test "too little memory is a clean error, wherever it runs out" {
    need_plain_build
    tttgen 6x3k4 -o whole
    for kibibytes in $(seq 5000 500 16000); do
        run bash -c "ulimit -v $kibibytes; tttgen -j 1 --memory 1G 6x3k4 -o table"
        if [ "$status" = 0 ]; then
            cmp table whole && rm table
        elif [ "$status" != 127 ]; then
            same "$status $(ls -A)" '2 whole'
            contains "$output" 'out of memory'
        fi
    done
    same "$status" 0
}

@test "bad games and options are usage errors" {
    run -2 tttgen 3x3
    contains "$output" "'3x3' is not a game"
    run -2 tttgen 6x6k4
    contains "$output" 'at most 32 cells'
    run -2 tttgen 3x3k4
    contains "$output" 'no line of 4 fits'
    run -2 tttgen 3x3k3 3x3.ttt
    contains "$output" 'with -o'
    run -2 tttgen --samples 5
    run -2 tttgen --stats --verify table
}

@test "a full disk or an interrupt leaves the older table" {
    echo older >table
    run -2 bash -c 'ulimit -f 20; trap "" XFSZ; tttgen 4x4k4-misere -o table'
    contains "$output" 'cannot write'
    run -124 timeout -s INT 0.3 tttgen -j 1 7x4k4-gravity -o table
    same "$(ls -A) $(cat table)" 'table older'
}

@test "a terminal gets progress with the time left, but no table" {
    need script
    need_plain_build
    run script -qec tttgen /dev/null
    contains "$output" 'a table is not for a terminal'
    TERM=xterm run script -qc 'timeout 2 tttgen -j 1 6x4k4 -o table' /dev/null
    [[ $output =~ [0-9]:[0-9][0-9]\ left\ +solving\ boards\ of\ [0-9]+\ stones ]]
}

@test "known positions have their values and plies" {
    [ -d "${BOARDTOOLS_MNK-}" ] || skip "BOARDTOOLS_MNK names no folder of GAME.txt files"
    for file in "$BOARDTOOLS_MNK"/*.txt; do # lines of BOARD VALUE PLIES
        tttgen "$(basename "$file" .txt)" -o table
        cut -d ' ' -f 1 "$file" | tttplay -a -t table |
            sed -E 's/ game.*value=/ /; s/plies=([0-9]+).*/\1/' | cmp "$file"
    done
}
