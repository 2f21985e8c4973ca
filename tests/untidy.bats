# Files as people really save them, and files that are no patterns.
# shellcheck disable=SC2016 # '$' ends a row of runs.
load formats

setup_file() {
    cd "$BATS_FILE_TMPDIR" || return
    for format in 105 106 xlife rle mcl cells mc; do
        lifeconv "$ROOT/patterns/replicator.lif" --shift 70,3 -t $format -o clean.$format 2>/dev/null
    done
    echo xq4_153 >clean.apg
    printf '! "a" (cells 3 length 2 width 5 generation 4)\n1k2h@!\n3.2O\nO\n' >clean.dblife
    printf '#I :a 3 4 1\n#B a\n#P 1 1\n.*\n\n**\n#E\n' >clean.picture
    printf '#R 2 -1\n0 0\n3 1\n' >clean.pairs
    printf '#CXRLE Note=a Pos=4,-2 Gen=9\nx = 2, y = 1\n2o!\n' >clean.extended
    printf 'b2o$2o$\nbo\n' >clean.runs
    lifeconv clean.* >expected
}

# The filter's version of a file in each format gives the same board: harmless COMMAND...
harmless() {
    local file
    for file in "$BATS_FILE_TMPDIR"/clean.*; do
        "$@" <"$file" >"untidy.${file##*.}"
    done
    lifeconv untidy.* 2>&1 | diff "$BATS_FILE_TMPDIR/expected" -
}

between() {
    printf %b "$1$(cat)$2"
}

notepad() {
    between '\xEF\xBB\xBF' '\n' | sed $'s/$/\r/' | iconv -f UTF-8 -t "$1"
}

@test "gzip" {
    harmless gzip
}

@test "a byte order mark, and UTF-16 in either order" {
    harmless between '\xEF\xBB\xBF' '\n'
    need iconv
    harmless notepad UTF-16LE
    harmless notepad UTF-16BE
}

@test "CRLF, a bare CR, Ctrl-Z and no final line end" {
    harmless sed $'s/$/\r/'
    harmless tr '\n' '\r'
    harmless between '' '\r\n\x1A'
    harmless between '' '\x1A'
    harmless between '' '\x1A \x1A\xA0\n'
    harmless between '' ''
}

@test "indents, trailing blanks, tabs, and blank lines around the file" {
    harmless sed 's/^/    /'
    harmless sed $'s/^/\xC2\xA0\t/'
    harmless sed $'s/$/ \t /'
    harmless sed -E $'/^(#[DCNO] |!)/!s/ /\t/g'
    harmless sed -E $'/^(#[DCNO] |!)/!s/ /\xC2\xA0/g'
    for blank in $'\t' $'\xC2\xA0' '  '; do
        harmless sed -E "/^! \"/s/ /$blank/g; s/(Name|Author): /\\1:$blank/"
    done
    harmless between '\n \n' '\n\n\n'
}

@test "letter case in headers and rules" {
    harmless sed 's/#Life/#LIFE/; s/#MCell/#mcell/; s/#RULE/#Rule/; s/#GAME Life/#game LIFE/;
        s/M2/m2/; s/#CXRLE Pos/#cxrle pos/; s/^x = 5, y = 5, rule/X = 5, Y = 5, RULE/; /[=R] B36/s/B36.S23/b36s23/'
}

@test "Latin-1 comments become UTF-8" {
    converts '#C Bj\xF6rn \xC3\xA9\n3o!' '#Life 1.05\n#D Bj\xC3\xB6rn \xC3\xA9\n#N\n#P 0 0\n***'
    for ((width = 1; width <= 32; width++)); do # Lines are scanned 16 bytes at a time.
        printf '#C %0*d\xF6\no!' $width 0 | lifeconv >board
        contains "$(<board)" $'0\xC3\xB6\n'
    done
}

@test "bytes that only resemble UTF-8 are Latin-1" {
    need iconv
    # Past U+10FFFF in four, five and six bytes; a surrogate; overlong; cut short.
    for bytes in '\xF4\xB0\xB6\xB6' '\xF9\xB6\xB6\xB6\xB6' '\xFC\xB6\xB6\xB6\xB6\xB6' \
        '\xED\xB6\xB6' '\xC0\xB6' '\xE2\xB6'; do
        printf '#C %b\no!\n' "$bytes" >latin
        same "$(lifeconv latin)" "$(iconv -f LATIN1 -t UTF-8 latin | lifeconv)"
    done
}

@test "a no-break space is a blank in Latin-1 too, and the end of another character is not" {
    harmless env LC_ALL=C sed $'s/^/\xA0/; s/$/\xA0 \xC2\xA0/'
    reads '*\xC2\xA0*\xA0*\n\xC2\xA0*\n' '0,1 2,1 4,1 1,2' --from xlife
    same "$(printf '!Gen=5\xA0\nO\n' | lifestep -n 0 -p)" $'5\t1'
    converts '#C voil\xC3\xA0\n#C \xE2\x80\xA0\xA0\no!' \
        '#Life 1.05\n#D voil\xC3\xA0\n#D \xE2\x80\xA0\n#N\n#P 0 0\n*'
}

@test "a picture that can be read two ways names --from" {
    refuses '.*\n\n*\n' '<stdin>:2:1: a blank line in a picture with no header: use --from cells'
    reads '.*\n\n*\n' '1,0 0,2' --from cells
    reads '.*\n\n*\n' '1,0 0,1' --from 105
    reads '.*\n*\n\n' '1,0 0,1'
    refuses ' *\n*\n' '<stdin>:2:1: the rows have unequal indents and no dots'
    refuses '#Life 1.05\n#P 0 0\n*\n  *\n' '<stdin>:4:1: the rows have unequal indents'
    reads ' *\n*\n' '1,1 0,2' --from xlife
    reads '.*\n  **\n' '1,0 0,1 1,1'
}

@test "a file read as the wrong format comes to an end" {
    refuses '[M2]\n' '<stdin>:1:1: this is a header of the mc format, not of RLE' --from rle
    for from in 105 106 xlife rle mcl cells mc apg dblife; do
        for file in "$BATS_FILE_TMPDIR"/clean.*; do
            [ "$(lifeconv --from $from "$file" 2>/dev/null | head -n 1000 | wc -l)" -lt 1000 ]
        done
    done
}

@test "prose, markup, code and binary data are errors" {
    refuses 'Hello, world\n' "<stdin>:1:1: unexpected 'H': this is no Life pattern in a known format"
    refuses '<!DOCTYPE html>\n<pre>3o!</pre>\n' 'no Life pattern'
    refuses '# Title\n\n* item\n' 'no Life pattern'
    refuses '{"rle": "3o!"}\n' 'no Life pattern'
    refuses '#!/bin/sh\n# nothing\n' 'these comments have no pattern after them'
    refuses 'bob\n' "unexpected 'b'"
    refuses '2 oranges\n' "unexpected 'r'"
    refuses '2026\n' "unexpected '2'"
    refuses '1,2,3\n' "unexpected ','"
    refuses '\x89PNG\r\n\x1A\n\0\0' 'binary data'
    refuses 'PK\3\4\0\0' 'binary data'
}

@test "a gzip file that is cut short is an error, and an empty file gets a warning" {
    lifegen --size 200 -o soup.rle.gz
    head -c 2000 soup.rle.gz >cut.gz
    run -2 --separate-stderr lifeconv cut.gz
    same "$output" ""
    touch empty
    run -0 lifeconv empty
    same "$output" "lifeconv:empty: warning: the file holds no board"
}
