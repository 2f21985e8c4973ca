# The manual and the README tell the truth.
load common

# A page's literal displays, or a Markdown file's console blocks, as plain text.
displays() {
    case $1 in
    *.md) sed -n '/^...console$/,/^```$/p' "$1" | sed 's/^```.*/.Ed/' ;;
    *)
        sed -n '/^\.Bd -literal/,/^\.Ed/p' "$1" | sed -e '/^\.Bd/d' \
            -e "s/\\\\(aq/'/g" -e 's/\\(dq/"/g; s/\\(ha/^/g; s/\\(ti/~/g; s/\\-/-/g; s/\\&//g; s/\\e/\\/g'
        ;;
    esac
}

# Runs the command so far, if there is one, and compares what it prints.
finish_example() {
    [ -z "$command" ] ||
        same "$command"$'\n'"$(bash -c "$command" 2>&1 </dev/null)" "$command"$'\n'"$(printf %s "$expected")"
    command='' expected=''
}

# A line "$ command" goes on after a final | or \, and is followed by its output.
run_examples() {
    local line command='' expected=''
    while IFS= read -r line; do
        if [[ $command == *[\|\\] && -z $expected ]]; then
            command+=$'\n'$line
        elif [[ $line == '$ '* || $line == .Ed ]]; then
            finish_example
            [[ $line == .Ed ]] || command=${line#'$ '} examples=$((examples + 1))
        elif [ -n "$command" ]; then
            expected+=$line$'\n'
        fi
    done < <(displays "$1")
}

@test "the examples print what they show" {
    for page in "$ROOT"/man/*.[1-7] "$ROOT/README.md"; do
        mkdir "${page##*/}" && cd "${page##*/}"
        cp -R "$ROOT/patterns" .
        mkdir data && cp -R "$ROOT/data/levels" data
        examples=0
        run_examples "$page"
        [[ $page != *.1 || $examples -gt 0 ]] || same "$page" "a page with examples"
        cd ..
    done
}

@test "each option in --help is in the tool's page" {
    need mandoc
    for tool in $(tools); do
        mandoc -Tascii -Owidth=1000 "$ROOT/man/$tool.1" | sed $'s/.\b//g' >page
        "$tool" --help | grep -oE '^  (-.,|   ) --[a-z0-9-]+' | tr -s ', ' '\n' | grep . >options
        while read -r option; do
            grep -qE -e "(^|[^a-z-])$option([^a-z-]|$)" page || same "$tool(1)" "a page with $option"
        done <options
    done
}

@test "the pages that the manual refers to exist, and the tour names them all" {
    for page in "$ROOT"/man/*.[1-7]; do
        name=${page##*/}
        [ "$name" = boardtools.7 ] || grep -qF "Xr ${name%.*} ${name##*.}" "$ROOT/man/boardtools.7"
    done
    grep -ohE 'Xr (board|life|lem|ttt)[a-z0-9-]* [1-7]' "$ROOT"/man/*.[1-7] | sort -u |
        while read -r _ name section; do ls "$ROOT/man/$name.$section"; done
}

@test "the files that the guide to the source names exist" {
    grep -oE '\b(bin|lib|tests)/[a-z_/.-]*[a-z/]' "$ROOT/man/boardtools-internals.7" >paths
    grep -q universe.c paths
    (cd "$ROOT" && xargs ls -d) <paths
}
