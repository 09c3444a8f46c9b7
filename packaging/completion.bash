# shellcheck shell=bash
# The words come from the command itself, so that they cannot fall behind it.
_lightsout() {
    local words
    words=$("$1" --complete "${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}
complete -o default -F _lightsout lightsout
