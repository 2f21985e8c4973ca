load common

@test "every engine and processor path agrees with the reference on the plane" {
    unit engines plane
}

@test "every grid agrees with the reference" {
    unit engines grids
}

@test "narrow grids agree with the reference" {
    unit engines narrow
}

@test "a grid with its border drawn runs rightly on the plane" {
    unit engines borders
}

@test "a large grid gives the same in intervals as in one bitmap" {
    unit engines intervals
}

@test "clipped tiles give the same as a bitmap" {
    unit engines clipping
}

@test "sleeping tiles and skipped cycles change no result" {
    unit engines settling
}

@test "a large bitmap gives the same in slabs as a generation at a time" {
    unit engines slabs
}

@test "threads change no result" {
    unit engines threads
}

@test "the engines agree over long runs, also with little memory" {
    unit engines long
}

@test "rules compiled to machine code agree with the reference" {
    unit engines code
}

@test "detached spaceships fly and crash as they do in HashLife" {
    unit engines ships
}

@test "HashLife's threads change no result" {
    unit engines hash-threads
}

@test "Generations: every engine and grid agrees with the reference" {
    unit state_engines generations
}

@test "History, Super and Investigator: every engine and grid agrees with the reference" {
    unit state_engines marks
}

@test "Larger than Life: every engine and grid agrees with the reference" {
    unit state_engines larger
}

@test "rule tables: every engine and grid agrees with the reference" {
    unit state_engines tables
}

@test "the longest ranges agree with the reference" {
    unit state_engines ranges
}

@test "with more states, sleeping cells and skipped cycles change no result" {
    unit state_engines settling
}

@test "with more states, the engines agree on large boards, on threads and with little memory" {
    unit state_engines large
}
