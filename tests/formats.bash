# Helpers for the tests of the Life formats. TEXT may hold printf's backslash escapes.
load common
export stderr output

# Prints the cells of its input as "x,y x,y ...": cells [OPTION...]
cells() {
    lifeconv --to 106 "$@" | sed '/^#/d; s/ /,/' | paste -sd ' ' -
}

# reads TEXT CELLS [OPTION...]
reads() {
    local found
    found=$(printf %b "$1" | cells "${@:3}" 2>warnings)
    same "$found" "$2"
    same "$(<warnings)" ""
}

# The lines #Whole and #End are left out of the comparison: converts TEXT EXPECTED-TEXT [OPTION...]
converts() {
    local found
    found=$(printf %b "$1" | lifeconv "${@:3}" | sed '/^#Whole$/d; /^#End$/d')
    same "$found" "$(printf %b "$2")"
}

# Nothing may be written: refuses TEXT PART-OF-MESSAGE [OPTION...]
refuses() {
    printf %b "$1" >refused
    run -2 --separate-stderr lifeconv "${@:3}" <refused
    contains "$stderr" "$2"
    same "$output" ""
}

# warns TEXT PART-OF-MESSAGE [OPTION...]
warns() {
    printf %b "$1" >doubtful
    run -0 --separate-stderr lifeconv "${@:3}" <doubtful
    contains "$stderr" "warning: $2"
}

# Prints the population that bgolly reaches: golly_population GENERATIONS FILE [OPTION...]
golly_population() {
    bgolly -m "$1" -i "$1" "${@:3}" "$2" | sed -n '$s/.*: //p' | tr -d ,
}

population() {
    lifestep --population -n "$@" | cut -f 2
}
