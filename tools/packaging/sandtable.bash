# shellcheck shell=bash
# Completes sandtable's commands and options from its own help, and otherwise file names.

_sandtable() {
    local typed=${COMP_WORDS[COMP_CWORD]} words=
    if ((COMP_CWORD == 1)); then
        words=$("${COMP_WORDS[0]}" --help | sed -nE 's/^  ([a-z]+) .*/\1/p')
    elif [[ $typed == -* ]]; then
        words=$("${COMP_WORDS[0]}" "${COMP_WORDS[1]}" --help 2>/dev/null |
            sed -nE 's/^  (-h,)?(--[a-z-]+).*/\2/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$typed")
}

complete -o default -F _sandtable sandtable
