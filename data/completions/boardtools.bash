# Bash completion for all the boardtools. It reads the tool's --help, so it is never out of date.

# One line for each option.
_boardtools_options() {
    "${1/#\~/$HOME}" --help 2>/dev/null |
        awk '/^  (-.,|   ) --/ { printf "\n"; listing = 1 } !NF { listing = 0 } listing { printf "%s", $0 }'
}

_boardtools() {
    local word=$2 option=$3 row words
    [[ $word != = ]] || word=
    [[ $option != = ]] || option=${COMP_WORDS[COMP_CWORD - 2]}
    while IFS= read -r row || [[ $row ]]; do
        [[ $row =~ ^\ +((-.),\ )?(--[^ ]+)(\ ([^ ]+))? ]] || continue
        words+=" ${BASH_REMATCH[3]}"
        [[ ${BASH_REMATCH[5]} && ($option == "${BASH_REMATCH[2]}" || $option == "${BASH_REMATCH[3]}") ]] ||
            continue
        # No reply leaves the word to the completion of file names.
        [[ $row =~ \{(.*)\}$ ]] || return 0
        mapfile -t COMPREPLY < <(compgen -W "${BASH_REMATCH[1]//,/}" -- "$word")
        return 0
    done < <(_boardtools_options "$1")
    [[ $word != -* ]] || mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}

complete -o default -F _boardtools boardshow lemcheck lemconv lemplay lemsim lemsolve lifeconv \
    lifeedit lifegen lifeinfo lifesolve lifestep tttgen tttplay
