# The figures of a wiki page, and boards selected by them.
# shellcheck disable=SC2016 # In RLE, $ ends a row.
load analysis

@test "the mod is when an object is first back in any orientation" {
    while read -r name mod; do
        same "$name $(pattern "$name" | lifestep -n 3 | facts .mod)" "$name $mod"
    done <<<$'glider 2\nblinker 1\nblock 1\ntoad 2\nlwss 2\npulsar 3\nloafer 7\nqueen-bee-shuttle 15'
    same "$(echo xp4_gg0g88bbgz1107899a7066zy033 | facts '.period, .mod')" "4 1"
    same "$(pattern glider | lifestep --torus 8 -n 15 | facts .mod)" 2
    same "$(echo xp2_16 | facts '.period, .mod, .min_rule' --rule B2o/S2m34H)" "2 1 B2o/S2mH"
    same "$(echo xq4_3oe | facts '.mod, .speed, .direction' --rule B2o/S2m34H)" "2 c/2 orthogonal"
}

@test "the range of rules is the wiki's" {
    same "$(pattern glider | facts .min_rule)" B3aijn/S2ae3jnr
    same "$(pattern blinker | facts .min_rule)" B3i/S2i
    same "$(pattern block | facts '.min_rule, .max_rule')" "B/S3a B1e2-a345678/S012345678"
    same "$(rle 'o!' W204 | facts .min_rule -n 5) $(rle '2o!' B2/S34H | facts '.min_rule | endswith("H")')" "null true"
}

@test "an object runs the same in the two ends of its range, and not beyond them" {
    for name in glider lwss pentadecathlon; do
        read -r least most < <(pattern $name | facts '.min_rule, .max_rule')
        for rule in "$least" "$most"; do
            same "$(pattern $name | facts '.apgcode, .heat, .min_rule, .max_rule' --rule "$rule")" \
                "$(pattern $name | facts '.apgcode, .heat, .min_rule, .max_rule')"
        done
        [ "$(pattern $name | facts .apgcode -n 50 --rule "${least%?}")" != "$(pattern $name | facts .apgcode)" ]
    done
}

@test "guns and puffers emit the objects of one period" {
    same "$(pattern gun | facts '.period, .emits')" '30 {"xq4_153":1}'
    same "$(pattern gun | with pulsar -60 40 | with galaxy 0 -60 | facts '.period, .emits' -n 30000)" '30 {"xq4_153":1}'
    same "$(pattern switch-engine | facts .emits -n 30000)" '{"xs4_33":8}'
    contains "$(pattern simkin-gun | lifeinfo -n 30000)" "emits:            1 xq4_153 (glider)"
}

@test "growth that is not all in whole objects emits null" {
    file=${BOARDTOOLS_GOLLY_PATTERNS:-/usr/share/golly/Patterns}/Life/Puffers/zigzag-wickstretcher.rle
    [ -f "$file" ] || skip "Golly's patterns are not installed"
    same "$(with gun 9000 9000 <"$file" | facts '.kind, .emits' -n 40000)" "linear_growth null"
}

@test "a report names its file, as text" {
    pattern block >$'a"\033.lif'
    same "$(facts .file $'a"\033.lif') $(pattern block | facts .file)" $'a"\033.lif <stdin>'
    contains "$(lifeinfo $'a"\033.lif')" 'file:             a"?.lif'
}

# The titles of the patterns that meet the conditions.
chosen() {
    cat "$ROOT"/patterns/{block,glider,lwss,diehard,r-pentomino,gun}.lif | lifeinfo -n 5000 "${@/#/--select=}" |
        facts .population -n 1 | xargs
}

@test "--select passes the boards that meet every condition" {
    same "$(chosen 'lifespan>130') $(chosen 'lifespan >= 130') $(chosen 'lifespan<1e3')" "5 7 5 7"
    same "$(chosen kind=spaceship) $(chosen 'kind == "spaceship"' 'heat>4.5')" "5 9 9"
    same "$(chosen 'period!=4')" "4 36"
    same "$(chosen 'population<=5')" "4 5 5"
    same "$(chosen census.xq4_153=6) $(chosen census.xq4_153=0) $(chosen 'emits.xq4_153>0')" "5 7 36"
    lifegen --count 3 >soups.lif
    lifeinfo --select 'lifespan>0' soups.lif | cmp - soups.lif
    same "$(pattern glider | lifeinfo --select mod=2 -t rle)" "$(pattern glider | lifeconv -t rle)"
    run -1 lifeinfo --select period=3 "$ROOT/patterns/glider.lif"
    same "$output" ""
}

@test "every plain key of a report can be selected by" {
    for name in glider beacon diehard gun replicator; do
        lifeinfo --json "$ROOT/patterns/$name.lif" |
            jq -r 'to_entries[] | select(.value | scalars) | "--select=\(.key)=\(.value)"' >conditions
        mapfile -t conditions <conditions
        lifeinfo "${conditions[@]}" "$ROOT/patterns/$name.lif" | cmp - <(pattern $name | lifeconv)
    done
}

@test "a bad condition is refused with its cause" {
    while IFS='|' read -r condition message; do
        run -2 lifeinfo --select "$condition" </dev/null
        contains "$output" "$message"
    done <<'TABLE'
lifspan>3|'lifspan' is no key
lifespan|quote it
lifespan>|expected a value
lifespan>3 and period=2|one number
name=glider && period=4|repeat --select
kind>a|only = and !=
kind=ship|is no kind
census>2|expected an apgcode
TABLE
    run -2 lifeinfo --select period=2 --json </dev/null
    run -2 lifeinfo -t rle </dev/null
}

@test "History is analysed by its live cells, and what a family cannot do is named" {
    same "$(rle '.AB$2BC$3A2D!' LifeHistory | facts '.kind, .apgcode, .population, .rule')" "spaceship xq4_153 10 LifeHistory"
    same "$(rle '.AB$2BC$3A2D!' LifeHistory | objects)" "1 glider"
    run -2 lifeinfo --census < <(rle '2A$2B!' /2/3)
    contains "$output" "the census cannot do Generations rules"
}

@test "ships and oscillators are found with their states" {
    same "$(rle '2A$2B!' /2/3 | facts '.kind, .period, .dx, .dy, .speed, .apgcode')" "spaceship 1 0 -1 c null"
    same "$(rle '2A$2B!' /2/3:T6,6 | lifestep -n 3 | facts '.kind, .dy')" "spaceship -1"
    # The same cells are alive in every generation, and only their states go round.
    same "$(rle '.BA2C$C4.C$.4C!' WireWorld | facts '.kind, .period, .mod, .symmetry')" "oscillator 10 5 C1"
    same "$(rle 'BA8C!' WireWorld | facts '.kind, .lifespan, .final_population, .census')" "settles 10 10 null"
    same "$(rle 'A!' /2/9 | facts '.kind, .lifespan, .final_population')" "settles 8 0"
    contains "$(rle '2A$2B!' /2/3 | lifeinfo)" "in Generations rules"
    same "$(rle '2o$2o!' R2,C0,M0,S3..3,B9..9,NM | facts '.kind, .apgcode, .min_rule')" "still_life xs4_33 null"
}

@test "a long period and a late cycle are found with states" {
    rle ".BA498C\$C500.C\$.500C!" WireWorld >loop.rle
    same "$(facts '.kind, .period' <loop.rle)" "oscillator 1002"
    same "$(rle 'BA998C!' WireWorld | facts '.kind, .lifespan')" "settles 1000"
    same "$(facts '.kind, .generations_tried' -n 500 <loop.rle)" "unknown 500"
}
