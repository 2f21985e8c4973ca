# Other people's files, where they are at hand. BOARDTOOLS_LIFE_CORPUS names a folder with an
# expected.tsv (file, population, width, height); BOARDTOOLS_GOLLY_PATTERNS names Golly's Patterns.
load formats

# Prints the population, width and height of each RLE board.
measure_rle() {
    awk '/^#/ { next }
        /^x/ { width = $3 + 0; height = $6 + 0; population = 0; next }
        { for (rest = $0; match(rest, /[0-9]*o/); rest = substr(rest, RSTART + RLENGTH))
              population += RLENGTH > 1 ? substr(rest, RSTART, RLENGTH - 1) : 1 }
        /!/ { print population "\t" width "\t" height }'
}

@test "every row of the corpus's table matches, and every other file is read" {
    [ -n "${BOARDTOOLS_LIFE_CORPUS-}" ] || skip "BOARDTOOLS_LIFE_CORPUS is not set"
    cd "$BOARDTOOLS_LIFE_CORPUS"
    sed 1d expected.tsv | cut -f 1 | tr '\n' '\0' | xargs -0 lifeconv -t rle | measure_rle |
        diff - <(sed 1d expected.tsv | cut -f 2-)
    find . -type f ! -name expected.tsv -exec lifeconv {} + >/dev/null
}

@test "each of Golly's patterns is read, and keeps its cells through macrocell" {
    local folder=${BOARDTOOLS_GOLLY_PATTERNS:-/usr/share/golly/Patterns}
    [ -d "$folder" ] || skip "Golly's patterns are not installed"
    export BOARDTOOLS_RULES=$folder/../Rules
    find "$folder" -type f ! -regex '.*\.\(zip\|lua\|py\|rle3\)' -exec lifeconv -t mc {} + >boards
    lifeconv -t mc boards | cmp - boards
}
