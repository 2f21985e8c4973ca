# The rules of -o in boardtools(7): every tool against every way that a run can end.
# shellcheck disable=SC2034,SC2317 # for_each_tool calls `check`, with the columns in variables
load common

# A row for each tool: its name, a sample input (- if it reads none), and its arguments for a run
# that is done at once, one that answers no, and one that runs out of budget (- if it cannot).
jobs_table() {
    cat <<'TABLE'
boardshow|glider.lif|--to gif|-|-
lemcheck|level.json|--json --slack 0|-q level.json hopeless.json|-
lemconv|level.json||-|-
lemplay|level.json|--keys Xq|-|-
lemsim|level.json||--verify level.json hopeless.json|-
lemsolve|level.json|--nodes 200|--nodes 200 level.json hopeless.json|--nodes 1 level.json unsolved.json
lifeconv|glider.lif|--rotate 90|-|-
lifeedit|glider.lif|--split|-|-
lifegen|-|--count 2|-|-
lifeinfo|glider.lif|--census|-|-
lifesolve|glider.lif|--margin 1|--max-population 5 glider.lif gun.lif|--solver ./once glider.lif gun.lif
lifestep|glider.lif|-n 4|-|-
tttgen|-|3x3k3|--verify damaged.ttt|-
tttplay|game.hex|-a|-|-
TABLE
}

# The tools whose exit 1 or 3 still comes with an answer for every input.
always_answers() {
    [[ $1 == @(lemcheck|lemsim|lemsolve|tttplay) ]]
}

prepare() {
    need cadical jq
    cp "$ROOT"/patterns/{glider,gun}.lif .
    cp "$ROOT/data/levels/through-the-wall.json" level.json
    jq '.assignments = []' level.json >unsolved.json
    jq '.skills = {}' unsolved.json >hopeless.json
    echo 0x1 >game.hex
    tttgen 3x3k3 | head -c -20 >damaged.ttt
    echo '{?' >bad.txt
    # A SAT solver that answers one question, and gives up on the rest.
    printf '#!/bin/sh\nmkdir asked 2>&- && exec cadical "$@"\ncat >/dev/null; echo s UNKNOWN\n' >once
    chmod +x once
}

# Runs a function for each row, with the columns in variables and a fresh out/file.
for_each_tool() {
    while IFS='|' read -r -u 5 tool sample quick no budget; do
        echo "$tool $*"
        read -ra quick <<<"$quick"
        [ "$sample" = - ] && inputs=() || inputs=("$sample")
        rm -rf out asked && mkdir out && echo precious >out/file
        "$@"
    done 5< <(jobs_table)
}

is_replaced_by() {
    same "$(ls -A out)" file
    cmp "$1" out/file
}

is_untouched() {
    same "$(ls -A out) $(<out/file)" "file precious"
}

# The old file stands, the finished work is beside it, and the message says so.
has_partial() {
    same "$(cd out && echo .[!.]* *) $(<out/file)" ".[!.]* file file.partial precious"
    cmp "$1" out/file.partial
    contains "$(<errors)" "finished is in out/file.partial"
}

# exits STATUS COMMAND...
exits() {
    local status=0
    "${@:2}" 2>errors || status=$?
    same "$status $(<errors)" "$1 $(<errors)"
}

@test "there is a row for every tool" {
    same "$(jobs_table | cut -d'|' -f1)" "$(tools | sort)"
}

@test "exit 0 replaces the file" {
    check() {
        $tool "${quick[@]}" "${inputs[@]}" >expected
        $tool "${quick[@]}" "${inputs[@]}" -o out/file
        is_replaced_by expected
    }
    for_each_tool check
}

@test "exits 1 and 3 replace the file only if every input has its answer" {
    check() {
        [ "${!2}" != - ] || return 0
        read -ra job <<<"${!2}"
        exits "$1" "$tool" "${job[@]}" >expected
        rm -rf asked
        exits "$1" "$tool" "${job[@]}" -o out/file
        if always_answers "$tool"; then
            is_replaced_by expected
        elif [ -s expected ]; then
            has_partial expected
        else
            is_untouched
        fi
    }
    for_each_tool check 1 no
    for_each_tool check 3 budget
}

@test "exit 2 leaves the file, and saves the work before the trouble" {
    check() {
        exits 2 "$tool" "${quick[@]}" bad.txt -o out/file
        is_untouched
        [ "$sample" != - ] || return 0
        $tool "${quick[@]}" "$sample" >expected
        exits 2 "$tool" "${quick[@]}" "$sample" bad.txt -o out/file
        has_partial expected
    }
    for_each_tool check
}

# Starts the tool, and returns once it has finished some work and waits for, or does, more.
start_and_wait() {
    set -m # Without job control, a background command ignores SIGINT and SIGQUIT.
    case $tool in
    lifegen) lifegen --count 1e9 -o "$1" 2>errors 3>&- & ;;
    tttgen) tttgen -j 1 7x4k4-gravity -o "$1" 2>errors 3>&- & ;;
    *) $tool "${quick[@]}" "$sample" - -o "$1" <pipe 2>errors 3>&- & ;;
    esac
    set +m
    case $tool in
    lifegen) until [ -s "$(echo out/.*.tmp)" ]; do sleep 0.01; done ;;
    tttgen) until [ -e "$(echo out/.*.tmp)" ]; do sleep 0.01; done ;;
    *) exec 7>pipe && cat padding >&7 ;;
    esac
}

@test "a signal leaves the file, and saves the work before it" {
    check() {
        start_and_wait out/file
        kill -"$1" $!
        wait $! || same "$(kill -l $?)" "$1"
        exec 7>&-
        case $tool in
        tttgen) is_untouched && return ;;
        lifegen) lifegen --count "$(grep -c '^#Life' out/file.partial)" >expected ;;
        *) $tool "${quick[@]}" "$sample" >expected ;;
        esac
        has_partial expected
    }
    ulimit -c 0
    mkfifo pipe
    head -c 300000 /dev/zero | tr '\0' '\n' >padding # more than a pipe and a buffer hold
    for signal in HUP INT QUIT TERM XCPU; do for_each_tool check $signal; done
}

@test "a compressed partial file is whole gzip" {
    mkdir out
    tool=lifegen start_and_wait out/soups.gz
    kill $!
    wait $! || true
    gzip -dc <out/soups.gz.partial >soups
    lifegen --count "$(grep -c '^#Life' soups)" | cmp - soups
}

@test "a full disk leaves the file, and saves the records that fitted" {
    check() {
        run -2 sh -c '(ulimit -f 0; exec "$@") 2>&1' sh "$tool" "${quick[@]}" "${inputs[@]}" -o out/file
        contains "$output" "cannot write"
        is_untouched
    }
    for_each_tool check
    exits 2 bash -c 'ulimit -f 200; exec lifegen --count 1e9 -o out/file'
    lifegen --count "$(grep -c '^#Life' out/file.partial)" >expected
    has_partial expected
}

@test "a closed descriptor is an error if it is needed, and never becomes the file" {
    check() {
        run -2 sh -c '"$@" >&-' sh "$tool" "${quick[@]}" "${inputs[@]}"
        contains "$output" "cannot write"
        if [ "$sample" != - ]; then
            exits 2 sh -c '"$@" <&-' sh "$tool" "${quick[@]}" -o out/file
            is_untouched
        fi
        $tool "${quick[@]}" "${inputs[@]}" >expected
        $tool "${quick[@]}" "${inputs[@]}" -o out/file <&- >&- 2>&-
        is_replaced_by expected
    }
    for_each_tool check
    lifeconv --rule HighLife glider.lif -o glider.cells 2>&-
    same "$(<glider.cells)" "$(lifeconv --to cells glider.lif)"
}

@test "no input leaves the file" {
    check() {
        [ "$sample" != - ] || return 0
        for nothing in '' $'\n \n'; do
            printf %s "$nothing" | exits 2 "$tool" "${quick[@]}" -o out/file
            is_untouched
        done
    }
    for_each_tool check
    lifeconv -o new.lif </dev/null
    same "$(wc -c <new.lif)" 0
}

@test "no tool reads the file that its standard output goes to" {
    check() {
        [ "$sample" != - ] || return 0
        cp "$sample" copy
        # shellcheck disable=SC2094
        exits 2 "$tool" "${quick[@]}" "$sample" copy >>copy
        contains "$(<errors)" "$tool:copy: this input is also the output"
        # shellcheck disable=SC2094
        exits 2 "$tool" "${quick[@]}" <copy >>copy
        cmp "$sample" copy
    }
    for_each_tool check
}

@test "only a result of the same kind may replace an input" {
    tttgen -o table.ttt
    echo '{"assignments": []}' >plans.jsonl
    lifeinfo --census glider.lif -o census.tsv
    mkdir levels && cp level.json levels
    while read -r file job; do
        cp "$file" before
        run -2 sh -c "$job -o $file"
        contains "$output" "this input is also the output"
        cmp before "$file"
    done <<'REFUSED'
level.json lemcheck -q level.json
level.json lemsim <level.json
levels/level.json lemsim levels
plans.jsonl lemsim --plans plans.jsonl level.json
glider.lif lemsim --terrain glider.lif level.json
glider.lif lifestep -p ./glider.lif
glider.lif lifeinfo glider.lif
glider.lif lifesolve --dimacs glider.lif
glider.lif boardshow --to text glider.lif
table.ttt tttgen --verify table.ttt
table.ttt tttplay -t table.ttt game.hex
REFUSED
    echo '# to do' >notes.hex
    run -2 tttplay notes.hex -o notes.hex
    same "$(<notes.hex)" '# to do'
    while read -r file job; do
        sh -c "$job $file" >expected
        sh -c "$job $file -o $file"
        cmp expected "$file"
    done <<'ALLOWED'
glider.lif lifeconv --rotate 90
glider.lif lifestep
glider.lif lifesolve
census.tsv lifeinfo --sum census.tsv
unsolved.json lemsolve --nodes 200
game.hex tttplay
ALLOWED
}

@test "text is not written under a picture's name" {
    check() {
        [[ $tool != @(boardshow|lemconv) ]] || return 0
        exits 2 "$tool" "${quick[@]}" "${inputs[@]}" -o out/picture.PNG
        contains "$(<errors)" "boardshow does"
        is_untouched
    }
    for_each_tool check
}

@test "a descriptor named by -o is appended to" {
    echo earlier >log
    # shellcheck disable=SC2129
    lifestep -p glider.lif -o /dev/stderr 2>>log
    lifestep -p glider.lif -o /dev/fd/8 8>>log
    lifestep -p glider.lif -o /dev/stdout >>log
    same "$(<log)" $'earlier\n1\t5\n1\t5\n1\t5'
}

@test "a replaced file keeps its mode, owner and links" {
    for size in 2 200 20; do
        touch real.lif
        chmod 640 real.lif
        [ "$(id -u)" != 0 ] || chown 65534:65534 real.lif
        [ $size = 2 ] || ln -f real.lif hard.lif
        ln -sf real.lif soft.lif
        before=$(stat -c '%a %u %g %h' real.lif)
        lifegen --size $size -o soft.lif
        same "$(stat -c '%a %u %g %h' real.lif)" "$before"
        lifegen --size $size | cmp - real.lif
        [ -L soft.lif ]
    done
    cmp real.lif hard.lif
}

@test "a later partial file moves an earlier one aside" {
    for n in 1 2 3; do run -2 lifestep -p -n $n glider.lif bad.txt -o counts; done
    same "$(cut -f1 counts.partial.1 counts.partial.2 counts.partial)" $'1\n2\n3'
    [ ! -e counts ]
}
