# What the tests of boardshow share.
export GUN=$ROOT/patterns/gun.lif GLIDER=$ROOT/patterns/glider.lif DEMO=$ROOT/data/levels/demo.json

# A frame of 40 by 12 pixels with a floor, and with the marks given: frame MARK...
frame() {
    printf '#Life 1.05\n#D Gen=7\n'
    printf '#D Lem.%s\n' 'map 40 12' 'goal 9 5 100' 'count 6 2 1' 'skills 0 0 0 0 0 0 0 0' "$@"
    printf '#P 0 11\n%s\n' '******************************'
}

# A macrocell file of 2^50 live cells, in a square.
huge_square() {
    local level
    printf '[M2]\n#R B3/S23\n%s\n' '********$********$********$********$********$********$********$********$'
    for level in {4..25}; do
        echo "$level $((level - 3)) $((level - 3)) $((level - 3)) $((level - 3))"
    done
}

# Turns Netpbm pictures into rows with a star for each pixel of the dark theme's live colour.
stars() {
    pnmtopnm -plain | tr -s ' \n' '\n' | awk '
        $0 == "P3" { getline width; getline; getline; next }
        { getline green; getline blue
          printf "%s%s", $0 " " green " " blue == "111 232 196" ? "*" : ".", ++n % width ? "" : "\n" }'
}

# Prints how many pixels have a colour, given in decimal: pixels 'RED GREEN BLUE'
pixels() {
    ppmhist -noheader | awk -v colour="$1" '$1 " " $2 " " $3 == colour { n = $5 } END { print n + 0 }'
}
