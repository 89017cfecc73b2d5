#!/bin/sh
# repro.sh SOURCE WHOLE RUN_COMMAND...: what `make repro` runs. WHOLE is not empty if the source is
# a whole program already. The variables of mk/daily.mk come from the environment.
set -eu
source=$1 whole=$2 work=$O/repro
shift 2

say() { printf 'make repro: %s\n' "$1" >&2; }
die() { say "$1" && exit 2; }

# finish FILE LIBRARIES
finish() {
    cat "$1" >"$REPRO"
    printf '%s: %s lines; build it with: cc %s %s\n' "$REPRO" "$(wc -l <"$1" | tr -d ' ')" "$REPRO" "$2"
    exit
}

join_sources() {
    say "$1, so the file holds the test's sources"
    sh "$(dirname "$0")/join.sh" "$only_case" >"$work/joined.c"
    # shellcheck disable=SC2086 # CC may hold options
    $CC -idirafter "$O/gen/opencl" -fsyntax-only -w "$work/joined.c" 2>"$work/log" ||
        die "$work/joined.c does not compile, perhaps since two files use one name: $(grep -m 1 error "$work/log")"
    finish "$work/joined.c" '-lOpenCL -lm'
}

verdict_in() { sed -n '/^not ok/{n;p;q;}' "$1"; }

# Runs the candidate as a whole program of the kit, which gives it the same driver and time limits.
shows_the_result() {
    mkdir -p "$work/candidate"
    cp "$work/repro.c" "$work/candidate/repro.c"
    rm -f "$work/kit/clbringup"
    $MAKE O="$work/kit" STAGES=extra EXTRA_TESTS="$work/candidate" "$work/kit/clbringup" >"$work/log" 2>&1 ||
        { cat "$work/log" >&2 && die "$work/repro.c does not build"; }
    again=0
    O=$work/kit "$@" --expect none --format tap extra/repro >"$work/again" 2>&1 || again=$?
    [ "$again" = "$status" ] || return 1
    [ "$status" = 1 ] || return 0

    marked=$(sed -n '/^    \/\* This .*\. \*\/$/=' "$work/repro.c")
    failed=$(sed -n 's/^#.* line \([0-9]*\): .*/\1/p' "$work/again" | head -n 1)
    if grep -q '^    /\* This fails' "$work/repro.c"; then
        [ "${failed:-0}" -gt "$marked" ]
    else
        [ -z "$failed" ] && [ "$(verdict_in "$work/again")" = "$(verdict_in "$work/journal")" ]
    fi
}

[ -n "$source" ] || die "there is no program '${TEST%%:*}'; give TEST=stage/name:case"
[ -z "$whole" ] || finish "$source" -lOpenCL
only_case=
case $TEST in *:*) only_case=${TEST#*:} ;; esac
case $only_case in *[\\\"*?]*) die 'name one case, with no glob' ;; esac
[ -n "$only_case" ] || ! grep -Eq 'CASE|REJECTS|#include "lib/' "$source" ||
    die "name one case, as in TEST=${TEST%:}:CASE"
case ${SEED:=1}${INPUTS:=0} in *[!0-9]*) die 'SEED and INPUTS are whole numbers' ;; esac
export SEED INPUTS
mkdir -p "$work"

[ $# != 1 ] || "$@" --devices >/dev/null 2>&1 ||
    join_sources 'there is no device to run the case on, or to check its name'
status=0
# shellcheck disable=SC2046 # an option and a number, or nothing
O=$O/record "$@" --expect none --format tap --seed "$SEED" $([ "$INPUTS" = 0 ] || echo "--inputs $INPUTS") \
    "$TEST" >"$work/journal" || status=$?
[ $status != 77 ] || join_sources 'the case skips on this device'
[ $status -le 1 ] || exit 2

comment=$(
    printf '%s, from clbringup (MIT licence). It exits with 0 on a working driver:\n' "$TEST"
    printf '    cc %s -lOpenCL && ./a.out\n' "${REPRO##*/}"
    sed -n '/^not ok/,/^[^#n]/s/^# *//p' "$work/journal" | grep -Ev '^(again: |last calls|FAIL$)' | head -n 4 | cut -c1-300
)
reason='its calls alone do not give the same result'
[ $status = 0 ] && extents=passed || extents='calls data all'
: >"$work/repro.c"
for extent in $extents; do
    mv "$work/repro.c" "$work/tried.c"
    "$O/record/write-reproducer" "$extent" "$comment" <"$work/journal" >"$work/repro.c" 2>"$work/log" ||
        { reason=$(cat "$work/log") && break; }
    ! grep -q 'No input was wrong' "$work/repro.c" ||
        say 'the case passes on this device, so the file holds only the input with the largest error'
    cmp -s "$work/repro.c" "$work/tried.c" || ! shows_the_result "$@" || finish "$work/repro.c" -lOpenCL
done
join_sources "$reason"
