# Installation, from a release tarball and from a clone, with the source tree gone afterwards.
load common

prepare() {
    need_plain_build
}

# Without optimising, to save time: install_from FOLDER [MAKE ARGUMENT...]
install_from() {
    make -s -j 2 -C "$1" install CFLAGS=-O0 "${@:2}"
}

# Runs every tool from nothing but an installation, and then spoils its data:
# runs_from BINDIR DATADIR [COMMAND PREFIX...]
runs_from() {
    local bindir=$1 datadir=$2/boardtools tool file job
    shift 2
    cat >script <<'SCRIPT'
cd /
lifeconv <"$1/patterns/gun.lif" | lifestep -n 100 | boardshow | grep -o 'population=[0-9]*'
lifegen --size 2 --density 1 | lifeinfo --census | cut -f 3
lifesolve --all --box 2x2 --period 1 | lifeedit --split -t apg
echo 'B2C!' | lifeconv --from rle --rule "Star Wars" | grep -o 'rule = .*'
echo 'BA2C!' | lifestep --from rle --rule WireWorld | grep '!$'
lemconv "$1/levels/demo.json" | lemplay --keys q | lemsolve --nodes 1 | lemsim | grep -o '"saved":[0-9]*'
lemcheck --json --slack 0 "$1/levels/demo.json" | grep -o '"impossible":[a-z]*'
tttgen --verify "$1/3x3k3.ttt" | cut -d ' ' -f 1,2
echo 0x0 | tttplay --self | tail -n 1 | grep -o 'result=.*'
echo 0x0 | tttplay --value -g 7x6k4-gravity | grep -o 'value=.*'
SCRIPT
    for tool in $(tools); do grep -qw "$tool" script; done
    local installed=("$@" env PATH="$bindir:/usr/bin:/bin" sh -ec)
    same "$("${installed[@]}" "$(<script)" sh "$datadir" | paste -sd '|' -)" \
        'population=63|block|xs4_33|rule = 345/2/4|CBAC!|"saved":11|"impossible":false|ok game=3x3k3|result=draw|value=win plies=41'

    # Golly's rules or a search would give the same answers, so see that damage is noticed.
    while read -r file job; do
        printf '@RULE WireWorld\n@TABLE\n' >"$datadir/$file"
        run -2 "${installed[@]}" "echo 0x0 | $job"
        contains "$output" "/boardtools/$file"
    done <<'JOBS'
rules/WireWorld.rule lifegen --rule WireWorld
3x3k3.ttt tttplay
7x6k4-gravity.book tttplay -g 7x6k4-gravity
JOBS
}

@test "a release tarball installs, serves C and C++ programs and uninstalls" {
    need pkg-config "${CXX:-c++}"
    make -s -C "$ROOT" dist
    tar -xzf "$ROOT"/.build/boardtools-*.tar.gz
    mv boardtools-* source
    [ ! -e source/bin/lifestep ]
    prefix="$PWD/a prefix"
    install_from source PREFIX="$prefix"
    mv source hidden

    sed -n '/^#include <boardtools.h>/,$p' "$prefix/share/man/man3/boardtools.3" |
        sed '/^\./d; s/\\e/\\/g' >example.c
    flags=$(PKG_CONFIG_PATH="$prefix/lib/pkgconfig" pkg-config --cflags --libs boardtools)
    eval "${CC:-cc} -std=c11 -Wall -Wextra -Werror example.c $flags -o example"
    same "$(./example <"$ROOT/patterns/gun.lif")" 166666666713
    for compiler in "${CC:-cc} -std=c11" "${CXX:-c++} -std=c++17 -x c++"; do
        eval "$compiler -Wall -Wextra -Wpedantic -Werror hidden/tests/guest.c $flags -o guest"
        run -0 ./guest "$prefix"/share/boardtools/{levels/demo.json,3x3k3.ttt}
        contains "$output" $'x = 1, y = 3, rule = B36/S23\no$o$o!\nwon=1 saved=11 taken=1\ncell=0'
    done

    runs_from "$prefix/bin" "$prefix/share"
    for tool in $(tools); do
        ls "$prefix/share/man/man1/$tool.1" "$prefix/share/bash-completion/completions/$tool"
    done
    touch "$prefix/share/boardtools/mine.ttt"
    make -s -C hidden uninstall PREFIX="$prefix"
    same "$(find "$prefix" ! -type d)" "$prefix/share/boardtools/mine.ttt"
}

@test "a clone installs where the GNU variables say, and an ordinary user can run that" {
    need git
    [ -e "$ROOT/.git" ] || skip "not a git checkout"
    git clone -q --depth 1 "file://$ROOT" source
    stage=$(mktemp -d /tmp/boardtools.XXXXXX) # Other users cannot enter the test's own folder.
    chmod 755 "$stage"
    user=()
    [ "$(id -u)" != 0 ] || user=(setpriv --reuid 65534 --regid 65534 --clear-groups)

    (umask 077 && install_from source DESTDIR="$stage" prefix=/usr libdir=/usr/lib64 mandir=/usr/man)
    same "$(cd "$stage" && echo */*)" "usr/bin usr/include usr/lib64 usr/man usr/share"
    grep -x libdir=/usr/lib64 "$stage/usr/lib64/pkgconfig/boardtools.pc"
    ls "$stage/usr/man/man1/lifestep.1"

    # shellcheck disable=SC2088 # The tilde is for make.
    HOME=$stage install_from source prefix='~/home' bindir="$stage/games/x" datadir='~/static'
    same "$(git -C source status --short)" ""
    rm -rf source
    runs_from "$stage/usr/bin" "$stage/usr/share" "${user[@]}"
    runs_from "$stage/games/x" "$stage/static" "${user[@]}"
    ls "$stage/home/lib/libboardtools.a"
    rm -rf "$stage"
}

@test "make refuses a tilde that it cannot expand" {
    # shellcheck disable=SC2088
    run -2 make -n -C "$ROOT" install PREFIX='~nobody/x'
    contains "$output" "Cannot expand ~nobody/x"
}

@test "make names the package when zlib's header is missing" {
    mkdir include
    echo '#error not here' >include/zlib.h
    run -2 make -s -C "$ROOT" BUILD="$PWD/build" CPPFLAGS="-I$PWD/include" "$PWD/build/commands"
    contains "$output" zlib1g-dev
}

@test "make deps installs only what is missing" {
    mkdir path
    for command in sh cat sort id env; do ln -s "$(command -v $command)" path; done
    printf '#!/bin/sh\necho "$*" >>%s/installed\n' "$PWD" >path/apk
    printf '#!/bin/sh\nexec "$@"\n' >path/sudo
    printf '#!/bin/sh\n' >path/cc
    chmod +x path/apk path/sudo path/cc
    cp path/cc path/mandoc
    CC=cc PATH=$PWD/path "$ROOT/.ci/deps" build
    [ ! -e installed ]
    CC=cc PATH=$PWD/path "$ROOT/.ci/deps" build lint
    same "$(<installed)" "add clang-extra-tools shellcheck"
}
