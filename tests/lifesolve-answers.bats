# lifesolve: templates, --all, and the everyday questions about a box.
load common

prepare() {
    need jq cadical
}

facts() {
    lifeinfo --json | jq -r "[$1] | map(tostring) | join(\" \")"
}

picture() {
    boardshow | tail -n +2
}

@test "the built-in solver goes through every solution once" {
    unit life_enumerate
}

@test "--all gives the published numbers of still lifes" {
    same "$(lifesolve --all --box 6x6 --period 1 --max-population 8 | lifeinfo --census | grep -c xs)" 21
    counts=$(PATH=/nowhere "$(command -v lifesolve)" --all --box 8x8 --period 1 --max-population 10 |
        lifeinfo --census | grep -o 'xs[0-9]*' | cut -c3- | sort -n | uniq -c | awk '{ printf "%s:%s ", $2, $1 }')
    same "$counts" "4:2 5:1 6:5 7:4 8:9 9:10 10:25 "
}

@test "--all writes each answer once, whatever its place, phase or orientation" {
    same "$(lifesolve --all --box 5 --period 4 --shift 1,1 | facts .name)" glider
    same "$(lifesolve --all --box 4 --period 2 | facts .name | sort | xargs)" "beacon blinker clock toad"
    same "$(lifesolve --all --fewest --box 5 --period 1 | facts .name | sort | xargs)" "block tub"
    for options in "--box 5 --period 1" "--box 4 --period 2 --rule B2/S34H" "--box 6 --period 1 --symmetry D2"; do
        read -ra words <<<"$options"
        lifesolve --all "${words[@]}" | facts .apgcode >codes
        [ -s codes ]
        same "$(sort codes | uniq -d)" ""
    done
    same "$(lifesolve --all --box 5 --period 1 --max-population 4 --rule B3/S23:T5,5 | facts .population | xargs)" "4 4"
}

@test "--all agrees with an outside solver, and goes for parents too" {
    same "$(lifesolve --all --box 4 --period 1 --solver 'cadical -q' | facts .apgcode | sort)" \
        "$(lifesolve --all --box 4 --period 1 | facts .apgcode | sort)"
    lifesolve --all --margin 1 --max-population 4 "$ROOT/patterns/block.lif" >parents.lif
    [ "$(grep -c '^#Life' parents.lif)" -ge 3 ]
    same "$(lifestep parents.lif | facts .name | sort -u)" block
}

@test "--all ends with 1 if there is none, and with 3 and its answers so far if time runs out" {
    run -1 lifesolve --all --box 4 --period 3
    run -3 lifesolve --all --box 12 --period 1 --time 0.5 -o all.lif
    contains "$output" "before all the answers were found"
    same "$(facts .kind <all.lif.partial | sort -u)" still_life
}

@test "a roomy box is answered from a smaller or a symmetric one" {
    same "$(lifesolve --box 8x8 --period 4 --time 60 | facts .period)" 4
    same "$(lifesolve --box 10x10 --period 5 --time 60 | facts .period)" 5
    same "$(lifesolve --box 12x12 --period 4 --shift 2,0 --max-population 9 | facts .population)" 9
    same "$(lifesolve --box 9x12 --period 4 --symmetry D2 --time 60 | facts '.period, .symmetry[0:1]')" "4 D"
}

@test "a template completes a pattern, in the place where it is drawn" {
    printf '%s\n' 'oo??' 'o???' '???o' '??oo' >beacon.txt
    same "$(lifesolve --template beacon.txt --period 2 --fewest | boardshow)" \
        $'generation=0 population=6 view=-2,-2,4x4\n**..\n*...\n...*\n..**'
    same "$(echo ooo | lifesolve --template - --period 2 | facts .name)" blinker
    run -1 lifesolve --template - --period 2 --margin 0 <<<ooo
    same "$output" "lifesolve: no oscillator fits the template, within a margin of 0"
    same "$(printf '.o.\n..?\no?o\n' | lifesolve --template - --period 4 --shift 1,1 -m 0 | facts .name)" glider
    same "$(printf '?oo?\n????\n????\n' | lifesolve --template - --period 1 --symmetry D2 --all |
        facts .name | sort | xargs)" "beehive block"
}

@test "a template's generations follow each other, or are named" {
    printf '???\n???\n???\n\n.o.\n.o.\n.o.\n' >next.txt
    same "$(lifesolve --template next.txt | lifestep | picture)" $'*\n*\n*'
    printf '# A grandparent\r\n\r\nGeneration 2:\r\n\r\n  O * # the top\r\n  o o\r\n' >named.txt
    same "$(lifesolve --template named.txt -m 1 | lifestep -n 2 | picture)" $'**\n**'
    printf '???\n???\n\ngenerations 1-2\n===\n===\n' >same.txt
    same "$(lifesolve --template same.txt --all | facts .name)" block
}

@test "the manual's catalyst eats its glider" {
    sed -n '/^# A still life/,/^\.Ed/p' "$ROOT/man/life-template.5" | sed '$d; s/^\\&//' >eater.txt
    lifesolve --template eater.txt --fewest >found.lif
    same "$(lifestep -n 0 -p found.lif | cut -f2) $(lifestep -n 20 found.lif | facts '.kind, .population')" "12 still_life 7"
}

@test "a bad template is refused, with its place and cause" {
    while IFS='|' read -r text complaint; do
        printf '%b' "$text" >bad.txt
        run -2 lifesolve --template bad.txt --period 2
        contains "$output" "$complaint"
    done <<'TABLE'
|bad.txt: the template has no cells
o.\n.x\n|bad.txt:2:2: unexpected 'x'
o.\n.\n|bad.txt:2:2: this row is 1 wide and the first is 2
o.\n.o\n\n..\n|bad.txt:4: this drawing is 1 high and the first is 2
o=\n|bad.txt:1:2: = means as in generation 0
generation one\no\n|bad.txt:1:12: expected a generation
o\ngeneration 0\no\n|bad.txt:2:12: the generations must rise
generation 2-1\no\n|the generations must rise
generation 1\ngeneration 2\no\n|bad.txt:1: no cells follow
generation 40000\noo\n|more than the limit
generation 3\no\n|past the period
TABLE
    echo ooo >only.txt
    run -2 lifesolve --template only.txt
    contains "$output" "draw a later one, or give --period"
    run -2 lifesolve --template only.txt --period 2 -o only.txt
    same "$(cat only.txt)" ooo
}
