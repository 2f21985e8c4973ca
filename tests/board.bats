load common

@test "sets of cells agree with a plain list, keep their sharing and know their range" {
    unit cells
}
