# shellcheck shell=sh disable=SC2154
# The language and math stages: batches, symptoms and --inputs.

# told LIE ARGUMENT...
told() {
    lie=$1
    shift
    run env LIAR="$lie" "$kit" --driver "$liar" --expect none --format tap "$@"
}

reductions='language/relational:batch.reductions.* language/relational:a*'
set -f
# shellcheck disable=SC2086
{
    told batch_crashes_compiler $reductions
    expect 'a crash on a batch fails only its own case' 1 '^not ok .*:batch.reductions.char( |$)' \
        '^ok .*:any.char' '^ok .*:all.long' '!^not ok .*:a(ny|ll)'
    told batch_miscompiled $reductions
    expect 'so does code that is wrong only in a batch' 1 '^not ok .*:batch.reductions.char.results' \
        'all.char: all\(a\)' '^ok .*:all.char' '!^not ok .*:a(ny|ll)'
    CLBRINGUP_NO_PACKS=1 told batch_crashes_compiler $reductions
    unset CLBRINGUP_NO_PACKS
    expect 'CLBRINGUP_NO_PACKS builds no batch' 0 'batch.* SKIP CLBRINGUP_NO_PACKS' '^ok .*:any.char'
}
set +f

told compiler_refuses_everything language/conversions
holds 'a compiler that refuses everything ends a program at once' [ "$(grep -c '^not ok' output)" -le 3 ]
told no_compiler language/conversions
expect 'so does having no compiler' 77 'SKIP .*compiler' '!convert_'

sin=math/trigonometric:sin.float
run env LIAR=sin_loses_minus_zero "$kit" --driver "$liar" --expect none --write-expect list $sin
holds 'a list records the kind of wrong result' grep -q 'wrong sign of zero at extreme values' list
run env LIAR=sin_loses_minus_zero "$kit" --driver "$liar" --expect list --seed 5 $sin
expect 'which another seed keeps' 0
run env LIAR=sin_of_zero_is_42 "$kit" --driver "$liar" --expect list $sin
expect 'and a worse one is reported' 1 'sin\(a\) for float.* is 0x1.5p\+5'

# reaches LIE CASE INPUTS PATTERN: only more inputs find the fault.
reaches() {
    told "$1" "$2"
    expect "$2 misses $1 by default" 0
    told "$1" --inputs "$3" "$2"
    expect "and finds it with --inputs $3" 1 "$4" '[0-9]+ inputs'
}
reaches popcount_of_one_ushort language/integer:popcount.ushort all 'a = 12345 '
reaches hadd_of_one_pair language/integer:hadd.char all 'a = 45 .*b = -77 '
reaches convert_wrong_in_narrow_range language/conversions:convert_int_rte.float 4000000 ' at width 8'
reaches vstore_half_wrong_in_narrow_range language/conversions:vstore_half_rtp.float 4000000 ' at width 3'

told contraction_not_off language/float_order:fp_contract
expect 'a contraction is caught' 1 'FP_CONTRACT OFF'
told printf_in_function_lost language/printf:in_function
expect 'lost output from a function is caught' 1 'printed "<13>"'

run env O="$build" LIAR= sh "$root/scripts/coverage.sh" --driver "$liar" language/integer:clz.int
expect 'coverage lists built-in functions' 0 '^Reached core built-ins' ' clz ' '^core built-ins +[1-9][0-9]? of'
