# shellcheck shell=sh disable=SC2154
# With faults in the example driver, both microcontrollers give the verdicts of a Linux run.
has arm-none-eabi-gcc riscv64-unknown-elf-gcc qemu-system-arm qemu-system-riscv32 clang ld.lld objcopy || exit 0
out=${build#"$root"/} faulty=selftest/fixtures/faulty_example
# STAGES_TO_COMPARE='platform device context queue buffer event' takes minutes.
chosen=${STAGES_TO_COMPARE:-'context/basics context/create buffer/basics buffer/copy buffer/fill buffer/migrate'}

# A library has no link for --wrap to change, so the names are changed beforehand.
run in_project O="$out" example
names=$(sed -n 's/^WRAP.\([A-Za-z]*\),.*/\1/p' "$root/$faulty"/*/lib/faults.c)
set --
for source in "$root"/selftest/example_driver/*.c; do set -- "$@" "$build/example/$(basename "$source" .c).o"; done
cc -nostdlib -r -o example.o "$@"
for name in $names; do objcopy --redefine-sym "$name=__real_$name" example.o; done
# shellcheck disable=SC2046,SC2086 # lists of words
cc -shared -fPIC -Wl,-Bsymbolic -idirafter "$build/gen/opencl" $(for name in $names; do echo "-D__wrap_$name=$name"; done) \
    -o faulty.so example.o "$root/$faulty"/*/lib/faults.c -pthread

# verdicts_of NAME ARGUMENT...: each case and its verdict in NAME, and the failures in NAME.txt.
verdicts_of() {
    file=$1
    shift
    # shellcheck disable=SC2086 # a list of words
    run env O="$build" "$root/run_tests.sh" "$@" --small --verbose --timeout-scale 0.3 --write-expect "$file.txt" $chosen
    awk '$2 ~ /^[a-z_]+\// && $1 ~ /^(ok|skip|FAIL|BLOCKED|CRASH|TIMEOUT)$/ { print $2, $1 }' output | LC_ALL=C sort >"$file"
}
verdicts_of linux --driver "$PWD/faulty.so"
expect 'Linux sees each kind of fault' 1 '^FAIL buffer/fill' '^TIMEOUT buffer/migrate' 'SIG(ILL|TRAP) during' 'SIGABRT during' 'exit\(0\) during'

for board in cortex_m riscv32; do
    image=$out/bare-metal/$board/console.elf
    programs=$(for name in $chosen; do case $name in */*) echo "$name" ;; *) echo "$name/%" ;; esac; done | xargs)
    run in_project O="$out" "$image" console_IMAGE="EXTRA_TESTS=$faulty STAGES='platform device context queue buffer event' \
        PROGRAMS='$programs' BUILT_IN_ARGS=--serve"
    expect "$board: an image with faults" 0
    verdicts_of $board --console "sh '$root/port/qemu.sh' $board '$build/bare-metal/$board/console.elf'"
    expect 'names the call of each' 1 ' at 0x[0-9a-f]+ during clEnqueueCopyBuffer' 'abort\(\) during clEnqueueCopyBuffer' \
        'exit\(\) during clGetContextInfo' 'a hang during clEnqueueMigrateMemObjects'
    # A board skips what needs threads or files.
    LC_ALL=C join -a1 -a2 linux $board | awk '$2 != $3 && !($2 == "ok" && $3 == "skip")' >output
    holds "has Linux's verdicts ($(grep -c ' ok$' $board) pass, $(grep -Evc ' (ok|skip)$' $board) do not)" test ! -s output
    holds 'and symptoms' test "$(grep -v '^#' linux.txt)" = "$(grep -v '^#' $board.txt)"
done
