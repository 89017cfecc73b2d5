# shellcheck shell=sh disable=SC2154
# Seeded property tests of each parser, under the sanitizers.
build_demo "$work/demo/properties"
for parser in list symptom options text shell_word csv pack version console globs; do
    run "$work/demo/properties" $parser
    expect "$parser" 0 "^$parser: [1-9][0-9]+ rounds"
done
