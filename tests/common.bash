# Loaded by every Bats file. Each test starts in an empty folder, with the tools on PATH.
bats_require_minimum_version 1.5.0

export ROOT=${BATS_TEST_DIRNAME%/tests}
export BUILD=${BOARDTOOLS_BUILD:-$ROOT/.build/default}
export PATH=${BOARDTOOLS_BIN:-$ROOT/bin}:$PATH:/usr/games

# A sanitizer's finding must not pass for one of the tools' own exit codes.
export ASAN_OPTIONS=exitcode=99:allocator_may_return_null=1 UBSAN_OPTIONS=exitcode=99

# A file may define `prepare`, to be run in that folder before each of its tests.
setup() {
    set -o pipefail
    cd "$BATS_TEST_TMPDIR" || return
    if declare -F prepare >/dev/null; then prepare; fi
}

# Runs tests/unit/NAME.c: unit NAME [ARGUMENT...]
unit() {
    "$BUILD/tests/unit/$1" "${@:2}"
}

# Skips the test unless all the commands named are installed.
need() {
    local command
    for command; do
        command -v "$command" >/dev/null || skip "$command is not installed"
    done
}

# Skips a test that only makes sense for the ordinary build, such as one under `ulimit -v`.
need_plain_build() {
    [ -z "${BOARDTOOLS_VARIANT-}" ] || skip "not for the $BOARDTOOLS_VARIANT build"
}

# Fails with both texts unless they are equal: same ACTUAL EXPECTED
same() {
    [ "$1" = "$2" ] && return
    printf 'expected: %s\n     got: %s\n' "$2" "$1" >&2
    return 1
}

# Fails unless the text holds the part: contains TEXT PART
contains() {
    [[ $1 == *"$2"* ]] && return
    printf 'expected a text with: %s\n                 got: %s\n' "$2" "$1" >&2
    return 1
}

# The names of all the tools.
tools() {
    local source
    for source in "$ROOT"/bin/*.c; do basename "$source" .c; done
}
