# The rules of the architecture that no compiler checks.
load common

@test "includes point one way, and show sees only the frames of lem" {
    cd "$ROOT/lib"
    grep -r '^#include ".*/' base life lem ttt show | sed 's|/.*#include "| |; s|"$||' | sort -u |
        grep -vE '^([a-z]+ base|(life|lem|show) life|lem lem|(ttt|show) ttt|show show)/|^show lem/frame.h$' \
            >"$BATS_TEST_TMPDIR/wrong" || true
    same "$(<"$BATS_TEST_TMPDIR/wrong")" ""
}

@test "no name is defined twice in the library, where the linker would take either" {
    need_plain_build
    need nm
    nm -gP "$ROOT/lib/libboardtools.a" | awk '$2 ~ /^[TDRB]$/ { print $1 }' | sort >names
    grep -q cells_new names
    same "$(uniq -d names)" ""
}
