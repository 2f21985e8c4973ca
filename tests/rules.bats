# How rules are spelt.
# shellcheck disable=SC2016 # '$' ends a row of runs.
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
    spells B3/S23 b3/s23 B3S23 S23/B3 23/3 'B3 / S32' B3_S23 Life "Conway's Life" 23/3/2
    spells B36/S23 HighLife highlife 23/36
    spells B2/S /2 B2 Seeds
    spells B2/S34H 34/2h
    spells B2/S013V b2s013v
    spells B2-a/S12 B2cekin/S12 'Just Friends'
    spells B2o/S2m34H b2os2m34h 2-op34/2oH
    spells B2/S2-mH 22da B2/S2opH
    spells 345/2/4 B2/S345/4 B2/S345/C4 B2/S345/G4 g4b2s345 G4/B2/S345 B2S345G4 'Star Wars' StarWars
    spells 34/2/5H 34/2H/5 g5b2s34h
    spells 2-a/3/3 B3/S2cekin/3
    spells MAPLy0PDw/3 MAPLy0PDw==/C3
    spells LifeHistory B3/S23History lifehistory 23/3History
    spells B36/S23Super HighLifeSuper
    spells B3/S23VInvestigator LifeVInvestigator
    spells R5,C0,M1,S34..58,B34..45,NM r5,c2,m1,s34..58,b34..45,nm 5,34,45,34,58 r5b34t45s34t58 "Bosco's Rule"
    spells R2,C3,M1,S4..6,B3..3,NM g3r2b3t3s4t6
    spells R2,C0,S0,6-7,B7-8 R2,C2,S7,0,6,B7-8,NM r2b0000c0s000060z
    spells R1,C0,S,B,N+
    spells JvN29 jvn-29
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

@test "MCell's notations give the rules that they describe" {
    spells B3/S23 NW1,NN1,NE1,WW1,ME0,EE1,SW1,SS1,SE1,HI0,RS2,RS3,RB3 NW1,ME9,RS11,RS12,RB3
    spells 2/23/7H NW1,NN1,NE0,WW1,ME0,EE1,SW0,SS1,SE1,HI7,RS2,RB2,RB3
    spells B/S012V NW0,NN1,NE0,WW1,ME-2,EE1,SW0,SS1,SE0,RS0,RB0
    spells /1/4V C4,NN,S16a,Babbab3ab7a
    spells B13/S13V 201101001100101100110100110010110
    # In each, a cell is born only below a live one, and then one only to the right of it.
    for rule in NW0,NN1,NE0,WW0,EE0,SW0,SS0,SE0,RB1 C0,NM,S,Bab C0,NN,S,Bab 2000000001$(printf %023d 0); do
        same "$(lifestep --rule "$rule" <<<'o!' | cells)" 0,1
    done
    for rule in NW0,NN0,NE0,WW1,EE0,SW0,SS0,SE0,RB1 C0,NM,S,B64ab C0,NN,S,B8ab 201$(printf %030d 0); do
        same "$(lifestep --rule "$rule" <<<'o!' | cells)" 1,0
    done
}

@test "isotropic hexagonal letters are the shapes that they name" {
    same "$(lifestep --rule B2o/S2m34H <<<'2o$2bo!' | cells)" '0,-1 1,0 2,0'
    same "$(lifestep --rule B2m/SH <<<'bo2$2bo!' | cells)" '1,1 2,1'
    same "$(lifestep --rule B2p/SH <<<'obo!' | cells)" 1,0
    same "$(lifestep --rule B3p/S3mH <<<'bo$o$2bo!' | cells)" 1,1
}

@test "a name must be exact, but for case and blanks that tell no two rules apart" {
    spells B3/S2-ei3 Conway--
    spells B3678/S34678 'Day & Night' 'day&night' DayNight
    spells B2o3m56/S2-p4oH 'Hex Life'
    spells B3o/S234-o6H HexLife
    no_rule Conway- 'no rule has this name'
    no_rule High_Life 'no rule has this name'
    no_rule Majority 'the name is used for both B45678/S5678 and R4'
    no_rule boatlife 'the name is used for both'
    no_rule Critters 'it stands for M15,14,13,3,11,5,6,1,7,9,10,2,12,4,8,0, and Margolus rules are not'
}

@test "every name in the list gives the rule that its spelling does" {
    grep -v '^#\|^Majority' "$ROOT/data/rules/aliases.tsv" |
        grep -vE $'\t(M[0-9]|2PCA|W45|234e/e)|\\||L$' >rows
    [ "$(wc -l <rows)" -gt 590 ]
    for column in 1 2; do
        cut -f $column rows | sed 's/.*/x = 0, y = 0, rule = &\n!/' | lifeconv -t rle >read$column
    done
    cmp read1 read2
}

@test "a faulty rule is refused with its cause" {
    no_rule B39/S23 'a cell cannot have 9 neighbours'
    no_rule B5/S2V 'a cell has only 4 neighbours there'
    no_rule B1a/S "'a' is no letter for 1 neighbours"
    no_rule B2a/SH "Hensel's letters do not go with H or V"
    no_rule 23 'it must give births and survivals'
    no_rule B0/S/3 'B0 does not go with more than two states'
    no_rule 2/2/257 'a rule has at most 256 states'
    no_rule B0/SHistory 'History does not go with a B0 rule whose background flashes'
    no_rule 2/2/3Super 'Super goes only with a two-state rule'
    no_rule B3/S23L "LifeViewer's triangular"
    no_rule R501,C0,S1,B1 'the range must be from 1 to 500'
    no_rule R1,C0,S9,B1 'S must run upward, and to 8 at most'
    no_rule R1,C3,S1,B0 'B0 does not go with more than two states'
    no_rule R1,C0,S1,B1,NW1234 'NW takes 9 or 18 hex digits, not 4'
    no_rule R5,C0,S1,B1:T4,9 'a side of its grid is shorter than its range, 5'
    run -2 lifegen --rule R5,C0,S1,B1 --size 4 --torus
    no_rule C0,NN,S17a,B 'a list has more than 16 results'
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
