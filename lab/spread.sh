#!/bin/sh
# spread.sh 'HOST...' FOLDER [ARGUMENT...]
# Shares a run among boards with GNU parallel, leaves a TAP file for each part in FOLDER, and gives
# one verdict. The parts are shards, or the patterns in EACH, which suits long sweeps:
#     EACH='math/*:sin.float math/*:exp.float' lab/spread.sh 'board1 board2' results --inputs all
set -euf
script=$(dirname "$0")/../run_tests.sh

# One part, on the board of parallel's job slot: --part SLOT NUMBER PART HOSTS FOLDER ARGUMENT...
if [ "${1:-}" = --part ]; then
    # shellcheck disable=SC2086 # a list of words
    host=$(printf '%s\n' $5 | sed -n "$2p") part=$4 report=$6/$3.tap
    shift 6
    status=0
    "$script" --ssh "$host" --format tap "$part" "$@" >"$report" || status=$?
    sed -n "/# TODO/d; s|^not ok [0-9]* -|$host: FAIL|p; s|^# again:|  again:|p" "$report"
    [ $status = 0 ] || [ $status = 77 ] || grep -v '# TODO' "$report" | grep -q '^not ok' ||
        echo "not ok 0 - $part ended early on $host" | tee -a "$report"
    [ $status = 0 ] || [ $status = 77 ]
    exit
fi

[ $# -ge 2 ] || { sed -n '2,5s/^# //p' "$0" >&2 && exit 2; }
hosts=$1 folder=$2
shift 2
boards=$(echo "$hosts" | wc -w | tr -d ' ')
mkdir "$folder"
# Builds the runner for this machine, if that is needed, before several parts try to.
"$script" --console : --version >/dev/null
status=0
# shellcheck disable=SC2086 # a list of words
if [ -n "${EACH:-}" ]; then printf '%s\n' $EACH; else seq -f "--shard=%g/$boards" "$boards"; fi |
    parallel -q -j "$boards" -I '{:part:}' --slotreplace '{:slot:}' --seqreplace '{:number:}' \
        sh "$0" --part '{:slot:}' '{:number:}' '{:part:}' "$hosts" "$folder" "$@" || status=1

set +f
awk '/^ok.*# SKIP/ { skipped++; next } /^ok/ { passed++ } /^not ok/ && !/# TODO/ { failed++ }
     END { printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped; exit failed ? 1 : passed ? 0 : 77 }' "$folder"/*.tap
exit $status
