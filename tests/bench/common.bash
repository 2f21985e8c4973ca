# Sourced by every benchmark. It runs in a scratch folder, with the tools on PATH.
set -euo pipefail
export LC_NUMERIC=C

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=${BOARDTOOLS_BUILD:-$ROOT/.build/default}
PATH=${BOARDTOOLS_BIN:-$ROOT/bin}:$BUILD/tests/bench:$PATH:/usr/games

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Times the best of some runs, and sets `wall` and `cpu` (seconds) and `megabytes` (peak memory):
# timed RUNS COMMAND...
timed() {
    local figures kibibytes
    figures=$(measure "$@")
    read -r wall cpu kibibytes <<<"$figures"
    megabytes=$(calc "$kibibytes * 1024 / 1e6")
    export wall cpu megabytes
}

# Prints the value of an awk expression.
calc() {
    awk "BEGIN { printf \"%.6g\", $1 }"
}

heading() {
    printf '\n%s\n' "$1"
}

# Prints a figure, and whether it meets its goal: report LABEL VALUE UNIT ['>= 40']
report() {
    local verdict=
    if [ $# -gt 3 ]; then
        verdict="goal $4: met"
        [ "$(calc "($2 $4)")" = 1 ] || verdict="goal $4: MISSED"
    fi
    printf '  %-52s %10.4g %-12s %s\n' "$1" "$2" "$3" "$verdict"
}

# Ends the benchmark unless two answers are the same: agree LABEL OURS THEIRS
agree() {
    [ "$2" = "$3" ] && return
    echo "$1: the answers differ: $2 and $3" >&2
    exit 1
}
