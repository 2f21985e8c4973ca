# Other people's files, where they are at hand. BOARDTOOLS_LIFE_CORPUS names a folder with an
# expected.tsv (file, population, width, height); BOARDTOOLS_GOLLY_PATTERNS names Golly's Patterns,
# with its Rules beside it; BOARDTOOLS_MCELL_PATTERNS names a folder of MCell's.
load families

# Prints the population, width and height of each RLE board.
measure_rle() {
    awk '/^#/ { next }
        /^x/ { width = $3 + 0; height = $6 + 0; population = 0; next }
        { for (rest = $0; match(rest, /[0-9]*o/); rest = substr(rest, RSTART + RLENGTH))
              population += RLENGTH > 1 ? substr(rest, RSTART, RLENGTH - 1) : 1 }
        /!/ { print population "\t" width "\t" height }'
}

@test "every row of the corpus's table matches, and every other file is read" {
    [ -n "${BOARDTOOLS_LIFE_CORPUS-}" ] || skip "BOARDTOOLS_LIFE_CORPUS is not set"
    cd "$BOARDTOOLS_LIFE_CORPUS"
    sed 1d expected.tsv | cut -f 1 | tr '\n' '\0' | xargs -0 lifeconv -t rle | measure_rle |
        diff - <(sed 1d expected.tsv | cut -f 2-)
    find . -type f ! -name expected.tsv -exec lifeconv {} + >/dev/null
}

@test "each of Golly's patterns is read" {
    local folder=${BOARDTOOLS_GOLLY_PATTERNS:-/usr/share/golly/Patterns}
    [ -d "$folder" ] || skip "Golly's patterns are not installed"
    export BOARDTOOLS_RULES=$folder/../Rules
    find "$folder" -type f ! -regex '.*\.\(zip\|lua\|py\|rle3\)' >files
    tr '\n' '\0' <files | xargs -0 lifestep -n 0 -p >populations
    [ "$(wc -l <populations)" -ge "$(wc -l <files)" ]
}

# Prints Golly's algorithm for a file, or nothing for a rule with two states or one that it lacks.
algorithm_for() {
    ! grep -qai '^#GAME \(Weighted\|General b\|Neumann\)' "$1" || return 0
    case $(lifeconv "$1" -t mc 2>/dev/null | sed -n '/^#R /{s/^#R \([^:]*\).*/\1/p; q}') in
    *History | *Super | *Investigator) echo Super ;;
    R[0-9]*,C*) echo 'Larger than Life' ;;
    JvN29 | Nobili32 | Hutton32) echo JvN ;;
    MAP*/[0-9] | [0-9/]*/*) echo Generations ;;
    B*/S* | MAP* | W[0-9]*) ;;
    *) echo RuleLoader ;;
    esac
}

# Compares the cells of every such file in a folder: steps_as_in_golly FOLDER GENERATIONS
steps_as_in_golly() {
    local file algorithm format goal count=0 wrong=
    while IFS= read -r file; do
        algorithm=$(algorithm_for "$file")
        [ -n "$algorithm" ] || continue
        format=$([[ $file == *.mc || $file == *.mc.gz ]] && echo mc || echo rle)
        rm -f golly.*
        lifestep -n "$2" "$file" -t "$format" -o ours 2>/dev/null
        goal=$(sed -n '/^#G \|^#CXRLE/{s/.*[ =]//p; q}' ours)
        "$BGOLLY" -q -q -a "$algorithm" -s "$GOLLY_RULES/" -m "$goal" -o "golly.$format" "$file" >log 2>&1 </dev/null
        [ "$(cells_in "$format" <ours)" = "$(cells_in "$format" <"golly.$format")" ] || wrong+=$file$'\n'
        count=$((count + 1))
    done < <(find "$1" -type f ! -regex '.*\.\(zip\|lua\|py\|rle3\)' | sort)
    echo "# $count files" >&3
    same "$wrong" ""
    [ $count -gt 0 ]
}

# Golly's RLE has no position.
cells_in() {
    if [ "$1" = rle ]; then
        sed '/^[#x]/d; /^@RULE/,$d' | tr -d '\n' | tr bo .A
    else
        sed 's|^#R .*|#R 2/2/256|' | lifeconv -t mc | sed '/^#/d'
    fi | cksum
}

@test "Golly's patterns with more states, or a longer range, step as in Golly" {
    [ -n "${BOARDTOOLS_GOLLY_PATTERNS-}" ] || skip "BOARDTOOLS_GOLLY_PATTERNS is not set"
    need_new_golly
    GOLLY_RULES=$BOARDTOOLS_GOLLY_PATTERNS/../Rules
    BOARDTOOLS_RULES=$GOLLY_RULES steps_as_in_golly "$BOARDTOOLS_GOLLY_PATTERNS" 16
}

@test "MCell's patterns are read, keep their cells through MCell's format, and step as in Golly" {
    [ -n "${BOARDTOOLS_MCELL_PATTERNS-}" ] || skip "BOARDTOOLS_MCELL_PATTERNS is not set"
    find "$BOARDTOOLS_MCELL_PATTERNS" -type f -exec lifeconv {} + >boards
    lifeconv -t mcl boards | lifeconv | cmp - boards
    lifestep -n 16 boards >/dev/null
    need "$BGOLLY"
    steps_as_in_golly "$BOARDTOOLS_MCELL_PATTERNS" 16
}
