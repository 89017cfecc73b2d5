# shellcheck shell=sh
# What run_tests.sh and on_board.sh share.

die() {
    printf 'run_tests.sh: %s\n' "$1" >&2
    exit 2
}

# Each argument after a space, quoted for a shell if it needs that.
quote() {
    for word; do
        case $word in
        '' | *[!A-Za-z0-9_./:,@%+-]*)
            word=$(printf '%sx' "$word" | LC_ALL=C sed "s/'/'\\\\''/g")
            printf " '%s'" "${word%x}"
            ;;
        *) printf ' %s' "$word" ;;
        esac
    done
}
