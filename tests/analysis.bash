# Helpers for the tests of lifeinfo and lifeedit.
load common

# rle BODY [RULE]
rle() {
    printf 'x = 0, y = 0, rule = %s\n%s\n' "${2-B3/S23}" "$1"
}

# Prints some keys of the report on standard input: facts 'KEY, ...' [OPTION...]
facts() {
    lifeinfo --json "${@:2}" | jq -r "[$1] | map(tostring) | join(\" \")"
}

pattern() {
    cat "$ROOT/patterns/$1.lif"
}

# The census of standard input on one line, by name where there is one.
objects() {
    lifeinfo --census "$@" | awk -F'\t' '{ printf "%s%s %s", (NR > 1 ? ", " : ""), $1, ($3 ? $3 : $2) }'
}

# Adds one of the patterns to the board on standard input: with NAME X Y
with() {
    lifeconv --shift "$2,$3" "$ROOT/patterns/$1.lif" >"$1.$2.$3.lif"
    lifeconv --merge - "$1.$2.$3.lif"
}
