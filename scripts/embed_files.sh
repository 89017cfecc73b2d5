#!/bin/sh
# embed_files.sh PATH...: writes these files, and those in these folders, as rows of a C table. Of a
# kernel pack, only what a run reads is taken.
set -eu
for path; do
    [ -e "$path" ] || { echo "BUILT_IN_FILES: no file $path" >&2 && exit 1; }
done
for path; do
    find -L "${path%/}" -type f ! -name '*.cl' ! -name '*.options'
done | LC_ALL=C sort -u | while IFS= read -r file; do
    quote() { od -An -v -to1 | sed 's/ *\([0-7][0-7]*\)/\\\1/g; s/.*/"&"/'; }
    echo "{$(printf %s "$file" | quote), $(wc -c <"$file"), \"\""
    quote <"$file"
    echo '},'
done
