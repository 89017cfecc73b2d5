#!/bin/sh
# new_test.sh ROOT NAME: what `make new-test` runs.
set -eu
file=$1/90_regression/$2.c
case $2 in
'' | *[!A-Za-z0-9_-]*)
    printf "make new-test: NAME is letters, digits, '_' and '-', not '%s'\n" "$2" >&2
    exit 2
    ;;
esac
mkdir -p "${file%/*}"
# Patterns and lists ignore letter case, and C names have '_' for '-'.
plain() { tr 'A-Z-' 'a-z_'; }
for other in runtime_tests/90_regression/*.c "${file%/*}"/*.c; do
    if [ -e "$other" ] && [ "$(basename "$other" .c | plain)" = "$(echo "$2" | plain)" ]; then
        echo "make new-test: $other is there already" >&2
        exit 2
    fi
done
set -C
cat tools/regression.c.in >"$file"
echo "Fill in $file, then: make check ${EXTRA_TESTS:+EXTRA_TESTS=$EXTRA_TESTS }ARGS=regression/$2"
