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

# The sources that went to the compiler, as they are and with the names that their macros put
# together. A function that the driver fails to build was reached too.
for pack in ${PACKS-}; do
    for source in "$pack"/*.cl; do
        [ -f "$source" ] || continue
        cat "$source"
        if grep -q '##' "$source"; then
            # shellcheck disable=SC2046
            ${CC:-cc} -E -P -x c $(grep -o -e '-D[A-Za-z_0-9=][A-Za-z_0-9=]*' "${source%.cl}.options") \
                "$source" 2>/dev/null || true
        fi
    done
done | LC_ALL=C grep -o '[a-z_0-9A-Z]* *(' | LC_ALL=C sort -u | sed 's/^/built-in /' >"$work/called"

# shellcheck disable=SC2086
LC_ALL=C awk -f "$here/coverage.awk" "$here/coverage_spec.txt" "$here/coverage_built_ins.txt" \
    "$work/called" $TRACES
