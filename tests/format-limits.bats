# Each limit of the Life formats is met with an error, under a memory cap of 1 GB.
# shellcheck disable=SC2016 # '$' ends a row of runs.
load formats

# Feeds standard input to lifeconv: over_limit PART-OF-MESSAGE [OPTION...]
over_limit() {
    run -2 bash -c '[ -n "${BOARDTOOLS_VARIANT-}" ] || ulimit -v 1000000; lifeconv "$@" >/dev/null' - "${@:2}"
    contains "$output" "$1"
}

# Blocks that each include the next: chain DEPTH COPIES DELAY LAST-BLOCK
chain() {
    awk -v depth="$1" -v copies="$2" -v delay="$3" -v last="$4" 'BEGIN {
        print "#I :b0"
        for (i = 0; i < depth; i++) {
            print "#B b" i
            for (j = 0; j < copies; j++) print "#I :b" i + 1, j, 0, 0, 1, delay
        }
        print "#B b" depth "\n" last }'
}

@test "a huge count is refused, and a huge gap is ordinary" {
    over_limit 'longer than the limit, 16777216' <<<'1000000000000000000o!'
    over_limit 'longer than the limit, 16777216' <<<$'!\n1000000000000000000O'
    over_limit 'longer than the limit, 16777216' <<<$'#MCell 4\n#L 1000000000000000000A'
    over_limit 'the count is too large' <<<'99999999999999999999999bo!'
    over_limit 'outside the coordinate range' <<<'o5000000000000000000$o!'
    reads 'o1000000000000000$1000000000000000bo!' '0,0 1000000000000000,1000000000000000'
}

@test "endless long runs are refused before any is drawn" {
    over_limit 'more live cells than the limit, 1000000000' < <(yes '16777216o$')
    over_limit 'more live cells than the limit, 1000000000' < <(yes '16777216o64$')
    over_limit 'more live cells than the limit, 1000000000' < <(echo '!' && yes 2000000O)
    converts '1024o$b1025o$5000o!' 'x = 5000, y = 3, rule = B3/S23\n1024o$b1025o$5000o!' -t rle
}

@test "endless short runs are refused" {
    local runs
    for runs in 'o$' bo b ''; do
        over_limit 'more than 1000000 lines of runs' < <(echo 'x = 9, y = 9' && yes "$runs")
    done
    over_limit 'more than 262144 squares' < <(yes "$(printf '64bo%.0s' {1..17})")
    over_limit 'more than 32 MiB of runs lie outside' < <(yes "$(printf 'bo%.0s' {1..34})\$")
}

@test "a board that could not be read back is not written" {
    awk 'BEGIN { print "[M2]\n*"; for (n = 1; n <= 15; n++) print n + 3, n, (n > 3) * n, (n > 3) * n, (n > 3) * n }' >far.mc
    over_limit '16777216 cells are too many to write as rle' -t rle <far.mc
    same "$(lifeconv far.mc | head -n 2)" $'[M2] (boardtools)\n#Whole'
    { yes '#C' || true; } | head -n 600000 | cat - <(echo 'x = 1, y = 1' && echo 'o!') >wordy
    over_limit 'the comments of one board pass' --merge wordy wordy
}

@test "a board that outgrows memory is refused" {
    need_plain_build
    run -2 bash -c 'ulimit -v 100000; lifeconv' <<<'16777216o64$16777216o!'
    contains "$output" 'out of memory'
}

@test "an endless line is refused, also from gzip" {
    need_plain_build
    over_limit 'within 128 MiB' < <(tr '\0' o </dev/zero)
    over_limit 'within 128 MiB' < <(tr '\0' . </dev/zero | head -c 140000000 | gzip -1)
}

@test "endless comments are refused" {
    over_limit 'the comments' < <(yes '#C')
    over_limit 'the comments' < <(echo '#Life 1.05' && yes '#D')
    over_limit 'the comments' < <(echo '3o!' && yes "$(printf %2000s x | tr ' ' x)")
}

@test "include bombs are refused before they are built" {
    over_limit 'expand to more than 1000000' < <(chain 60 2 0 '0 0')
    over_limit 'more than 100000000 cells' < <(chain 3 10 0 '#M\n1000000o!')
    over_limit 'nested more than 200 deep' < <(chain 5000 1 0 '0 0')
    over_limit 'more than 100000 generations' < <(chain 3 1 40000 '0 0')
    over_limit 'more than 100000 blocks' < <(yes '#B a')
    over_limit 'more than 1000000 includes' < <(yes '#I :a')
    same "$(chain 199 1 0 '0 0' | cells)" 0,0
}

@test "too many files or nodes are refused" {
    need_plain_build
    seq 10001 | xargs touch
    over_limit 'more than 10000 files' -I . < <(seq -f '#I %g' 10001)
    over_limit 'more than 16777216 nodes' < <(echo '[M2]' && yes '*')
}

@test "a picture, a macrocell level, an apgcode and a rule have their limits" {
    over_limit 'too large for one picture; use --to rle' -t cells <<<$'0 0\n0 1000000000000'
    over_limit 'a level must be from 1 to 10000' <<<$'[M2]\n10001 0 0 0 0'
    over_limit 'longer than 4194304' < <(printf xp2_ && head -c 5000000 /dev/zero | tr '\0' 1)
    over_limit 'longer than 8000' <<<"x = 1, y = 1, rule = B$(printf %08000d 3)"
}
