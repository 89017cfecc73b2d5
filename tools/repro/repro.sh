#!/bin/sh
# repro.sh BUILD SOURCE SUPPORT_SOURCES [SHRINK_COMMAND...]: what `make repro` runs. TEST, SEED,
# INPUTS, REPRO and CC come from the environment.
set -eu
build=$1 source=$2 support=$3 output=$REPRO
shift 3
here=$(dirname "$0")
body=$build/repro.body shrunk=$build/repro.shrunk.c
trap 'rm -f "$body" "$shrunk"' EXIT

die() {
    printf 'make repro: %s\n' "$1" >&2
    exit 2
}

[ -n "$source" ] || die "there is no program '${TEST%%:*}'; give TEST=stage/name:case"
only_case=
case $TEST in *:*) only_case=${TEST#*:} ;; esac
case $only_case in *[\\\"*?]*) die 'name one case, with no glob' ;; esac
# Cases stand in the source, or come from a lib/. A program with none is taken whole.
if grep -q poclu_done "$source" && grep -Eq 'CASE|REJECTS|#include "lib/' "$source"; then
    [ -n "$only_case" ] || die "name one case, as in TEST=${TEST%:}:CASE"
else
    only_case=
fi
case ${SEED:=1}${INPUTS:=0} in *[!0-9]*) die 'SEED and INPUTS are whole numbers' ;; esac

# prune TEST_SOURCE SOURCES
prune() {
    awk -v test="$1" -v sources="$2" -v only_case="$only_case" \
        -v search="poclu runtime_tests . $EXTRA_TESTS" -v names="$build/gen/poclu_names.inc" \
        -f "$here/read.awk" -f "$here/prune.awk"
}

includes() { printf '#include <%s>\n' "$@"; }

whole_case() {
    sources=$here/harness.c.in
    for part in data compare checks abilities fixtures events build launch names explain driver \
        system_posix files pocl_devices pocl_bswap; do
        sources="$sources poclu/$part.c"
    done
    grep '^#define CL_USE_DEPRECATED' poclu/poclu_support.h
    includes CL/cl.h CL/cl_ext.h ctype.h errno.h pthread.h stdarg.h stdbool.h stdint.h stdio.h stdlib.h \
        string.h time.h unistd.h
    printf '\n#define ONLY_CASE "%s"\n#define SEED %su\n#define INPUTS %su\n' "$only_case" "$SEED" "$INPUTS"
    prune "$source" "$sources $support"
}

shrunk_sequence() {
    echo '#define CL_USE_DEPRECATED_OPENCL_1_2_APIS'
    includes CL/cl.h stdio.h stdlib.h string.h
    echo
    grep '^#define ROOM' "$shrunk"
    prune "$shrunk" "$here/sequence_harness.c.in poclu/data.c" | grep -v '^#define ROOM'
}

status=77
[ $# = 0 ] || { "$@" --seed "$SEED" "$only_case" >"$shrunk" && status=0 || status=$?; }
case $status in
0) shrunk_sequence ;;
2) exit 2 ;;
*)
    [ $# = 0 ] || echo 'make repro: no sequence was shrunk, so the file holds the whole case' >&2
    whole_case
    ;;
esac >"$body"

{
    cat <<END
/*
 * $(printf '%s\n' "$TEST" | sed 's|\*/|* /|g'), from clbringup (MIT licence). The test is at the end of this file.
 *     cc ${output##*/} -lOpenCL && ./a.out
 * It prints "ok" and exits 0 if the driver is right.
 * PLATFORM_INDEX and DEVICE_INDEX choose the device.
 */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
END
    awk -v template="$here/libm.c.in" -f "$here/read.awk" -f "$here/libm.awk" "$body" |
        sed -e 's/poclu_/repro_/g' -e 's/POCLU_/REPRO_/g'
} >"$output"
# shellcheck disable=SC2086 # CC may hold options
$CC -idirafter "$build/gen/opencl" -fsyntax-only -w "$output" || die "$output does not compile"
printf '%s: %s lines; build it with: cc %s -lOpenCL\n' "$output" "$(wc -l <"$output" | tr -d ' ')" "$output"
