#!/bin/bash
# For the tests that source it: what Tab would offer.

# Usage: offers COMPLETION PROGRAM WORD...; the last word is the one being typed. Prints one offer a line.
# shellcheck disable=SC1090,SC1091
offers() (
    set +euo pipefail
    source /usr/share/bash-completion/bash_completion && source "$1" || exit
    shift
    COMP_WORDBREAKS=$' \t\n"\'><=;|&(:'
    COMP_LINE=$*
    COMP_POINT=${#COMP_LINE}
    read -ra COMP_WORDS < <(sed -E 's/[=:]/ & /g' <<<"${*:2}")
    COMP_WORDS=("$1" "${COMP_WORDS[@]}")
    [[ ${*: -1} ]] || COMP_WORDS+=('')
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))

    read -r _ _ function _ < <(complete -p "${1##*/}")
    "$function" "$1" 2>/dev/null
    printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort -u
)
