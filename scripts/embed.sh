#!/bin/sh
# embed.sh NAME: writes standard input as a C string of that name.
set -eu
echo "static const char $1[] = {"
od -An -v -to1 | sed "s/ *\([0-7][0-7]*\)/'\\\\\1',/g"
echo '0};'
