#!/bin/sh
# beside_piglit.sh [BINARY]: times the default run and Debian's piglit on the same pocl, each with
# an empty kernel cache, and then the default run again with a warm one. It takes some minutes.
set -eu
binary=${1:-build/clbringup}
for tool in piglit /usr/bin/time; do
    command -v $tool >/dev/null || { echo "beside_piglit.sh: install piglit and time" >&2 && exit 2; }
done
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# timed NAME CACHE COMMAND...: a failure is no reason to stop, since both suites find bugs.
timed() {
    name=$1 cache=$2
    shift 2
    POCL_CACHE_DIR=$scratch/$cache /usr/bin/time -o "$scratch/time" -f '%U %S %e' "$@" >"$scratch/output" 2>&1 || true
    tail -n 1 "$scratch/time" | awk -v name="$name" '{ printf "%-15s %7.1f CPU s %7.1f s\n", name, $1 + $2, $3 }' |
        tee -a "$scratch/table"
    tr '\r' '\n' <"$scratch/output" | grep -E 'passed,|pass: ' | tail -n 1 | sed 's/^/    /'
}

timed 'clbringup cold' ours "$binary"
timed 'clbringup warm' ours "$binary"
timed 'piglit cold' theirs piglit run --timeout 60 cl "$scratch/results"
awk '/cold/ { cpu[$1] = $3 } END { printf "piglit takes %.1f times the CPU time\n", cpu["piglit"] / cpu["clbringup"] }' "$scratch/table"
