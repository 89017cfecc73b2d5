#!/bin/sh
# embed_lists.sh CPU LIST...: writes the runner's table of the shipped lists that can match on this
# CPU. To keep the binary small the rules are left out, and each line starts with a character that
# says how much of the line before it repeats: ' ' for none, '!' for one character, and so on.
set -eu
echo '#include "runner.h"'
cpu=$1 table='' number=0
shift
for list; do
    grep -Fq "# match host: $cpu " "$list" || continue
    number=$((number + 1))
    awk '!/^# match / { sub(/ *#.*/, "") }
         NF { for (n = 0; n < 94 && n < length($0) && substr($0, n + 1, 1) == substr(before, n + 1, 1); n++) continue
              printf "%c%s\n", 32 + n, substr($0, n + 1)
              before = $0 }' "$list" | sh scripts/embed.sh "list_$number"
    table="$table{\"$list\", list_$number}, "
done
echo "const struct shipped_list shipped_lists[] = {$table{NULL, NULL}};"
