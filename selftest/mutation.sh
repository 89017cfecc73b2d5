#!/bin/sh
# Runs the tests on the lying driver.
#   mutation.sh [LIE|STAGE...]             which case catches each lie
#   mutation.sh --programs [STAGE...]      for each program, a lie of its stage that it catches
#   mutation.sh --modes [MODE|PATTERN...]  false alarms under the odd but legal modes
#   mutation.sh --list [LIE|STAGE...]      each lie, its stage, and the features that it needs
# A lie that its own stage misses is tried on the others, or on those in OTHER_STAGES.
# Exits with 1 if a lie escapes, a program catches none, or a mode raises an alarm.
set -euf
liar=$(dirname "$0")/liar
# shellcheck source=selftest/liar/harness.sh
. "$liar/harness.sh"

# The hooks in a folder or a file, as "NAME STAGE FEATURES FUNCTION"; lie.h says how they are written.
hooks_in() {
    # shellcheck disable=SC2016
    find "$liar/$1" -name '*.c' | LC_ALL=C sort | xargs awk '
        FNR == 1 { stage = FILENAME; sub(/.*\//, "", stage); sub(/[-.].*/, "", stage) }
        /^\/\*/ { needs = stage ~ /^(image|svm|subdevice|multi_device|il|pipe|device_enqueue)$/ ? stage : "-" }
        match($0, /Needs [a-z_0-9]+\./) { needs = substr($0, RSTART + 6, RLENGTH - 7) }
        /^[A-Z_]+\(/ {
            text = $0
            while (text !~ /,.*[,)]/ && (getline) > 0) text = text $0
            split(text, part, /[(,)] */)
            builtin = part[3] ~ /^"[a-z_0-9]+"$/ ? substr(part[3], 2, length(part[3]) - 2) : "-"
            if (!seen[part[2]]++) print part[2], stage, needs, builtin
        }'
}

chosen_lies() {
    hooks_in lies >"$work/all"
    for word; do
        grep -Eq "^$word |^[^ ]+ $word " "$work/all" || die "no lie or stage is named '$word'"
    done
    awk -v words=" $* " 'words == "  " || index(words, " " $1 " ") || index(words, " " $2 " ")' \
        "$work/all"
}

find_features() {
    : >"$work/notes"
    run_with note_features --devices
    features="- $(sort -u "$work/notes" | tr '\n' ' ')"
}

fails_with() {
    run_with "$@" --fail-fast
    [ -n "$(new_failures)" ]
}

# Whether a failure is the lie's doing: it comes again with the lie, and not without. A lie that
# counts calls needs the whole program, and one about a race may need another try.
is_confirmed() {
    ! fails_with '' "$2" && {
        fails_with "$1" "$2" || fails_with "$1" "${2%%:*}" || fails_with "$1" "${2%%:*}"
    }
}

# The liar gave up, or its wrapper did not compile.
is_broken() {
    grep -E '(^|[ #])liar: |error.*liar_|liar_.*error' "$work/report" >"$work/trouble"
}

# hunt LIE PATTERN: sets the verdict, and succeeds, if there is no need to look further.
hunt() {
    while run_with "$1" --fail-fast "$2"; do
        if is_broken; then
            verdict="BROKEN $(head -n 1 "$work/trouble")"
            return 0
        fi
        failure=$(new_failures | head -n 1)
        [ -n "$failure" ] || return 1
        how=${failure#* }
        if grep -q 'changed a source' "$work/notes" && grep -q '^# .*error:' "$work/report"; then
            how="$how in the compiler: see that the lie is not at fault"
        fi
        if is_confirmed "$1" "${failure% *}"; then
            verdict="caught ${failure% *} ($how)"
            return 0
        fi
        echo "flake: ${failure% *}" >&2
        ! is_set_aside "${failure% *}" || return 1
        set_aside "${failure% *}"
    done
}

# The cases that are named after a function. Those of math are FUNCTION.TYPE.
cases_of() {
    case $1 in
    math | math/*) echo "$1:$2.*" ;;
    *) echo "$1:*$2*" ;;
    esac
}

# judge LIE STAGE FUNCTION
judge() {
    : >"$work/notes"
    if has_word "$2" "$stages"; then
        named=$(cases_of "$2" "$3")
        if [ "$3" != - ] && run_honestly "$named" && hunt "$1" "$named"; then return; fi
        take_baseline "$2"
        if hunt "$1" "$2"; then return; fi
    fi
    for other in ${OTHER_STAGES-$stages}; do
        [ "$other" != "$2" ] || continue
        take_baseline "$other"
        if hunt "$1" "$other"; then return; fi
    done
    verdict='ESCAPED never told: no test, or no answer of the driver, gave it the chance'
    [ ! -s "$work/notes" ] || verdict='ESCAPED told, and not noticed'
}

hunt_lies() {
    chosen_lies "$@" >"$work/lies"
    caught=0 missed=0 elsewhere=''
    while read -r lie stage needs builtin; do
        verdict="needs $needs"
        if has_word "$needs" "$features"; then judge "$lie" "$stage" "$builtin"; fi
        printf '%-50s %s\n' "$stage/$lie" "$verdict"
        case $verdict in
        caught*) caught=$((caught + 1)) ;;
        needs*) elsewhere="$elsewhere $lie" ;;
        *) missed=$((missed + 1)) ;;
        esac
    done <"$work/lies"
    echo "$caught caught, $missed not"
    [ -z "$elsewhere" ] || printf '%s\n  OCL_ICD_VENDORS=DRIVER make mutation ARGS="%s"\n' \
        'The rest need a driver with more features:' "${elsewhere# }"
    [ "$missed" -eq 0 ]
}

# Runs each lie on the programs that have caught none yet. A blocked case did not reach its subject.
match_stage() {
    take_baseline "$1"
    left=''
    for program in $(all_programs | grep "^$1/"); do
        if grep -E "^ok [0-9]+ - $program(:|\$)" "$work/honest.$1" | grep -vq '# SKIP'; then
            left="$left $program"
        else
            printf '%-40s %s\n' "$program" 'passes no case on this driver'
        fi
    done
    # A stage with no lies of its own, such as regression, may catch any.
    hooks_in lies >"$work/all"
    grep "^[^ ]* $1 " "$work/all" >"$work/lies" || cp "$work/all" "$work/lies"
    while [ -n "$left" ] && read -r lie _ needs builtin; do
        has_word "$needs" "$features" || continue
        patterns=$left
        if [ "$1" = math ] && [ "$builtin" != - ]; then
            patterns=$(for program in $left; do cases_of "$program" "$builtin"; done)
        fi
        # shellcheck disable=SC2086
        run_with "$lie" $patterns
        if is_broken; then continue; fi
        for failure in $(new_failures | awk -F '[: ]' '!/BLOCKED$/ && !seen[$1]++' | cut -d' ' -f1); do
            is_confirmed "$lie" "$failure" || continue
            printf '%-40s %s, in %s\n' "${failure%%:*}" "$lie" "${failure#*:}"
            left=$(echo "$left" | tr ' ' '\n' | grep -Fvx -e "${failure%%:*}" -e '' || true)
        done
    done <"$work/lies"
    for program in $left; do
        printf '%-40s %s\n' "$program" 'CATCHES NO LIE'
        status=1
    done
}

match_programs() {
    status=0
    chosen=${*:-$stages}
    for stage in $chosen; do
        match_stage "$stage"
    done
    return "$status"
}

try_modes() {
    known="late_work late_callbacks smallest_limits no_compiler version_1_1 version_1_2 slow_launch"
    known="$known rude_name $(hooks_in modes/within.c | awk '{ printf "%s ", $1 }')"
    modes='' patterns='' status=0
    for given; do
        if has_word "$given" "$known"; then modes="$modes $given"; else patterns="$patterns $given"; fi
    done
    for mode in ${modes:-$known}; do
        hooks_in modes/within.c | grep "^$mode within " >"$work/hook" || echo '- - - -' >"$work/hook"
        read -r _ _ needs builtin <"$work/hook"
        if ! has_word "$needs" "$features"; then
            echo "$mode: needs $needs"
            continue
        fi
        chosen=$patterns
        if [ -z "$chosen" ] && [ "$builtin" != - ]; then
            chosen=$(cases_of math "$builtin")
            run_honestly "$chosen" || true
        else
            # shellcheck disable=SC2086
            for stage in $("$O/clbringup" --list $chosen | cut -d/ -f1 | uniq); do
                take_baseline "$stage"
            done
        fi
        # shellcheck disable=SC2086
        run_with "$mode" $chosen
        echo "$mode: $(tail -n 3 "$work/report" | sed -n 's/^# \([0-9]* passed.*\)/\1/p')"
        if is_broken || ! grep -q '^1\.\.' "$work/report"; then
            tail -n 3 "$work/report"
            status=1
        fi
        [ -z "$(new_failures)" ] || status=1
        awk '/^(not )?ok |^# again: / { alarm = /^not ok/ && !/# TODO/ }
             alarm { sub(/^not ok [0-9]+ - /, "ALARM "); sub(/^# /, "    "); print "  " $0 }' "$work/report"
    done
    return "$status"
}

action=hunt_lies
case ${1-} in
--list) shift && chosen_lies "$@" && exit ;;
--programs) action=match_programs && shift ;;
--modes) action=try_modes && shift ;;
-*) die "unknown option '$1'; the top of this script lists them" ;;
esac
stages=$(all_stages | tr '\n' ' ')
find_features
"$action" "$@"
