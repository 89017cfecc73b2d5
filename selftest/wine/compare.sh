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
{
    cat selftest/wine/reasons.txt
    echo 'The case is a Flake on pocl, so any two runs may differ.'
    sed -n 's/^\([^#,]*\),Flake.*/    ^\1 /p' expected/pocl-*.txt
} | awk -f selftest/wine/differences.awk - "$folder/linux.tap" "$folder/wine.tap"
