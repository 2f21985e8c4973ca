# XLife's modes, blocks and includes.
# shellcheck disable=SC2016 # '$' ends a row of runs.
load formats

HOOK='#B hook\n#R\n1 0\n2 0\n1 1\n#E\n'

@test "each mode places its cells" {
    reads '#A\n5 6\n' '5,6'
    reads '#R 10 20\n  1   2\n' '11,22'
    reads '#D\n1 1\n1 0\n0 2\n' '1,1 2,1 2,3'
    reads '#M 3 4\n2o$\no!\nwords\n' '3,4 4,4 3,5'
    reads '#M 2,2 3 4\no!' '3,4'
    reads '#R\n1 1 1\n2 2 0\n' '1,1'
    refuses '#R\n1 1 2\n' 'state 2'
    refuses '#R\n1 x\n' '<stdin>:2:3: expected a number'
}

@test "a picture starts one row down, as in 3.5, and every line is a row" {
    reads '#A\n#P 2 3\n*\n\n#C a\n .*\n' '2,4 4,7'
    reads '#A\n#P 2 3\n*\n' '2,3' --xlife5
    reads '  #A\n  #P\n  *\n   *\n' '0,1 1,2'
    warns '#A\n#P\n*O\n' "in an XLife picture, all but '*' is a dead cell"
}

@test "pictures with no header are Life 1.05, unless any directive is XLife's alone" {
    reads '#N name\n#O author\n#P 0 0\n*\n' '0,0'
    reads '#R 23/3\n#P 0 0\n*\n' '0,0'
    reads '#P 0 0\n*\n#R\n5 5\n' '0,1 5,5'
    reads '#P 0 0\n*\n' '0,1' --from xlife
    reads '#D words\n#D\n1 1\n2 2\n' '1,1 2,2'
}

@test "name, owner, comments and rule are kept" {
    converts '#N a\n#O b\n#C c\n##hidden\n#r 23/36\n#A\n0 0' \
        '#Life 1.05\n#D Name: a\n#D Author: b\n#D c\n#R 23/36\n#P 0 0\n*'
    converts '#U highlife\n0 0' '#Life 1.05\n#R 23/36\n#P 0 0\n*'
    refuses '#U nowhere\n0 0' "rule 'nowhere'"
}

@test "an include is flipped, then turned, then moved" {
    reads "$HOOK#I :hook\n" '1,0 2,0 1,1'
    reads "$HOOK#I :hook 10 20 1\n" '9,21 10,21 10,22'
    reads "$HOOK#I :hook 10 20 -3 1\n" '9,21 10,21 10,22'
    reads "$HOOK#I :hook 0 0 0 -1\n" '1,-1 1,0 2,0'
    reads "$HOOK#I :hook 10 20 1 -1\n" '10,21 11,21 10,22'
    reads "$HOOK#B outer\n#I :hook 10 0 1\n#E\n#I :outer 100 100 0 -1\n" '110,98 109,99 110,99'
    reads '#I :fixed 10 20 1\n#B fixed\n#A\n2 1\n' '-1,2'
}

@test "blocks are skipped unless included, and the first of a name counts" {
    reads '#R 5 5\n#B a\n0 0\n#E\n1 1\n' '6,6'
    reads '#B a\n1 1\n#E\n#B a\n2 2\n#E\n#I :a\n' '1,1'
    warns "$HOOK" 'the board is empty: the file has only blocks'
}

@test "a delay holds a part back, and the rest runs meanwhile under the file's rule" {
    local line='#B line\n#R\n-1 0\n0 0\n1 0\n#E\n'
    reads "$line#I :line 10 0 0 1 1\n#I :line 0 0 0 1 -5\n" '0,-1 0,0 9,0 10,0 11,0 0,1'
    reads "$line#B late\n#I :line 10 0 0 1 1\n#E\n#I :line\n#I :late 0 0 0 1 1\n" '-1,0 0,0 1,0 9,0 10,0 11,0'
    converts "#r /\n$line#I :line\n#I :line 9 0 0 1 3\n" '#Life 1.05\n#D Gen=3\n#R /\n#P 8 0\n***'
    reads "$line#I :line\n#I :line 9 0 0 1 3\n" '8,0 9,0 10,0' --rule B/S
}

@test "files are found beside the one that names them, or under -I" {
    mkdir -p home library/deep
    printf '#I parts:hook\n#I deep/dot 9 9\n#I pair.rle 0 20\n' >home/main.life
    printf %b "$HOOK" >home/parts.life
    printf '#I near\n' >library/deep/dot.l
    printf '#R\n0 0\n' | gzip >library/deep/near.life.gz
    printf '#C pair\nx = 2, y = 1\n2o!' >library/pair.rle
    same "$(cells -I library home/main.life)" '1,0 2,0 1,1 9,9 0,20 1,20'
    run -2 lifeconv home/main.life
    same "$output" "lifeconv:home/main.life:2: the include 'deep/dot' is neither beside this file nor in a folder of -I"
}

@test "no include reaches outside those folders" {
    mkdir home
    printf '#R\n0 0\n' >outside.life
    ln -s ../outside.life home/link.life
    mkfifo home/pipe.life
    local name
    for name in outside ../outside "$PWD/outside" link pipe; do
        echo "#I $name" >home/main.life
        run -2 lifeconv home/main.life
        contains "$output" "main.life:1: the include '$name'"
    done
    refuses '#I outside\n' 'neither beside this file'
    reads '#I outside\n' '0,0' -I .
}

@test "a cycle, a missing block and a fault in another file are errors with their place" {
    refuses '#I :a\n#B a\n#I :b\n#E\n#B b\n#I :a\n' "<stdin>:6: a cycle of includes: ':a'"
    refuses '#I :absent\n' "<stdin>:1: the include ':absent' names no block"
    echo '#I two' >one.life
    echo '#I one' >two.life
    refuses '#I one\n' 'two.life:1: a cycle of includes' -I .
    printf '#R\n1 x\n' >bad.life
    refuses '#I bad\n' 'bad.life:2:3: expected a number' -I .
}
