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

# Passes stderr on, but for the lines that say where the run is and how it ended.
follow() {
    while IFS= read -r line || [ -n "$line" ]; do
        case $line in
        'clbringup: running '* | 'clbringup: finished '* | 'clbringup: exit '*)
            line=${line#clbringup: }
            printf '%s\n' "${line#* }" >"$scratch/${line%% *}"
            ;;
        *) printf '%s\n' "$line" >&2 ;;
        esac
    done
}

# An exit code counts only if the runner itself said that it ended with it.
require_finished() {
    [ "$(cat "$scratch/finished")" = "$status" ] ||
        die "$1 gave exit code $status, but clbringup did not report that it finished with it"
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
if [ -z "$emulator$host" ]; then
    export CLBRINGUP_COMMAND="${command# }"
    # A shell runs a damaged file as a script, which may well exit with 0.
    case $("$binary" --version) in 'clbringup '*) exec "$binary" "$@" ;; esac
    die "$binary is damaged, or built for another machine"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
for file in running finished exit; do : >"$scratch/$file"; done
if [ -n "$host" ]; then
    # shellcheck source=scripts/over_ssh.sh
    . "$root/scripts/over_ssh.sh"
    run_over_ssh "$@"
fi

export CLBRINGUP_COMMAND="${command# }" CLBRINGUP_OWN_ARGUMENTS=3
{
    {
        status=0
        eval "$emulator \"\$binary\" --announce --timeout-scale 10 \"\$@\"" || status=$?
        echo $status >"$scratch/exit"
    } 2>&1 >&3 3>&- | (trap '' INT && follow)
} 3>&1
status=$(cat "$scratch/exit")
case $status in 0 | 77 | 125) require_finished 'the emulator' ;; esac
exit "${status:-1}"
