#!/bin/sh
# coverage.sh [ARGUMENT...]: runs clbringup with --trace, and says which of the specification's
# entry points, queries and errors the run reached. With TRACES='FILE...' it reads those instead,
# which adds up runs on several drivers. O names the build folder.
set -eu
here=$(dirname "$0")

trace() {
    if [ -n "${TRACES-}" ]; then
        # shellcheck disable=SC2086
        cat $TRACES
    else
        "${O:-build}/clbringup" --trace --verbose "$@" 2>&1 || true
    fi
}

trace "$@" | LC_ALL=C awk -f "$here/coverage.awk" "$here/coverage_spec.txt" -
