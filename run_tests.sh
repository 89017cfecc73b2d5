#!/bin/sh
# run_tests.sh [--emulator COMMAND | --ssh HOST] [ARGUMENT...]
# Chooses where clbringup runs, and passes every other argument on. O names the build folder.
set -eu
root=$(dirname "$0")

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

# The report of an earlier run must not pass for this one's, should this one never write it.
spoil_junit() {
    [ ! -f "$1" ] || cat >"$1" <<END || die "cannot write $1"
<?xml version="1.0" encoding="UTF-8"?>
<testsuites><testsuite name="clbringup" tests="1" failures="0" errors="1">
<testcase classname="clbringup" name="whole_run"><error message="the run did not finish"/></testcase>
</testsuite></testsuites>
END
}

# What the user would type to run something in the same way. The runner puts it in its hints.
command=$(quote "$0")
[ "${O:=build}" = build ] || command=" O=$(quote "$O" | cut -c2-)$command"
case $O in /*) binary=$O/clbringup ;; *) binary=$root/$O/clbringup ;; esac

emulator='' host='' passed='' only_patterns=''
while [ $# -gt 0 ]; do
    case $only_patterns$1 in
    --emulator=* | --ssh=*)
        first=$1
        shift
        set -- "${first%%=*}" "${first#*=}" "$@"
        continue
        ;;
    --emulator | --ssh)
        [ -n "${2:-}" ] || die "$1 needs a value"
        if [ "$1" = --ssh ]; then host=$2; else emulator=$2; fi
        command=$command$(quote "$1" "$2")
        shift
        ;;
    *)
        case $only_patterns$1 in
        --junit) spoil_junit "${2:-}" ;;
        --junit=*) spoil_junit "${1#*=}" ;;
        esac
        [ "$1" != -- ] || only_patterns=x
        passed=$passed$(quote "$1")
        ;;
    esac
    shift
done
eval "set -- $passed"

[ -f "$binary" ] || die "there is no $binary; run make first"
[ -s "$binary" ] || die "$binary is empty; delete it and run make"
[ -z "$emulator" ] || [ -z "$host" ] || die 'give --emulator or --ssh, not both'
if [ -n "$host" ]; then
    # shellcheck source=scripts/over_ssh.sh
    . "$root/scripts/over_ssh.sh"
    run_over_ssh "$@"
fi

export CLBRINGUP_COMMAND="${command# }"
if [ -z "$emulator" ]; then
    # A shell runs a damaged file as a script, which may well exit with 0.
    case $("$binary" --version) in 'clbringup '*) exec "$binary" "$@" ;; esac
    die "$binary is damaged, or built for another machine"
fi
export CLBRINGUP_OWN_ARGUMENTS=2
eval "exec $emulator \"\$binary\" --timeout-scale 10 \"\$@\""
