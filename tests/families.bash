# Helpers for comparing rule families with Golly. BOARDTOOLS_BGOLLY may name a bgolly from release
# 4.3 on, which has History, Super, Investigator and HROT; an older one on PATH has the others.
load formats

BGOLLY=${BOARDTOOLS_BGOLLY:-bgolly}
GOLLY_RULES=${BOARDTOOLS_GOLLY_RULES:-/usr/share/golly/Rules}

need_new_golly() {
    need "$BGOLLY"
    "$BGOLLY" -a Super -m 0 -q <(echo 'o!') >/dev/null 2>&1 || skip "this bgolly has no Super"
}

# Prints RLE with each cell in one of some states: state_soup RULE SIZE SEED STATE...
# One word FIRST-LAST stands for all of those.
state_soup() {
    awk -v rule="$1" -v size="$2" -v seed="$3" -v list="${*:4}" 'BEGIN {
        for (i = split(list, words); i > 0; i--)
            for (state = split(words[i], ends, "-") ? ends[1] : 0; state <= ends[length(ends)]; state++)
                states[count++] = state + 0
        srand(seed)
        printf "#CXRLE Pos=%d,%d\nx = %d, y = %d, rule = %s\n", -int(size / 2), -int(size / 2), size, size, rule
        for (y = 0; y < size; y++) {
            for (x = 0; x < size; x++) {
                state = states[int(rand() * count)]
                if (state > 24) printf "%c", 111 + int((state - 1) / 24)
                printf "%c", state ? 65 + (state - 1) % 24 : 46
            }
            print y < size - 1 ? "$" : "!"
        }
    }'
}

# Prints the runs of an RLE board, which leaves out its position.
runs_of() {
    sed '/^[#x]/d; /!/q' | tr -d '\n'
}

# Prints what Golly makes of a file: golly_runs ALGORITHM GENERATIONS FILE
golly_runs() {
    rm -f golly.rle
    "$BGOLLY" -q -q -a "$1" -s "$GOLLY_RULES/" -m "$2" -i 1 -o golly.rle "$3" >golly.log 2>&1 || cat golly.log >&2
    runs_of <golly.rle | tr bo .A
}

# defined_as_in_golly ALGORITHM RULE SIZE GENERATIONS STATE...
defined_as_in_golly() {
    state_soup "$2" "$3" $RANDOM "${@:5}" >start.rle
    unit by_definition "$4" "$GOLLY_RULES" <start.rle >ours.rle
    same "$2 $(runs_of <ours.rle | tr bo .A)" "$2 $(golly_runs "$1" "$4" start.rle)"
}
