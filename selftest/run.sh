#!/bin/sh
# run.sh [GROUP...]: the kit's own tests. A group is a file in checks/, without its number.
# `make selftest` runs this from the top folder, with O set.
set -eu
root=$PWD
case ${O:=build} in /*) build=$O ;; *) build=$root/$O ;; esac
work=$build/selftest
kit=$build/clbringup liar=$build/libliar.so
jobs=$(getconf _NPROCESSORS_ONLN)
export root build work kit liar jobs
# Each check says for itself what it builds and on what it runs.
unset MAKEFLAGS MFLAGS MAKELEVEL O ARGS STAGES EXTRA_TESTS EMULATOR SSH LIAR LIAR_FAULT LIAR_FAIL_CALL \
    CL_PLATFORM_INDEX CL_DEVICE_INDEX CL_DEVICE_TYPE NO_COLOR CLBRINGUP_COMMAND
for vendor in "$root/.deps/etc/OpenCL/vendors/pocl.icd" /etc/OpenCL/vendors/pocl.icd; do
    [ ! -f "$vendor" ] || export OCL_ICD_VENDORS="${OCL_ICD_VENDORS:-$vendor}"
done
if [ -d "$root/.deps/lib" ]; then
    export C_INCLUDE_PATH="$root/.deps/include" LIBRARY_PATH="$root/.deps/lib" LD_RUN_PATH="$root/.deps/lib"
fi

for group; do
    ls selftest/checks/??_"$group".sh >/dev/null 2>&1 || { echo "selftest: there is no group $group" >&2 && exit 2; }
done
mkdir -p "$work"
: >"$work/log"
for file in selftest/checks/*.sh; do
    group=${file#*_}
    group=${group%.sh}
    case " $* " in '  ' | *" $group "*) ;; *) continue ;; esac
    start=$(date +%s)
    rm -rf "$work/scratch" && mkdir "$work/scratch"
    {
        (cd "$work/scratch" && group=$group sh -u -c ". '$root/selftest/lib.sh'; . '$root/$file'; exit 0" </dev/null) ||
            echo "not ok $group: its script ended early"
        echo "# $group took $(($(date +%s) - start)) s"
    } | tee -a "$work/log"
done

count() { grep -c "^$1 " "$work/log" || true; }
skipped=$(count skip)
[ "$skipped" != 0 ] || skipped=
echo "$(count ok) passed, $(count 'not ok') failed${skipped:+, $skipped skipped}"
[ "$(count 'not ok')" = 0 ]
