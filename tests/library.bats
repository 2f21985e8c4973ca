# The archive and its headers are good guests in someone else's program.
load common

PREFIXED='^(bt|life|lem|ttt|show)_'

prepare() {
    need_plain_build
    need nm
    tr -cs 'A-Za-z0-9_' '\n' <"$ROOT/man/boardtools.3" | sort -u >documented
    nm -gP "$ROOT/lib/libboardtools.a" >symbols
}

undocumented() {
    sort -u | comm -23 - documented
}

# The text of the installed headers, without comments and without the system's headers.
declarations() {
    ${CC:-cc} -I"$ROOT/lib" -E -dD "$ROOT/lib/boardtools.h" |
        awk -v lib="\"$ROOT/lib/" '/^# [0-9]+ "/ { ours = index($0, lib); next } ours'
}

@test "every global symbol has a prefix or is in boardtools(3), and is defined once" {
    awk '$2 ~ /^[TDRBC]$/ { print $1 }' symbols | sort >names
    grep -qx cells_new names
    same "$(grep -vE "$PREFIXED" names | undocumented)" ""
    same "$(uniq -d names)" ""
}

@test "the archive neither prints, exits nor takes a signal" {
    awk '$2 == "U" { print $1 }' symbols >wanted
    grep -qx free wanted
    run -1 grep -xE 'exit|sigaction|stderr|stdout|perror|(__)?printf(_chk)?|puts|cli_.*' wanted
}

@test "the headers declare only the functions that boardtools(3) shows, and no macro" {
    declarations >text
    grep -oE '\w+\(' text | tr -d '(' | grep -vxE '__.*|format|sizeof' >functions
    grep -qx board_step functions
    same "$(undocumented <functions)" ""
    same "$(grep '^#define' text | grep -v '^#define BOARDTOOLS_.*H *$')" ""
}

@test "every type and constant in the headers has a prefix or is in boardtools(3)" {
    declarations | grep -v '^#' | grep -oE '\b(struct|enum) \w+|\b[A-Z][A-Z0-9]*_[A-Z0-9_]+' |
        sed 's/.* //' >names
    grep -qx READ_OK names
    same "$(grep -viE "$PREFIXED" names | undocumented)" ""
}
