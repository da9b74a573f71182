# Completes Orrery's subcommands, flags and choices, which the program lists itself, and otherwise file names.
_orrery() {
    mapfile -t COMPREPLY < <("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
    if ((COMP_CWORD == 1)) && [[ $2 != -* ]]; then
        compopt -o filenames
        mapfile -t -O "${#COMPREPLY[@]}" COMPREPLY < <(compgen -f -- "$2")
    fi
}
complete -o default -F _orrery orrery
