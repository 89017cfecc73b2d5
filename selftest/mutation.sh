#!/bin/sh
# Runs the tests on the lying driver.
#   mutation.sh [LIE|STAGE...]             which case catches each lie
#   mutation.sh --programs [PATTERN...]    for each program, a lie about its subject that it catches
#   mutation.sh --modes [MODE|PATTERN...]  false alarms under the odd but legal modes
#   mutation.sh --list [LIE|STAGE...]      each lie, its stage, and the features that it needs
# A lie is tried on the programs that resemble it, then on its stage, then on the other stages, or
# on those in OTHER_STAGES. The top of liar/harness.sh has more variables.
# Exits with 1 if a lie escapes or its failure does not explain itself, a program catches none, or a mode raises an alarm.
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
    features="- nothing $(sort -u "$work/notes" | tr '\n' ' ')"
}

# Leaves "SCORE LIE STAGE PROGRAM" in $work/likeness, the best first.
find_likeness() {
    all_programs >"$work/programs"
    {
        find "$liar/../../runtime_tests" -name lib -prune -o -name '*.c' -print
        find "$liar/lies" -name '*.c'
    } | xargs awk -f "$liar/likeness.awk" |
        awk 'NR == FNR { built[$1]; next } $4 in built' "$work/programs" - |
        LC_ALL=C sort -k1,1nr >"$work/likeness"
}

fails_with() {
    run_with "$@" --fail-fast
    [ -n "$(new_failures)" ]
}

can_pass() {
    take_baseline "$1"
    grep '^ok ' "$(baseline_report "$1")" | grep -vq '# SKIP'
}

# is_confirmed LIE CASE VERDICT: whether a failure is the lie's doing. The lie was told, and without
# it the case passes. A crash or a time-out may be chance, so it must come again; a lie that counts
# calls needs the whole program for that.
is_confirmed() {
    [ -s "$work/notes" ] || return 1
    case $2 in
    language/*:teardown | math/*:teardown) take_baseline "${2%%:*}" ;;
    language/* | math/*) take_baseline "$2" ;;
    *) take_baseline "${2%%:*}" ;;
    esac
    ! is_set_aside "$2" || return 1
    [ "$3" = FAIL ] || fails_with "$1" "$2" || fails_with "$1" "${2%%:*}"
}

# The liar gave up, or its wrapper did not compile.
is_broken() {
    grep -E '(^|[ #])liar: |error.*liar_|liar_.*error' "$work/report" >"$work/trouble"
}

# lacks CASE: what the message of this failure does not tell someone who has not read the test.
lacks() {
    awk -v name="$1" -v builtin="${builtin:--}" '
        /^(not )?ok / { on = $5 == name; next }
        on { text = text $0 "\n" }
        END {
            file = name; sub(/:.*/, "", file)
            if (file !~ /\/together$/ && !index(text, "_" file ".c:")) printf " the file of the test"
            if (text !~ /# the test shows: /) printf " what the test shows"
            if (text !~ /# see https:/) printf " a link"
            sub(/# again: .*/, "", text)
            named = builtin != "-" && index(name text, builtin)
            if (!named && text !~ /cl[A-Z][A-Za-z]|OpenCL_(C|Env)\.html/) printf " its entry point or built-in function"
        }' "$work/report"
}

# hunt LIE PATTERN...: sets the verdict, and succeeds, if there is no need to look further.
hunt() {
    [ $# -gt 1 ] || return 1
    unconfirmed=''
    while run_with "$@" --fail-fast; do
        if is_broken; then
            verdict="BROKEN $(head -n 1 "$work/trouble")"
            return 0
        fi
        failure=$(new_failures | head -n 1)
        [ -n "$failure" ] && [ "$failure" != "$unconfirmed" ] || return 1
        how=${failure#* }
        if grep -q 'changed a source' "$work/notes" && grep -q '^# .*error:' "$work/report"; then
            how="$how in the compiler: see that the lie is not at fault"
        fi
        lacking=$(lacks "${failure% *}")
        if is_confirmed "$1" "${failure% *}" "${failure#* }"; then
            verdict="caught ${failure% *} ($how)"
            [ -z "$lacking" ] || verdict="UNEXPLAINED ${failure% *} lacks$lacking"
            return 0
        fi
        unconfirmed=$failure
        is_set_aside "${failure% *}" || set_aside "${failure% *}"
    done
}

# The cases that are named after a function. Those of math are FUNCTION.TYPE.
cases_of() {
    case $1 in
    math | math/*) echo "$1:$2.*" ;;
    *) echo "$1:*$2*" ;;
    esac
}

# likely LIE FIRST LAST: some of the programs that resemble a lie. Its own stage counts double, and
# the slow stages only for their own lies.
likely() {
    awk -v lie="$1" '$2 != lie { next }
        index($4, $3 "/") == 1 { print 2 * $1, $4; next }
        $3 !~ /^(language|math)$/ && $4 !~ /^(language|math|stress)\// { print $1, $4 }' "$work/likeness" |
        LC_ALL=C sort -k1,1nr | awk '!seen[$2]++ { print $2 }' | sed -n "$2,$3p"
}

# judge LIE STAGE FUNCTION
# shellcheck disable=SC2046
judge() {
    : >"$work/notes"
    named=$(awk -v lie="$1" '$1 == lie { print $2 }' "$liar/seen_by.txt")
    if [ -n "$named" ]; then
        verdict="needs a driver that passes $named"
        if is_set_aside "$named" || hunt "$1" "$named" || ! can_pass "$named"; then return; fi
        verdict="ESCAPED $named"
        [ -n "${OTHER_STAGES-all}" ] || return 0
    fi
    if [ "$3" != - ]; then
        if hunt "$1" "$(cases_of "$2" "$3")"; then return; fi
        # Under a lie every source is new to the compiler, so a wider search takes minutes.
        verdict="ESCAPED the cases named after $3"
        if [ -z "${OTHER_STAGES-all}" ] && grep -q '^ok ' "$work/report"; then return; fi
    fi
    if hunt "$1" $(likely "$1" 1 1) || hunt "$1" $(likely "$1" 2 3); then return; fi
    if hunt "$1" $(likely "$1" 4 6); then return; fi
    likely "$1" 1 6 >"$work/tried"
    if hunt "$1" $(grep "^$2/" "$work/programs" | grep -Fvx -f "$work/tried"); then return; fi
    for other in ${OTHER_STAGES-$stages}; do
        if [ "$other" != "$2" ] && hunt "$1" "$other"; then return; fi
    done
    verdict='ESCAPED never told: no test, or no answer of the driver, gave it the chance'
    [ ! -s "$work/notes" ] || verdict='ESCAPED told, and not noticed'
}

hunt_lies() {
    chosen_lies "$@" >"$work/lies"
    find_likeness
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
        'The rest need another driver:' "${elsewhere# }"
    [ "$missed" -eq 0 ]
}

# The lies that seen_by.txt gives a program; those of its stage, by likeness; then any like it.
lies_for() {
    awk -v program="$1" -v stage="${1%/*}" '
        NR == FNR { line[$1] = $0; if ($2 == stage) own[++count] = $1; next }
        FILENAME ~ /seen_by/ { if (index($2 ":", program ":") == 1 && !seen[$1]++) print line[$1]; next }
        $4 == program && !seen[$2]++ { if ($3 == stage) print line[$2]; else other[++others] = $2 }
        END {
            for (i = 1; i <= count; i++) if (!(own[i] in seen)) print line[own[i]]
            for (i = 1; i <= others && i <= 12; i++) print line[other[i]]
        }' "$work/all" "$liar/seen_by.txt" "$work/likeness"
}

# A blocked case did not reach its subject, so it does not count.
match_program() {
    lies_for "$1" >"$work/lies"
    tries=0
    while read -r lie _ needs builtin; do
        has_word "$needs" "$features" || continue
        pattern=$1
        [ "$builtin" = - ] || [ "${1%/*}" != math ] || pattern=$(cases_of "$1" "$builtin")
        : >"$work/notes"
        if hunt "$lie" "$pattern"; then
            case $verdict in BROKEN* | *BLOCKED* | *'in the compiler'*) ;; *)
                verdict="$lie, in ${verdict#*:}"
                return
                ;;
            esac
        fi
        [ $((tries += 1)) -eq 1 ] || continue
        verdict='passes no case on this driver'
        can_pass "$1" || return 0
    done <"$work/lies"
    verdict='CATCHES NO LIE'
    [ "$tries" -gt 0 ] && status=1 || verdict='has no lie that this driver can tell'
}

match_programs() {
    status=0
    hooks_in lies >"$work/all"
    find_likeness
    programs=$("$O/clbringup" --list "$@")
    for program in $programs; do
        match_program "$program"
        printf '%-40s %s\n' "$program" "$verdict"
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
            for program in $("$O/clbringup" --list $chosen); do
                take_baseline "$program"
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
set_known_aside
find_features
"$action" "$@"
