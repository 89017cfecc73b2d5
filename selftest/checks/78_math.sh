# shellcheck shell=sh disable=SC2154
# The math stage's references, rules and ULP measure, against MPFR.
echo '#include <mpfr.h>' | cc -E -x c - >/dev/null 2>&1 || { echo "skip $group: needs MPFR" && exit 0; }
run in_project O="$build" math-selftest
sed -n "s/^\(not \)\{0,1\}ok /&$group: /p" output
expect 'and its program ends well' 0 '^ok '
