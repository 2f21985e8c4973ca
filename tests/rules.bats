# How rules are spelt.
load formats

# spells CANONICAL SPELLING...
spells() {
    local spelling
    for spelling in "$@"; do
        converts "x = 0, y = 0, rule = $spelling\n!" "x = 0, y = 0, rule = $1\n!" -t rle
    done
}

# The same for a rule with a grid, whose position is always written.
spells_grid() {
    local spelling
    for spelling in "$@"; do
        converts "#Life 1.06\n#R 23/3:$spelling" "#Life 1.06\n#R 23/3:$1" -t 106
    done
}

no_rule() {
    refuses "x = 1, y = 1, rule = $1\no!" "<stdin>:1:22: rule '$1': $2"
}

@test "random rules of every family survive being spelt and read" {
    unit rules
}

@test "every spelling gives the canonical one" {
    spells B3/S23 b3/s23 B3S23 S23/B3 23/3 'B3 / S32' B3_S23 Life "Conway's Life" LifeHistory 23/3/2
    spells B36/S23 HighLife highlife 23/36 B36/S23History
    spells B2/S /2 B2 Seeds
    spells B2/S34H 34/2h
    spells B2/S013V b2s013v
    spells B2-a/S12 B2cekin/S12 'Just Friends'
    spells W110 w110
    spells B3/S23 MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA
}

@test "every grid has its canonical spelling" {
    spells_grid T30,30 t30 T30+30,30
    spells_grid P0,20 p0,20
    spells_grid T30,20-3
    spells_grid 'K30,20*' K30,20
    spells_grid 'K30*+1,20' 'k30*+5,20'
    spells_grid C30,20
    spells_grid S30 s30,30
}

@test "a rule without letters has survival first, wherever it stands" {
    local rule
    for rule in B2/S /2; do
        same "$(printf 'x = 2, y = 1, rule = %s\n2o!' $rule | lifestep | cells)" '0,-1 1,-1 0,1 1,1'
    done
    converts '#r 23/36\nx = 1, y = 1\no!' 'x = 1, y = 1, rule = B36/S23\no!' -t rle
    converts '#Life 1.05\n#R B234\n*' 'x = 1, y = 1, rule = B234/S\no!' -t rle
    converts 'x = 1, y = 1, rules = 23/36\no!' 'x = 1, y = 1, rule = B36/S23\no!' -t rle
}

@test "each bit of a MAP's index is the neighbour that it is in Golly" {
    local pair
    for pair in VVVVVVVVVVVVVVVVVVVVVQ:0,1 MzMzMzMzMzMzMzMzMzMzMw:1,1 AAAAAAAAAAD//////////w:0,-1 \
        VVVVVQ:0,-1 AP8A/w:1,0 "$(printf %085dQ 0 | tr 0 V):-1,-1"; do
        same "$(lifestep --rule "MAP${pair%:*}" <<<'o!' | cells)" "${pair#*:}"
    done
}

@test "rules with more than two states are refused by name" {
    no_rule 345/2/4 'Generations rules are not supported'
    no_rule B2/S345/C4 'Generations rules are not supported'
    no_rule g4b2s345 'Generations rules are not supported'
    no_rule R5,C0,M1,S34..58,B34..45,NM 'Larger than Life rules are not supported'
    no_rule WireWorld 'no two-state rule has this name, and rule tables are not supported'
}

@test "a faulty rule is refused with its cause" {
    no_rule B39/S23 'a cell cannot have 9 neighbours'
    no_rule B5/S2V 'a cell has only 4 neighbours there'
    no_rule B1a/S "'a' is no letter for 1 neighbours"
    no_rule B2a/SH "Hensel's letters do not go with H or V"
    no_rule 23 'it must give births and survivals'
    no_rule W31 'W takes an even number'
    no_rule B3/S23:T10+1,10+1 'only one side of a grid can have a shift'
    no_rule B3/S23:S10,11 'a sphere must be square'
    no_rule B3/S23:T2000000001 "a grid's side must be"
}

@test "bgolly takes our spelling of random rules to mean the same" {
    need bgolly
    local rule
    for rule in $(unit rules 48); do
        lifegen --size 24 --rule "$rule" -o soup.rle
        same "$rule $(population 4 soup.rle)" "$rule $(golly_population 4 soup.rle)"
    done
}
