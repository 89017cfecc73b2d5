#!/bin/sh
# ignored_status.sh [PATTERN...]: makes the Nth call of a case fail, SAMPLES (5) times for each
# program, drawn with SEED (1), and lists the cases that pass or skip all the same.
set -euf
# shellcheck source=selftest/liar/harness.sh
. "$(dirname "$0")/liar/harness.sh"

seed=${SEED:-1}

# Leaves one line of a file in $drawn.
draw() {
    seed=$(((seed * 1103 + 12347) % 1000003))
    drawn=$(sed -n "$((seed % $(wc -l <"$1") + 1))p" "$1")
}

# The calls in the last report's trace, as "NUMBER FILE:LINE: ENTRY", and "failed" after the one
# that the liar failed. The runner's own look at the device is another process.
traced_calls() {
    awk '/^program / { ours = $2 != "runner/identity"; calls = 0 }
         { sub(/^\[thread [0-9]+\] /, "") }
         ours && /^[^ ]+: cl[A-Za-z0-9]+\(/ { sub(/\(.*/, ""); print ++calls, $0 }
         ours && /liar: failed / { print "failed" }' "$work/report"
}

# Each place in the source has the same chance, however often it runs. clSVMFree has no status.
try_case() {
    run_with '' --trace "$1"
    traced_calls | awk '$3 != "clSVMFree" && !seen[$2 $3]++' >"$work/calls"
    [ -s "$work/calls" ] || return 0
    draw "$work/calls"
    export LIAR_FAIL_CALL="${drawn%% *}"
    run_with '' --trace "$1"
    unset LIAR_FAIL_CALL
    failed=$(traced_calls | awk '$1 == "failed" { print last; exit } { last = $0 }')
    [ -n "$failed" ] || return 0
    tried=$((tried + 1))
    if grep -q '^1\.\.' "$work/report" && [ -z "$(new_failures)" ]; then
        echo "$1 ignores ${failed#* } (LIAR_FAIL_CALL=${failed%% *})"
        ignored=$((ignored + 1))
    fi
}

set_known_aside
tried=0 ignored=0
programs=$("$O/clbringup" --list "$@")
for program in $programs; do
    run_with '' "$program"
    awk '/^ok / && !/# SKIP/ { print $4 }' "$work/report" >"$work/cases"
    samples=${SAMPLES:-5}
    while [ -s "$work/cases" ] && [ $((samples -= 1)) -ge 0 ]; do
        draw "$work/cases"
        try_case "$drawn"
    done
done
echo "$tried calls failed, $ignored of them unnoticed"
[ "$ignored" -eq 0 ]
