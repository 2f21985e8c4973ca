#!/usr/bin/env bash
# The CPU time of lemcheck for one level: on ours, and on any in the folder $BOARDTOOLS_LEVELS.
# shellcheck source=common.bash
source "$(dirname "$0")/common.bash"

# folder NAME PATH OPTION...
folder() {
    local level
    for level in "$2"/*.json; do
        # shellcheck disable=SC2016 # Exit 1 is an answer, not a failure.
        timed 3 sh -c 'lemcheck -j 1 "$@" || [ $? = 1 ]' sh "${@:3}" "$level"
        echo "$cpu"
    done | sort -g >seconds
    report "$1: median" "$(awk '{ s[NR] = $1 } END { print 1000 * s[int((NR + 1) / 2)] }' seconds)" ms '< 100'
    report "$1: slowest of $(wc -l <seconds)" "$(calc "1000 * $(tail -n 1 seconds)")" ms
}

heading "lemcheck"
folder "our levels, errors and warnings" "$ROOT/data/levels" -q
folder "our levels, with the slack" "$ROOT/data/levels"
[ -z "${BOARDTOOLS_LEVELS-}" ] || folder "${BOARDTOOLS_LEVELS##*/}" "$BOARDTOOLS_LEVELS"
