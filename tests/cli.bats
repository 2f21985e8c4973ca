# What every tool does.
load common

GLIDER=$ROOT/patterns/glider.lif

@test "every tool has --help with examples, and --version" {
    for tool in $(tools); do
        run -0 --separate-stderr "$tool" --help
        contains "$output" "usage: $tool "
        contains "${output#*Examples:}" "$tool"
        same "$stderr" ""
        [[ $("$tool" --version) =~ ^$tool\ \(boardtools\)\ [0-9]+\.[0-9]+\.[0-9]+$ ]]
    done
}

@test "every tool refuses an unknown option, on standard error" {
    for tool in $(tools); do
        run -2 --separate-stderr "$tool" --frobnicate
        same "$stderr" "$tool: unknown option '--frobnicate'"$'\n'"Try '$tool --help'."
        same "$output" ""
    done
}

@test "counts may be written in three ways, and in no other" {
    for count in 1000000 1e6 10^6; do
        same "$(lifestep -p -n $count "$GLIDER")" $'1000000\t5'
    done
    for count in "" -1 1.5 1e 1e30 2^64 5x " 5" 0x10 18446744073709551616; do
        run -2 lifestep -p -n "$count" "$GLIDER"
        contains "$output" "lifestep: --generations: "
    done
}

@test "- is standard input, and -- ends the options" {
    cp "$GLIDER" ./-p
    same "$(lifestep -p - -- -p <<<'3o!')" $'1\t3\n1\t5'
}

@test "gzip is told by its bytes, and written by its extension" {
    lifeconv "$GLIDER" -o glider.lif.gz
    same "$(gzip -dc glider.lif.gz)" "$(lifeconv "$GLIDER")"
    same "$(cat glider.lif.gz glider.lif.gz | lifestep -p)" $'1\t5\n1\t5'
    same "$( (cat glider.lif.gz; printf '\r\n') | lifestep -p)" $'1\t5'
    head -c -9 glider.lif.gz >cut.gz
    run -2 lifestep -p cut.gz
}

@test "one bad file among many is reported, and the rest still run" {
    mkdir folder
    run -2 --separate-stderr lifestep -p missing "$GLIDER" folder "$GLIDER"
    same "$output" $'1\t5\n1\t5'
    contains "$stderr" "lifestep:missing: "
    contains "$stderr" "lifestep:folder: "
}

@test "a name with control characters stays text in a message" {
    run -2 lifestep $'\e[2Jname'
    [[ $output == *name* && $output != *$'\e'* ]]
}

@test "a board is passed on before the next has come" {
    mkfifo in out
    lifestep -p <in >out &
    exec 7>in 8<out
    lifegen --count 1 --density 1 --size 2 >&7
    read -rt 20 line <&8
    exec 7>&- 8<&-
    same "$line" $'1\t4'
}

@test "the fuzzers' cases replay" {
    for source in "$ROOT"/tests/fuzz/*.c; do
        name=$(basename "$source" .c)
        "$BUILD/tests/fuzz/$name" "$ROOT/tests/fuzz/cases/$name"/*
    done
}

@test "bash completes options and their choices" {
    # shellcheck source=../data/completions/boardtools.bash
    source "$ROOT/data/completions/boardtools.bash"
    completes() {
        COMPREPLY=()
        _boardtools "$@"
        echo "${COMPREPLY[*]}"
    }
    same "$(completes lifestep --e lifestep)" "--every --engine"
    same "$(completes lifestep "" --engine)" "auto tile hash"
    same "$(completes lifeconv m -t)" "mcl mc"
    same "$(completes lifestep gu -o)" ""
    for tool in $(tools); do
        same "$(completes "$tool" --vers "$tool")" --version
        complete -p "$tool"
    done
}

@test "zsh completes options and their choices" {
    need zsh tmux
    screen() { tmux -S socket "$@"; }
    screen -f /dev/null new-session -d -x 100 zsh -f
    screen send-keys "fpath+=('$ROOT/data/completions'); autoload compinit; compinit -uD" Enter \
        "lifestep --eng" Tab "ha" Tab
    for _ in {1..200}; do
        screen capture-pane -p >shown
        if grep -q 'engine=hash' shown; then break; fi
        sleep 0.05
    done
    screen kill-server
    contains "$(cat shown)" "lifestep --engine=hash"
    for tool in $(tools); do
        head -n 1 "$ROOT/data/completions/_boardtools" | grep -qw "$tool"
    done
}
