# One binary for all processors, and one table for all builds.
load common

# Work for every kind of vector code, by the tools in a folder: work FOLDER [EMULATOR...]
work() {
    local folder=$1 emulator=("${@:2}")
    tool() { "${emulator[@]}" "$folder/$1" "${@:2}"; }
    tool lifegen --size 100 --to rle >soup.rle
    tool lifestep -n 200 soup.rle
    tool lifestep -n 50 --engine hash --rule B2-a/S12 soup.rle
    tool lifestep -n 50 --rule B36/S23:T100,100 soup.rle
    tool lifegen --count 20 | tool lifeinfo --census
    tool lemsim "$ROOT/data/levels/demo.json"
    tool lemcheck --json "$ROOT/data/levels/demo.json"
    tool boardshow --to ppm soup.rle
    tool tttgen 4x3k3 -o table.ttt
    echo 0x0 | tool tttplay -t table.ttt --self
}

@test "the x86-64 binaries run on a processor without AVX2, BMI2 or POPCNT" {
    need_plain_build
    need qemu-x86_64
    [ "$(uname -m)" = x86_64 ] || skip "not x86-64"
    work "$ROOT/bin" >native
    work "$ROOT/bin" qemu-x86_64 -cpu qemu64 | cmp native
}

@test "this build and the plain one give the same answers, and read each other's tables" {
    [[ ${BOARDTOOLS_VARIANT-} && -x $ROOT/bin/tttgen ]] || skip "for a variant beside the plain build"
    work "$ROOT/bin" >plain
    mv table.ttt plain.ttt
    work "$BOARDTOOLS_BIN" | cmp plain
    tttgen --verify plain.ttt
    "$ROOT/bin/tttgen" --verify table.ttt
}
