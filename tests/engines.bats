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
