# shellcheck shell=sh disable=SC2154
# The il stage's SPIR-V: its assembler, and every module that its valid cases give a driver.
stage=$root/runtime_tests/72_il

# shellcheck disable=SC2086
run ${CC:-cc} $SANITIZERS -o assembler "$root/selftest/properties/assembler.c" \
    "$stage/lib/assembler.c" "$stage/lib/grammar.c"
[ "$status" != 0 ] || run ./assembler
expect 'the assembler has its properties' 0 '^assembler: [1-9][0-9]+ rounds'

has spirv-val spirv-dis || exit 0
programs=$("$kit" --list il | grep -v /errors)
for bits in 32 64; do
    mkdir $bits
    # shellcheck disable=SC2086
    (cd $bits && LIAR=saves_modules LIAR_ADDRESS_BITS=$bits "$kit" --driver "$liar" --expect none \
        --verbose $programs >../run 2>&1)
    holds "each case makes its modules, with $bits-bit addresses" test \
        "$(grep -c '^  needs ' run)" = 2
    for minor in 0 1 2 3 4 5 6; do
        run sh -c 'for module in "$1/$2"-*.spv; do
            spirv-val --target-env "spv$2" "$module" || exit 1
        done' - $bits 1.$minor
        expect "spirv-val accepts the modules of SPIR-V 1.$minor with $bits-bit addresses" 0
    done
done

# The disassembler knows the numbers by itself, so this also proves the assembler's table.
for minor in 0 1 2 3 4 5 6; do
    for module in 64/1."$minor"-*.spv; do spirv-dis --raw-id "$module"; done |
        sed -n 's/^ *\(%[0-9]* = \)\{0,1\}Op\([A-Za-z]*\).*/\2/p' | sed 's/KHR$//' | sort -u >used.$minor
    count=$(wc -l <used.$minor)
    holds "SPIR-V 1.$minor has $count opcodes, more than 111" test "$count" -gt 111
done
sed -n '/ instructions\[IL_SECTIONS\]/,/^};/p' "$stage/lib/grammar.c" | grep -o '"[A-Za-z]*"' |
    sed 's/"//g; s/KHR$//' | sort -u >known
sort -u used.* >used
run diff known used
expect "the modules use all $(wc -l <known) opcodes of the assembler, and no other" 0
