# Installation, from a release tarball and from a clone, with the source tree gone afterwards.
load common

prepare() {
    need_plain_build
}

# Without optimising, to save time: install_from FOLDER [MAKE ARGUMENT...]
install_from() {
    make -s -j 2 -C "$1" install CFLAGS=-O0 "${@:2}"
}

# The three worlds, from nothing but an installation: runs_from BINDIR DATADIR [COMMAND PREFIX...]
runs_from() {
    local bindir=$1 datadir=$2
    shift 2
    # shellcheck disable=SC2016 # for the inner shell
    "$@" env PATH="$bindir:/usr/bin:/bin" sh -ec 'cd /
        lifeconv <"$1/patterns/gun.lif" | lifestep -n 100 | boardshow | head -n 1
        lemsim "$1/levels/demo.json"
        echo 0x0 | tttplay --self | tail -n 1' sh "$datadir/boardtools" >results
    contains "$(<results)" population=63
    contains "$(<results)" '"success":true'
    contains "$(<results)" result=draw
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
    runs_from "$prefix/bin" "$prefix/share"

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
