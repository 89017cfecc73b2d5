#!/bin/sh
# run_tests.sh [--emulator COMMAND | --console COMMAND | --ssh HOST | --adb SERIAL] [ARGUMENT...]
# Chooses where clbringup runs, and passes every other argument on. O names the build folder.
set -eu
root=$(dirname "$0")
# shellcheck source=scripts/words.sh
. "$root/scripts/words.sh"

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

# run_announced WHAT COMMAND: an exit code counts only if the runner said that it ended with it.
run_announced() {
    for file in running finished exit; do : >"$scratch/$file"; done
    { eval "$2" 2>&1 >&3 3>&- | (trap '' INT && follow); } 3>&1
    status=$(cat "$scratch/exit")
    [ -s "$scratch/finished" ] || [ ! -s "$scratch/running" ] ||
        printf 'run_tests.sh: the run ended during %s\n' "$(cat "$scratch/running")" >&2
    case ${status:=1} in
    0 | 77 | 125)
        [ "$(cat "$scratch/finished")" = "$status" ] ||
            die "$1 gave exit code $status, but clbringup did not report that it finished with it"
        ;;
    esac
}

can_fork() {
    case $("$1" --help 2>/dev/null </dev/null) in *--console*) ;; *) false ;; esac
}

# Sets runner: a clbringup for this machine, to steer the target's. It needs no tests of its own.
find_runner() {
    runner=$binary
    ! can_fork "$runner" || return 0
    runner=$folder/host/clbringup
    [ -z "$(find "$runner" -newer "$binary" 2>/dev/null)" ] || return 0
    headers=$(cd "$folder/gen/opencl" 2>/dev/null && pwd) || headers=
    # The environment may be set up for the cross compiler.
    env -i PATH="$PATH" HOME="${HOME:-}" make -s -C "$root" O="$O/host" STAGES= SUPPORT_SOURCES= LISTS_FOR=any \
        ${headers:+"OPENCL_INCLUDE=$headers"} ${HOSTCC:+"CC=$HOSTCC"} "$O/host/clbringup" >/dev/null ||
        die "cannot build $runner, which steers the target; HOSTCC names the compiler for it"
    touch "$runner"
}

# What the user would type to run something in the same way. The runner puts it in its hints.
command=$(quote "$0")
[ "${O:=build}" = build ] || command=" O=$(quote "$O" | cut -c2-)$command"
case $O in /*) folder=$O ;; *) folder=$root/$O ;; esac
binary=$folder/clbringup

transport='' where='' passed='' kernels='' record_kernels='' runs_alone=''
while [ $# -gt 0 ] && [ "$1" != -- ]; do
    case $1 in --*=*) value=${1#*=} ;; *) value=${2:-} ;; esac
    case ${1%%=*} in
    --emulator | --console | --ssh | --adb)
        [ -n "$value" ] || die "${1%%=*} needs a value"
        [ "${transport:-${1%%=*}}" = "${1%%=*}" ] || die "give $transport or ${1%%=*}, not both"
        transport=${1%%=*} where=$value
        command=$command$(quote "$transport" "$where")
        [ "$1" != "$transport" ] || shift
        shift
        continue
        ;;
    --junit) spoil_junit "$value" ;;
    --kernels) kernels=$value ;;
    --record-kernels) record_kernels=$value ;;
    --wrap | --no-fork) runs_alone=$runs_alone${1%%=*} ;;
    esac
    passed=$passed$(quote "$1")
    shift
done
patterns=$(quote "$@")
eval "set -- $passed$patterns"
export CLBRINGUP_COMMAND="${command# }"

if [ "$transport" = --console ]; then
    find_runner
    CLBRINGUP_OWN_ARGUMENTS=2 exec "$runner" --console "$where" "$@"
fi
[ -f "$binary" ] || die "there is no $binary; run make first"
[ -s "$binary" ] || die "$binary is empty; delete it and run make"
if [ -z "$transport" ]; then
    # A shell runs a damaged file as a script, which may well exit with 0.
    case $("$binary" --version) in 'clbringup '*) ;; *) die "$binary is damaged, or built for another machine" ;; esac
    # With no fork the exit code may be the driver's own, from _exit(0).
    [ "$runs_alone" = --no-fork ] || ! can_fork "$binary" || exec "$binary" "$@"
fi

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
if [ "${transport:---emulator}" = --emulator ]; then
    scale=1 what=$binary
    [ -z "$transport" ] || scale=10 what='the emulator'
    export CLBRINGUP_OWN_ARGUMENTS=3
    run_announced "$what" "{ status=0; $where$(quote "$binary" --announce --timeout-scale $scale "$@") || status=\$?
        echo \$status >\"\$scratch/exit\"; }"
    exit "$status"
fi

for setting in "transport=$transport" "board=$where" "binary=$binary" "kernels=$kernels" "record_kernels=$record_kernels"; do
    printf 'export%s\n' "$(quote "$setting")"
done >"$scratch/settings"
on_board=$(quote sh "$root/scripts/on_board.sh" "$scratch/settings")
eval "$on_board prepare"
status=0
if [ -n "$runs_alone" ]; then
    run_announced "$where" "$on_board$(quote run "$passed" "$patterns")"
else
    find_runner
    CLBRINGUP_OWN_ARGUMENTS=2 "$runner" --console "exec$on_board serve" "$@" || status=$?
fi
eval "$on_board finish"
exit "$status"
