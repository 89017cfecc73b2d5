#!/bin/sh
# embed_lists.sh LIST...: writes the runner's table of shipped lists. The comments that give the
# rules are emptied, to keep the binary small and the line numbers right.
set -eu
echo '#include "runner.h"'
table='' number=0
for list; do
    number=$((number + 1))
    sed '/^# match /!s/ *#.*//' "$list" | sh scripts/embed.sh "list_$number"
    table="$table{\"$list\", list_$number}, "
done
echo "const struct shipped_list shipped_lists[] = {$table{NULL, NULL}};"
