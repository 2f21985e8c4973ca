# A real terminal for a test: a tmux server of its own.

term() {
    (cd "$BATS_TEST_TMPDIR" && tmux -u -S socket -f /dev/null "$@" 3>&-)
}

teardown() {
    [ ! -S "$BATS_TEST_TMPDIR/socket" ] || term kill-server
}

# Types a command at a new shell in a window of 80 by 24. When it ends, the shell prints its status.
start() {
    need tmux
    term new-session -d -x 80 -y 24 -c "$PWD" env -u NO_COLOR -u COLORTERM PATH="$PATH" \
        LC_ALL=C.UTF-8 HISTFILE= PS1='status $?. ' bash --norc --noediting
    shows 'status 0'
    term send-keys "stty -g >before; printf '\033[H\033[2J'; $1" Enter
}

# shellcheck disable=SC2120 # Tests pass options.
screen() {
    term capture-pane -p "$@"
}

eventually() {
    local tries
    for ((tries = 0; tries < 400; tries++)); do
        "$@" && return
        sleep 0.05
    done
    screen >&2
    return 1
}

has() {
    grep -Eq -- "$1" <<<"$(screen)"
}

shows() {
    eventually has "$1"
}

# Whether the alternate screen is on, and whether the cursor is.
modes_are() {
    [ "$(term display-message -p '#{alternate_on} #{cursor_flag}')" = "$1" ]
}

is_restored() {
    eventually modes_are '0 1'
    term send-keys 'stty -g >after; echo "checked $?"' Enter
    shows 'checked 0'
    cmp before after
}
