#!/bin/sh
# compare.sh FOLDER [ARGUMENT...]: runs the Windows build in FOLDER under Wine, which passes OpenCL on
# to this machine's driver, and the Linux build on the same driver. Fails unless reasons.txt explains
# each case whose verdicts differ.
set -eu
folder=$(cd "$1" && pwd)
shift
export WINEPREFIX="$folder/prefix" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=d'
mkdir -p "$WINEPREFIX"
wineserver -p
trap 'wineserver -k' EXIT
wineboot >/dev/null 2>&1

# Exit code 1 only says that cases failed.
report() { ./run_tests.sh --format tap --expect none "$@" || [ $? = 1 ]; }
report --isolate "$@" >"$folder/linux.tap"
export WINDOWS_KIT="$folder/clbringup.exe"
# shellcheck disable=SC2016 # for the command's own shell
report --console 'wine "$WINDOWS_KIT" --serve' "$@" >"$folder/wine.tap"
awk -f selftest/wine/differences.awk selftest/wine/reasons.txt "$folder/linux.tap" "$folder/wine.tap"
