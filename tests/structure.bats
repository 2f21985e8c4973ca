# make lint's check of the architecture finds each kind of fault.
load common

prepare() {
    mkdir -p bin lib/{base,life,lem/sim,show}
    echo '#include "base/b.h"' >lib/base/a.c
    echo '#include "base/a.h"' >lib/life/c.c
    echo 'struct point {' >bin/tool.c
    "$ROOT/tests/structure" .
}

@test "an include against the layers is found" {
    echo '#include "life/c.h"' >lib/base/d.c
    echo '#include "lem/sim/run.h"' >lib/show/e.c
    run -1 "$ROOT/tests/structure" .
    contains "$output" "lib/base/d.c: includes life/c.h"
    contains "$output" "lib/show/e.c: includes lem/sim/run.h"
}

@test "a circle of includes is found" {
    echo '#include "base/a.h"' >lib/base/b.c
    run -1 "$ROOT/tests/structure" .
    contains "$output" "in a circle"
    contains "$output" "base/b"
}

@test "a tag with two meanings is found" {
    echo 'enum point {' >lib/life/c.h
    run -1 "$ROOT/tests/structure" .
    same "$output" "the tag point is defined in bin/tool.c lib/life/c.h"
}
