# shellcheck shell=sh
# What the scripts share that run the tests on the lying driver. O names the build folder, and
# OCL_ICD_VENDORS the real driver. KNOWN names lists of its failures, if expected/ has none.

: "${O:=build}"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'exit 130' INT TERM
unset LIAR LIAR_FAULT LIAR_FAIL_CALL
: >"$work/baseline"

die() {
    printf '%s: %s\n' "${0##*/}" "$1" >&2
    exit 2
}

# OPTIONS holds more options for clbringup, such as -j1 or --timeout-scale 3.
on_liar() {
    # shellcheck disable=SC2086
    "$O/clbringup" --driver "$O/libliar.so" ${OPTIONS-} "$@" </dev/null
}

all_programs() {
    "$O/clbringup" --list
}

all_stages() {
    all_programs | cut -d/ -f1 | uniq
}

# has_word WORD LIST...
has_word() {
    word=$1
    shift
    case " $* " in *" $word "*) return 0 ;; esac
    return 1
}

is_set_aside() {
    cut -d, -f1 "$work/baseline" | grep -Fqx -e "$1"
}

# Leaves a case out of later runs. Other results cannot be left out, but may be anything.
set_aside() {
    case $1 in
    *:teardown) echo "$1,Flake" ;;
    *:*) echo "$1,Skip" ;;
    *) echo "$1,Flake" ;;
    esac >>"$work/baseline"
}

# Runs what a pattern matches with no lie, and sets the failures aside: they prove nothing.
# Fails if the run was not whole, or nothing matched.
run_honestly() {
    rm -f "$work/failures"
    on_liar --format tap --expect "$work/baseline" --write-expect "$work/failures" "$1" \
        >"$work/report" 2>&1 || true
    [ -e "$work/failures" ] || return 1
    sed -n 's/^\([^#][^,]*\),.*/\1/p' "$work/failures" | while read -r failure; do
        is_set_aside "$failure" || set_aside "$failure"
    done
}

baseline_report() {
    echo "$work/honest.$(echo "$1" | tr / .)"
}

# The same, once.
take_baseline() {
    [ ! -e "$(baseline_report "$1")" ] || return 0
    run_honestly "$1" || die "no baseline for $1: $(tail -n 1 "$work/report")"
    mv "$work/report" "$(baseline_report "$1")"
}

# Saves every run the crashes and hangs that the driver is known for.
set_known_aside() {
    : "${KNOWN=$(on_liar platform/basics 2>&1 | grep -o 'expected/[^ ]*\.txt' | head -n 1)}"
    # shellcheck disable=SC2086
    sed -n 's/^\([^#][^,]*\),.*/\1/p' $KNOWN </dev/null | sort -u | while read -r failure; do
        set_aside "$failure"
    done
}

# run_with HOOKS ARGUMENT...: leaves the report in $work/report.
run_with() {
    hooks=$1
    shift
    LIAR=$hooks LIAR_NOTES=$work/notes on_liar --format tap --expect "$work/baseline" "$@" \
        >"$work/report" 2>&1 || true
}

# The new failures in the last report, as "NAME VERDICT".
new_failures() {
    awk '/^not ok / && !/# TODO/ { name = $5; getline; if ($2 != "UNEXPECTED") print name, $2 }' \
        "$work/report"
}
