#!/bin/sh
# join.sh CASE: prints a test, and the sources that it needs, as one C file that runs this case.
# REPRO_OBJECTS holds the test's object and then all that it may need.
set -eu

# The objects that a link would take: poclu's first, and the test's last.
# shellcheck disable=SC2086 # a list of words
objects=$($NM -A -g $REPRO_OBJECTS | awk -v test="${REPRO_OBJECTS%% *}" '
    function take(object,   count, names, i) {
        if (object == "" || object in taken) return
        taken[object]
        count = split(wants[object], names, " ")
        for (i = 1; i <= count; i++) take(home[names[i]])
    }
    { object = substr($1, 1, index($1, ":") - 1) }
    !(object in seen) { seen[object]; order[++total] = object }
    $(NF - 1) == "U" { wants[object] = wants[object] " " $NF; next }
    { home[$NF] = object }
    END { take(test); for (i = total; i; i--) if (order[i] in taken) print order[i] }')

# Two files may use one name for their own functions, variables or types.
names_in() {
    # shellcheck disable=SC2086 # both hold options
    $CC $REPRO_FLAGS -g -w -c "$1" -o "$O/repro/names.o"
    $NM -l --defined-only "$O/repro/names.o" |
        awk -v source="$1" '$2 == "t" { sub(/\..*/, "", $3) } # as in name.avx2
            $3 !~ /^$|[.$]/ && !seen[$3]++ { print $3, /\.h:[0-9]+$/ ? "a_header" : source, $2 }'
}

sources=
for object in $objects; do
    source=$(awk '{ for (i = 1; i <= NF; i++) if ($i ~ /\.c$/) { print $i; exit } }' "${object%.o}.d")
    sources="$sources $source" names=${object%.o}.names
    if [ ! -s "$names" ] || [ -n "$(find "$object" -newer "$names")" ]; then
        names_in "$source" >"$names.new"
        mv "$names.new" "$names"
    fi
    cat "$names"
done >"$O/repro/names"

cat <<END
/*
 * $(printf '%s\n' "$TEST" | sed 's|\*/|* /|g'), from clbringup (MIT licence). The test is at the end of this file.
 *     cc ${REPRO##*/} -lOpenCL -lm && ./a.out
 * It exits with 0 on a working driver. POCLU_DRIVER and POCLU_DEVICE choose another than the first.
 */
#define _XOPEN_SOURCE 700
#define _FILE_OFFSET_BITS 64
#define POCLU_LIBRARY
END
# shellcheck disable=SC2086 # a list of words
awk -v search="poclu runtime_tests runner $O/gen ${EXTRA_TESTS:-}" -v names="$O/repro/names" \
    -f "$(dirname "$0")/join.awk" $sources
cat <<END

static bool is_the_case(const char *name)
{
    return strcmp(name, "$1") == 0;
}

__attribute__((constructor)) static void choose_the_case(void)
{
    poclu_settings.wants_case = $(case $1 in '' | teardown) echo NULL ;; *) echo is_the_case ;; esac);
    poclu_settings.seed = ${SEED}u;
    poclu_settings.inputs = ${INPUTS}u;
}
END
