#!/bin/sh
# repro.sh BUILD SOURCE OUTPUT SUPPORT_SOURCE...: what `make repro` runs. TEST, SEED, INPUTS and CC
# come from the environment.
set -eu
build=$1 source=$2 output=$3
shift 3
here=$(dirname "$0")

die() {
    printf 'make repro: %s\n' "$1" >&2
    exit 2
}

[ -n "$source" ] || die "there is no program '${TEST%%:*}'; give TEST=stage/name:case"
only_case=
case $TEST in *:*) only_case=${TEST#*:} ;; esac
case $only_case in *[\\\"*?]*) die 'name one case, with no glob' ;; esac
[ -n "$only_case" ] || ! grep -Eq 'poclu_done' "$source" || die "name one case, as in TEST=$TEST:CASE"
case ${SEED:=1}${INPUTS:=0} in *[!0-9]*) die 'SEED and INPUTS are whole numbers' ;; esac

poclu=
for part in data compare checks abilities fixtures events build launch names explain driver \
    system_posix files pocl_devices pocl_bswap; do
    poclu="$poclu poclu/$part.c"
done
awk -v test="$source" -v sources="$here/harness.c.in $poclu $*" -v only_case="$only_case" \
    -v search="poclu runtime_tests . $EXTRA_TESTS" -v names="$build/gen/poclu_names.inc" \
    -f "$here/read.awk" -f "$here/prune.awk" >"$build/repro.body"

write() {
    cat <<END
/*
 * $(echo "$TEST" | sed 's|\*/|* /|g'), from clbringup (MIT licence). The test is at the end of this file.
 *     cc $(basename "$output") -lOpenCL$1 && ./a.out
 * It exits 0 if the driver is right. PLATFORM_INDEX and DEVICE_INDEX choose the device.
 */
#define _GNU_SOURCE
#define CL_TARGET_OPENCL_VERSION 300
END
    grep '^#define CL_USE_DEPRECATED' poclu/poclu_support.h
    printf '#include <%s>\n' CL/cl.h CL/cl_ext.h ctype.h errno.h pthread.h stdarg.h stdbool.h stdint.h \
        stdio.h stdlib.h string.h time.h unistd.h
    printf '\n#define ONLY_CASE "%s"\n#define SEED %su\n#define INPUTS %su\n' "$only_case" "$SEED" "$INPUTS"
    sed -e 's/poclu_/repro_/g' -e 's/POCLU_/REPRO_/g' "$build/repro.body"
}

if grep -q '^#include <math.h>' "$build/repro.body"; then libraries=' -lm'; else libraries=; fi
write "$libraries" >"$output"
rm "$build/repro.body"
# shellcheck disable=SC2086 # CC may hold options
$CC -idirafter "$build/gen/opencl" -fsyntax-only -w "$output" || die "$output does not compile"
echo "$output: $(wc -l <"$output" | tr -d ' ') lines; build it with: cc $output -lOpenCL$libraries"
