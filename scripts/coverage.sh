#!/bin/sh
# coverage.sh [ARGUMENT...]: runs clbringup with --trace, and says which of the specification's
# entry points, queries, errors and built-in functions the run reached. O names the build folder.
# To add up runs on several drivers, give TRACES='FILE...' with their --trace --verbose output, and
# PACKS='DIR...' with their --record-kernels folders.
set -eu
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

if [ -z "${TRACES-}" ]; then
    TRACES=$work/trace PACKS=$work/pack
    "${O:-build}/clbringup" --trace --verbose --record-kernels "$PACKS" "$@" >"$TRACES" 2>&1 || true
fi

# The sources that were built, as they are and with the names that their macros put together.
for pack in ${PACKS-}; do
    for binary in "$pack"/*.bin; do
        [ -f "$binary" ] || continue
        cat "${binary%.bin}.cl"
        if grep -q '##' "${binary%.bin}.cl"; then
            ${CC:-cc} -E -P -x c "${binary%.bin}.cl" 2>/dev/null || true
        fi
    done
done | LC_ALL=C grep -o '[a-z_0-9A-Z]* *(' | LC_ALL=C sort -u | sed 's/^/built-in /' >"$work/called"

# shellcheck disable=SC2086
LC_ALL=C awk -f "$here/coverage.awk" "$here/coverage_spec.txt" "$here/coverage_built_ins.txt" \
    "$work/called" $TRACES
