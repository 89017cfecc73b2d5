# shellcheck shell=sh disable=SC2154,SC2034
# What the checks share. Each runs in an empty folder, with root, build, work, kit and liar set.

# run COMMAND...: keeps its status, its output (both streams) and the seconds that it took.
run() {
    started=$(date +%s)
    "$@" >output 2>&1
    status=$?
    seconds=$(($(date +%s) - started))
}

report() {
    if [ -z "$2" ]; then
        printf 'ok %s: %s\n' "$group" "$1"
    else
        printf 'not ok %s: %s: %s\n' "$group" "$1" "$2"
        [ ! -f output ] || tail -n 25 output | cut -c1-300 | LC_ALL=C sed 's/^/#   /'
    fi
}

# expect NAME STATUS [PATTERN | !PATTERN]...: judges the last run by extended regular expressions.
expect() {
    name=$1 wrong=
    [ "$status" = "$2" ] || wrong="exit $status, want $2"
    shift 2
    for pattern in "$@" '!Sanitizer|runtime error:'; do
        case $pattern in
        !*) ! LC_ALL=C grep -Eaq -e "${pattern#!}" output || wrong="$wrong; found '${pattern#!}'" ;;
        *) LC_ALL=C grep -Eaq -e "$pattern" output || wrong="$wrong; no '$pattern'" ;;
        esac
    done
    report "$name" "$wrong"
}

# holds NAME COMMAND...
holds() {
    name=$1
    shift
    if "$@" >/dev/null 2>&1; then report "$name" ''; else report "$name" "false: $*"; fi
}

# has PROGRAM...: says so when one is missing.
has() {
    for tool; do
        command -v "$tool" >/dev/null || { echo "skip $group: needs $tool" && return 1; }
    done
}

in_project() { make --no-print-directory -C "$root" -j"$jobs" "$@"; }

# build_in FOLDER MAKE_ARGUMENT...: a build of the kit under $work. Ends the group if it fails.
build_in() {
    folder=$work/$1
    shift
    run in_project O="$folder" WERROR=1 "$@"
    [ "$status" = 0 ] || { report "the build in $folder" failed && exit 0; }
}

SANITIZERS='-O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all'
export ASAN_OPTIONS=handle_segv=0:handle_abort=0
export LSAN_OPTIONS="suppressions=$root/selftest/fixtures/leaks.txt:print_suppressions=0"

# Sets demo: the runner and poclu under ASan and UBSan, with the programs of selftest/programs.
build_demo() {
    build_in demo CFLAGS="$SANITIZERS" EXTRA_TESTS=selftest/programs STAGES='demo wrong loose shared levels' \
        SHARING='selftest/programs/14_shared/%' all "$@"
    demo=$work/demo/clbringup
}

# lying FAULT ARGUMENT...: the demo programs on a driver with a gross fault.
lying() {
    fault=$1
    shift
    run env LIAR_FAULT="$fault" "$demo" --driver "$liar" "$@"
}

# Prints the verdicts of a TAP report, without their numbers, sorted.
verdicts() { sed -n 's/^\(\(not \)\{0,1\}ok\) [0-9]* - \([^ ]*\).*/\3 \1/p' "$@" | sort; }

# wait_for PATTERN FILE: for at most a minute.
wait_for() {
    for _ in $(seq 600); do
        ! grep -Eq -e "$1" "$2" 2>/dev/null || return 0
        sleep 0.1
    done
    return 1
}
