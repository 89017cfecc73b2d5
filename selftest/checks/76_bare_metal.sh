# shellcheck shell=sh disable=SC2154
# The basics on both microcontrollers, within their limits, and each way for a run there to end.
has arm-none-eabi-gcc riscv64-unknown-elf-gcc qemu-system-arm qemu-system-riscv32 clang ld.lld || exit 0
boot() { run sh "$root/port/qemu.sh" "$board" "$build/bare-metal/$board/$1.elf"; }
out=${build#"$root"/}
image() { run in_project O="$out" "$out/bare-metal/$board/$1.elf" ${2:+"$1_IMAGE=$2"}; }
fault() { echo "$1" >line && boot faults <line; }
printf 'board/faults:wrong,Fail\r\n' >known.txt

for board in cortex_m riscv32; do
    image basics
    expect "$board: the basics fit" 0 '!warning:'
    boot basics
    expect 'and pass, with kernels from the built-in pack' 0 '^kernel +ok' '^[3-9][0-9] passed, 0 failed'

    image faults "EXTRA_TESTS=selftest/programs STAGES=board RAM=40K STACK=8K BUILT_IN_FILES=$PWD/known.txt \
        BUILT_IN_ARGS='--verbose --timeout-scale 0.05 --expect $PWD/known.txt'"
    fault none
    expect 'a failure costs one case, and the built-in list knows it' 0 '\[2\] is 0x63, want 0x64' '^1 known failure' '^1 passed, 0 failed'
    fault pointer
    expect 'a fault names the call in flight' 1 '^CRASH faulty' 'faults.c:[0-9]+: .*ault at 0x[0-9a-f]+ during clCreateBuffer'
    fault stack
    expect 'so does a stack overflow' 1 'a stack overflow during clSetUserEventStatus'
    for name in abort exit; do
        fault $name
        expect "and $name()" 1 "$name\\(\\) during clSetUserEventStatus"
    done
    fault hang
    expect 'the watchdog ends a hang' 1 '^TIMEOUT faulty' 'a hang during clWaitForEvents' 'ended after 0.5 s'
done

image too_large 'PROGRAMS=%/basics FLASH=64K'
expect 'an image that is too large does not link' 2 'region .flash. overflowed'
run in_project O="$PWD/none" CROSS_COMPILE=arm-none-eabi-
expect 'a compiler for no system asks for a port' 2 'give PORT='
