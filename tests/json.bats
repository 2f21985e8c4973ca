#!/usr/bin/env bats
# The JSON reader, through lemsim.
load common

LEVEL='"map_level":0,"lemmings":1,"target_saved":1,"time_limit_frames":500,"spawn_interval_frames":1'

# refused TEXT MESSAGE
refused() {
    run -2 --separate-stderr lemsim <<<"$1"
    same "$stderr" "lemsim:<stdin>:$2"
    same "$output" ""
}

@test "escapes and Unicode are decoded" {
    need jq
    title='"a\"\\\/\b\f\n\r\t \u00e9é\u20AC\ud83d\ude00"'
    same "$(lemsim <<<"{\"title\":$title,$LEVEL}" | jq .title)" "$(jq . <<<"$title")"
    lemsim <<<"{${LEVEL/map_level/\\u006dap_level}}"
}

@test "a BOM, CRLF, UTF-16, Latin-1 and gzip change nothing" {
    need iconv
    demo=$ROOT/data/levels/demo.json
    clean=$(lemsim "$demo")
    same "$({ printf '\357\273\277'; sed 's/$/\r/' "$demo"; } | lemsim)" "$clean"
    same "$(iconv -f UTF-8 -t UTF-16 "$demo" | lemsim)" "$clean"
    contains "$(LC_ALL=C sed $'s/"title": "/&Caf\351 /' "$demo" | lemsolve --nodes 1)" '"title": "Café '
    same "$(gzip <"$demo" | lemsim)" "$clean"
}

@test "documents follow one another, with or without space" {
    same "$(printf '{%s}{%s}\n\n {%s}' "$LEVEL" "$LEVEL" "$LEVEL" | lemsim | grep -c '"saved":1')" 3
}

@test "a whole number may have a point or an exponent" {
    for count in 30 30.0 3e1 0.3E+2 300e-1; do
        contains "$(lemsim <<<"{${LEVEL/\"lemmings\":1/\"lemmings\":$count}}")" '"saved":30,'
    done
    refused '{"lemmings":1.5}' '1:13: "lemmings" must be a whole number, not 1.5'
    refused '{"lemmings":1e999}' '1:13: "lemmings" must be at most 100000, not 1e999'
}

@test "what is not JSON is refused with its place" {
    refused '{"a":1,}' "1:8: JSON allows no comma before '}'"
    refused $'[1,\n 2 3]' "2:4: expected ',' or ']', not '3'"
    refused '{"a" 1}' "1:6: expected ':', not '1'"
    refused "{'a':1}" "1:2: expected a key in quotes, not ''' (JSON has only double quotes)"
    refused '// note' "1:1: expected a value, not '/' (JSON has no comments)"
    refused $'{"a":\n [1' "2:2: the input ends before this '[' is closed"
    refused '[True]' "1:2: 'True' is not a JSON value"
    for number in 01 1. .5 +1 1e - 0x10; do
        refused "[$number]" "1:2: '$number' is not a JSON number"
    done
    refused $'{"a":1,\n "\\u0061":2}' '2:2: duplicate key "a" (first on line 1)'
}

@test "a bad string is refused with its place" {
    refused '"abc' "1:1: this string is not closed on its line"
    refused '"a\x"' "1:3: unknown escape: a backslash, then 'x'"
    refused '"\u12"' '1:2: \u needs four hexadecimal digits'
    refused '"\ud83d!"' '1:2: \ud83d is half of a surrogate pair'
    refused '"\ude00"' '1:2: \ude00 is half of a surrogate pair'
    refused $'"\t"' "1:2: byte 0x09 must be escaped in a string"
}

@test "what a word processor puts in is named" {
    refused $'{\342\200\234a' "1:2: expected a key in quotes, not U+201C (JSON has only straight quotes)"
    refused $'[\302\2401]' "1:2: expected a value, not U+00A0 (a no-break space)"
}

@test "a message quotes whole characters, and a NUL does not cut a string short" {
    long=x$(printf 'é%.0s' {1..60})
    refused "{\"$long\":1,"$'\n'"\"$long\":2}" "2:1: duplicate key \"x$(printf 'é%.0s' {1..19})\" (first on line 1)"
    run -1 lemsim --verify <<<"{\"title\":\"$long\",${LEVEL/500/5}}"
    contains "$output" "éé fails"
    refused '{"lemmings\u0000":1}' '1:2: unknown key "lemmings?"; did you mean "lemmings"?'
    refused '{"title":"a\u0000b",'"$LEVEL}" '1:10: "title" must not hold \u0000'
}

@test "nesting is limited to 64" {
    printf -v blanks '%64s' ''
    refused "${blanks// /[}${blanks// /]}" "1:1: a level must be an object, not a list"
    refused "$(head -c 1000000 /dev/zero | tr '\0' '[')" "1:65: nested more than 64 deep"
}

@test "an endless document is refused within 1 GB" {
    need_plain_build
    run -2 bash -c 'ulimit -v 1000000; { echo [; yes 0,0,0,0,0,0,0,0,; } | lemsim'
    contains "$output" "more than 4194304 values in one document"
}
