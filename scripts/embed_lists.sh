#!/bin/sh
# embed_lists.sh CPU LIST...: writes the runner's table of the shipped lists that can match on this
# CPU, or on any. The comments that give the rules are left out, but their lines still count.
set -eu
echo '#include "runner.h"'
cpu=$1 table='' number=0
shift
for list; do
    [ "$cpu" = any ] || grep -Fq "# match host: $cpu " "$list" || continue
    number=$((number + 1))
    sed -e '/^# match /b' -e '/^# has /b' -e 's/^#.*//' "$list" | sh scripts/embed.sh "list_$number"
    table="$table{\"$list\", list_$number}, "
done
echo "const struct shipped_list shipped_lists[] = {$table{NULL, NULL}};"
